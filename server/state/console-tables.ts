export interface ConsoleTables {
  /** Each id is a keyed hash of the secret that the link or the cookie holds. */
  sign_in_links: { id: string; expires_at: number };
  sessions: { id: string; expires_at: number };
  audit: AuditRow;
  answers: AnswerRow;
  imports: ImportRow;
}

/** The database refuses to change or delete one, so it must never hold a shopper's words or address. */
export interface AuditRow {
  id: string;
  at: number;
  /** The first characters of the session's id, which tell one browser from another. */
  session: string;
  action: string;
  detail: string;
}

/** What the founder wrote for a question that the records could not answer. */
export interface AnswerRow {
  id: string;
  question: string;
  text: string;
  /** The turn that it was written for, which may since have expired. */
  turn_id: string | null;
  withdrawn_at: number | null;
  updated_at: number;
}

/** An import that was started in the console. It is here so that any instance can report on it. */
export interface ImportRow {
  id: string;
  /** JSON: see server/founder/setup/imports.ts. */
  progress: string;
  /** A running import keeps moving this, so one that stands still has died. */
  updated_at: number;
}
