// Times are milliseconds since 1970, days are the store's own, and money is whole micro-dollars.

import type { ConsoleTables } from "./console-tables.ts";
import type { DeskTables } from "./desk-tables.ts";

export interface StateSchema extends DeskTables, ConsoleTables {
  /** One row a cap and period: what is spent plus what is held. */
  budgets: { key: string; used_micros: number };
  ledger: LedgerRow;
  counters: { key: string; count: number; expires_at: number };
  conversations: ConversationRow;
  turns: TurnRow;
  /** `contacts` are the order's contact hashes when it was proved. A row with none opens nothing. */
  proofs: { conversation_id: string; order_id: string; contacts: string | null; expires_at: number };
  /** What the founder has set in the console, as JSON: see server/shop/settings.ts. */
  settings: { key: string; value: string };
  refusals: { day: string; guard: string; count: number };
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
  /** The model's prose, when the shopper was not shown it. */
  held_prose: string | null;
  /** JSON: the tool calls. */
  trace: string | null;
  rating: "up" | "down" | null;
  started_at: number;
}
