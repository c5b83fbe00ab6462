// The state database's tables. Times are milliseconds since 1970, days are the store's own, and model spend is in
// whole micro-dollars.

export interface StateSchema {
  /** One row a cap and period: what is spent plus what is held. */
  budgets: { key: string; used_micros: number };
  ledger: LedgerRow;
  counters: { key: string; count: number; expires_at: number };
  conversations: ConversationRow;
  turns: TurnRow;
  /** `contacts` are the order's contact hashes when it was proved. A row with none opens nothing. */
  proofs: { conversation_id: string; order_id: string; contacts: string | null; expires_at: number };
  /** What the founder has set in the console, as JSON: see server/db/settings.ts. */
  settings: { key: string; value: string };
  refusals: { day: string; guard: string; count: number };

  outbox: OutboxRow;
  cases: CaseRow;
  case_messages: CaseMessageRow;
  /** An order that the case's conversation proved. `record` is the order as it then stood, as JSON. */
  case_orders: { case_reference: string; order_id: string; record: string };
  refunds: RefundRow;
  /** A transaction that writes its row first runs alone, on either database. */
  locks: { name: string };
  /** The days whose digest is dealt with. */
  digest_days: { day: string };
  /** `person` is the keyed hash of an email, here and below. */
  forgotten: { person: string; forgotten_at: number };

  /** Each id is a keyed hash of the secret that the link or the cookie holds. */
  sign_in_links: { id: string; expires_at: number };
  sessions: { id: string; expires_at: number };
  audit: AuditRow;
  answers: AnswerRow;
  imports: ImportRow;
  /** What the merchant has hidden, featured, assigned, accepted or removed: see server/sources/rules/marks.ts. */
  marks: { kind: string; target: string; value: string };
  uploads: UploadRow;
  /** An upload's records, as JSON lists, with contacts hashed. `reading` counts the sheets or lists of its file. */
  upload_records: { source: string; position: number; reading: number; entries: string };
}

/** One model call. It holds no text, so it can outlive the conversation that it paid for. */
export interface LedgerRow {
  id: string;
  day: string;
  visitor: string;
  turn_id: string;
  model: string;
  hold_micros: number;
  /** `held` until it is settled, once: on its `usage`, as `free`, or at the full hold when `cut` or `expired`. */
  outcome: "held" | "usage" | "free" | "cut" | "expired";
  cost_micros: number;
  input_tokens: number | null;
  output_tokens: number | null;
  cache_write_tokens: number | null;
  cache_read_tokens: number | null;
  reserved_at: number;
  expires_at: number;
}

export interface ConversationRow {
  /** A hash of the id that the shopper holds. */
  id: string;
  /** JSON: see server/ask/memory.ts. */
  memory: string;
  /** The keyed hash of the email of the signed-in shopper whose conversation it is. */
  identity: string | null;
  /** The case that is open on it. The desk sets and clears it. */
  case_reference: string | null;
  started_at: number;
  updated_at: number;
}

export interface TurnRow {
  id: string;
  conversation_id: string;
  /** Counts up within the conversation. */
  position: number;
  day: string;
  /** Masked. */
  message: string;
  /** JSON. Null, like the columns below, until the turn is answered. */
  parts: string | null;
  /** Also null in a turn that the desk added, which answers no question. */
  mode: "direct" | "claude" | null;
  /** Why Claude did not answer, when it was meant to. */
  fallback: string | null;
  /** The notice that says that the records had no answer. */
  gap: string | null;
  /** The model's own words, when the shopper was not shown them. */
  held_prose: string | null;
  /** JSON: a `StoredAnswer`. Also null where code alone answered. */
  answer: string | null;
  /** JSON: the tool calls. */
  trace: string | null;
  rating: "up" | "down" | null;
  started_at: number;
}

export interface OutboxRow {
  /** Names the thing that it is about, so that a second attempt to queue it changes nothing. */
  id: string;
  channel: "mail" | "slack" | "refund";
  /** What it is, in the founder's words. It holds nothing that a shopper wrote. */
  label: string;
  /** JSON. Emptied once nothing more will be sent. */
  payload: string;
  person: string | null;
  case_reference: string | null;
  /** `failed` waits for the founder. `dropped` is no longer wanted. */
  state: "waiting" | "done" | "failed" | "dropped";
  attempts: number;
  /** The next attempt. A claim moves it forward, so it is also the lease. */
  due_at: number;
  /** After this it is of no use, and is dropped unsent. */
  expires_at: number | null;
  last_error: string | null;
  queued_at: number;
}

export interface CaseRow {
  reference: string;
  /** Null once the conversation has expired. */
  conversation_id: string | null;
  /** As `conversations.identity`. */
  identity: string | null;
  /** Where replies go. */
  email: string;
  /** `waiting` is for the founder. An `answered` case is still open. */
  state: "waiting" | "answered" | "closed";
  is_urgent: 0 | 1;
  /** JSON: see server/desk/cases/evidence.ts. */
  evidence: string;
  /** The conversation's `updated_at` when the evidence was gathered. */
  evidence_at: number;
  opened_at: number;
  updated_at: number;
}

export interface CaseMessageRow {
  case_reference: string;
  position: number;
  author: "shopper" | "store";
  text: string;
  /** The address that the shopper gave with it. */
  email: string | null;
  person: string | null;
  written_at: number;
}

/** One approval. Amounts are ten-thousandths of `currency`. It names no person, so it outlives its case. */
export interface RefundRow {
  /** Also the webhook's id. */
  id: string;
  /** Counts up over all approvals. */
  position: number;
  case_reference: string;
  order_id: string;
  order_number: string;
  amount_e4: number;
  currency: string;
  /** The order as the founder saw it: its fingerprint, when it was read, and what it gave as refunded. */
  seen: string;
  seen_as_of: string;
  seen_refunded_e4: number;
  /** A keyed hash of the terms, made at approval. */
  seal: string;
  /** `void` was surely not paid. `unknown` may have been, and counts as if it was. */
  state: "approved" | "paid" | "void" | "unknown";
  /** Signed requests that the receiver may have acted on. */
  open_attempts: number;
  first_sent_at: number | null;
  /** Why it is void or unknown. */
  cause: string | null;
  day: string;
  approved_at: number;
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
  /** JSON: see server/sources/shared/uploads.ts. */
  description: string;
  created_at: number;
  /** Null while it is only a preview. */
  published_at: number | null;
}
