// The ledger as a spreadsheet: one row a model call, exact to the micro-dollar. It holds no shopper's words.

import { stringify } from "csv-stringify/sync";
import type { StateDb } from "../../state/open.ts";
import type { LedgerRow } from "../../state/schema.ts";

const COLUMNS: Record<string, (row: LedgerRow) => string | number | null> = {
  day: (row) => row.day,
  reserved_at: (row) => new Date(row.reserved_at).toISOString(),
  model: (row) => row.model,
  outcome: (row) => row.outcome,
  cost_usd: (row) => exactDollars(row.cost_micros),
  hold_usd: (row) => exactDollars(row.hold_micros),
  input_tokens: (row) => row.input_tokens,
  output_tokens: (row) => row.output_tokens,
  cache_write_tokens: (row) => row.cache_write_tokens,
  cache_read_tokens: (row) => row.cache_read_tokens,
  turn_id: (row) => row.turn_id,
  call_id: (row) => row.id,
};

function exactDollars(micros: number): string {
  const digits = String(micros).padStart(7, "0");
  return `${digits.slice(0, -6)}.${digits.slice(-6)}`;
}

/** A day at a time, so that years of calls need no more memory than one day's. */
export async function* ledgerCsv(db: StateDb, isSample: boolean): AsyncGenerator<Buffer> {
  const columns = isSample ? { note: () => "sample, not real spend", ...COLUMNS } : COLUMNS;
  const days = await db.selectFrom("ledger").select("day").distinct().orderBy("day").execute();
  yield lines([Object.keys(columns)]);
  for (const { day } of days) {
    const rows = await db.selectFrom("ledger").selectAll().where("day", "=", day).orderBy("reserved_at").execute();
    yield lines(rows.map((row) => Object.values(columns).map((cell) => cell(row))));
  }
}

function lines(records: unknown[][]): Buffer {
  return Buffer.from(stringify(records, { escape_formulas: true }));
}
