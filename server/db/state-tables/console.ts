// The founder's sessions, settings and decisions.

export interface ConsoleTables {
  /** What the founder has set in the console, as JSON: see server/db/settings.ts. */
  settings: { key: string; value: string };
  /** Each id is a keyed hash of the secret that the link or the cookie holds. */
  sign_in_links: { id: string; expires_at: number; is_first: number | null };
  sessions: { id: string; expires_at: number };
  /** The founder's, as a salted scrypt hash. */
  passwords: { id: string; hash: string };
  audit: AuditRow;
  answers: AnswerRow;
  imports: ImportRow;
  /** What the merchant has hidden, featured, assigned, accepted or removed: see server/sources/records/marks.ts. */
  marks: { kind: string; target: string; value: string };
  uploads: UploadRow;
  /** An upload's records, as JSON lists, with contacts hashed. `reading` counts the sheets or lists of its file. */
  upload_records: { source: string; position: number; reading: number; entries: string };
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
interface ImportRow {
  id: string;
  /** JSON: see server/console/setup/imports.ts. */
  progress: string;
  /** A running import keeps moving this, so one that stands still has died. */
  updated_at: number;
}

/** One uploaded file, which every instance imports from here. The file itself is never kept. */
interface UploadRow {
  source: string;
  /** The same for the files that were sent together. */
  batch: string;
  /** JSON: see server/sources/uploads.ts. */
  description: string;
  created_at: number;
  /** Null while it is only a preview. */
  published_at: number | null;
}
