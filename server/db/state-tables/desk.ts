// Cases, refunds, and what is sent out. `person` is always the keyed hash of an email.

export interface DeskTables {
  outbox: OutboxRow;
  cases: CaseRow;
  case_messages: CaseMessageRow;
  /** An order that the case's conversation proved. `record` is the order as it then stood, as JSON. */
  case_orders: { case_reference: string; order_id: string; record: string };
  thread_tokens: ThreadTokenRow;
  refunds: RefundRow;
  /** A transaction that writes its row first runs alone, on either database. */
  locks: { name: string };
  /** The days whose digest is dealt with. */
  digest_days: { day: string };
  forgotten: { person: string; forgotten_at: number };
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
  /** Of the panel that it was opened in. */
  language: string | null;
  /** A reply that the founder has typed and not yet sent. */
  draft: string | null;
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
  /** Empty when the shopper only corrected their address. */
  text: string;
  /** The address that the shopper gave with it, if any. */
  email: string | null;
  person: string | null;
  written_at: number;
}

export interface ThreadTokenRow {
  hash: string;
  case_reference: string;
  given_to: "browser" | "mail";
  expires_at: number;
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
