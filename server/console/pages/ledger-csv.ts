// The whole ledger as a download: one row a model call, with no shopper's words.

import { Readable } from "node:stream";
import { stringify } from "csv-stringify/sync";
import type { StateDb } from "../../db/state.ts";
import type { LedgerRow } from "../../db/state-tables/limits.ts";
import { type ConsoleContext, SAMPLE } from "../ui/context.ts";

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

export function sendLedger(c: ConsoleContext): Response {
  const isSample = c.var.base === SAMPLE;
  const rows = Readable.from(ledgerCsv(c.var.services.state.db, isSample));
  return c.body(Readable.toWeb(rows) as ReadableStream, 200, {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${isSample ? "sample-ledger" : "ledger"}.csv"`,
  });
}

function exactDollars(micros: number): string {
  const digits = String(micros).padStart(7, "0");
  return `${digits.slice(0, -6)}.${digits.slice(-6)}`;
}

/** It is read a day at a time, so that memory stays bounded. */
async function* ledgerCsv(db: StateDb, isSample: boolean): AsyncGenerator<Buffer> {
  const columns = isSample ? { note: () => "sample, not real spend", ...COLUMNS } : COLUMNS;
  const days = await db.selectFrom("ledger").select("day").distinct().orderBy("day").execute();
  yield toCsv([Object.keys(columns)]);
  for (const { day } of days) {
    const rows = await db.selectFrom("ledger").selectAll().where("day", "=", day).orderBy("reserved_at").execute();
    yield toCsv(rows.map((row) => Object.values(columns).map((cell) => cell(row))));
  }
}

function toCsv(records: unknown[][]): Buffer {
  return Buffer.from(stringify(records, { escape_formulas: true }));
}
