// What is spent and counted against a cap or a rate.

export interface LimitTables {
  /** One row a cap and period: what is spent plus what is held. */
  budgets: { key: string; used_micros: number };
  ledger: LedgerRow;
  /** One row: the last day that spent anything. See server/db/cap-day.ts. */
  cap_day: { id: number; day: string; timezone: string };
  counters: { key: string; count: number; expires_at: number };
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
