// What shoppers asked, and were shown.

export interface ConversationTables {
  conversations: ConversationRow;
  turns: TurnRow;
  /** `contacts` are the order's contact hashes when it was proved. A row with none opens nothing. */
  proofs: { conversation_id: string; order_id: string; contacts: string | null; expires_at: number };
}

export interface ConversationRow {
  /** A hash of the id that the shopper holds. */
  id: string;
  /** JSON: see server/ask/memory.ts. */
  memory: string;
  /** The keyed hash of the email of the signed-in shopper whose conversation it is, or `TRIAL_IDENTITY`. */
  identity: string | null;
  /** The case that is open on it. The desk sets and clears it. */
  case_reference: string | null;
  started_at: number;
  updated_at: number;
  /** When the shopper started over. Its id opens nothing from then on. */
  ended_at: number | null;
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
