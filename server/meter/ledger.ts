// Reserves a call's worst case against the caps, and settles it once.

import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Config } from "../config/schema.ts";
import type { State, StateDb } from "../db/state.ts";
import type { LedgerRow } from "../db/state-tables/limits.ts";
import { toMonth } from "../time.ts";
import type { Usage } from "./cost.ts";

export const CAPS = ["month", "day", "visitor"] as const;
export type Cap = (typeof CAPS)[number];
export type CapsMicros = Record<Cap, number>;

type HoldRequest = Pick<
  LedgerRow,
  "day" | "visitor" | "turn_id" | "model" | "hold_micros" | "reserved_at" | "expires_at"
>;
export type Hold = Pick<LedgerRow, "id" | "day" | "visitor" | "hold_micros">;

export type Settlement =
  { outcome: "usage"; costMicros: number; usage: Usage } | { outcome: "free" | "cut" | "expired" };

const NO_USAGE = { input_tokens: null, output_tokens: null, cache_write_tokens: null, cache_read_tokens: null };
type SettledColumns = Pick<LedgerRow, "outcome" | "cost_micros" | keyof typeof NO_USAGE>;

export function capsMicros(caps: Config["caps"]): CapsMicros {
  const micros = (dollars: number): number => Math.round(dollars * 1_000_000);
  return { month: micros(caps.month), day: micros(caps.day), visitor: micros(caps.visitor) };
}

export function periodKey(cap: "month" | "day", period: string): string {
  return `${cap}:${period}`;
}

function budgetKeys({ day, visitor }: Pick<Hold, "day" | "visitor">): Record<Cap, string> {
  return { month: periodKey("month", toMonth(day)), day: periodKey("day", day), visitor: `visitor:${day}:${visitor}` };
}

class CapReached extends Error {
  readonly cap: Cap;

  constructor(cap: Cap) {
    super(`The ${cap} cap is reached`);
    this.cap = cap;
  }
}

/** The hold, or the cap that it does not fit. Either every budget takes it or none does. */
export async function reserve(state: State, caps: CapsMicros, request: HoldRequest): Promise<Hold | Cap> {
  const hold = { ...request, id: randomUUID() };
  try {
    await state.durableTransaction(async (transaction) => {
      const usedMicros = await addToBudgets(transaction, hold, hold.hold_micros);
      const passed = CAPS.find((cap) => usedMicros[cap] > caps[cap]);
      if (passed) throw new CapReached(passed);
      await transaction
        .insertInto("ledger")
        .values({ ...hold, outcome: "held", cost_micros: 0 })
        .execute();
    });
    return hold;
  } catch (error) {
    if (error instanceof CapReached) return error.cap;
    throw error;
  }
}

/**
 * Returns each budget's new total, and locks it until the transaction ends. So a hold is added first, and rolled back
 * if it passes a cap: summing the ledger and then inserting would overshoot under a race. The rows are always locked in
 * one order, so reserving and settling cannot deadlock.
 */
async function addToBudgets(db: StateDb, hold: Pick<Hold, "day" | "visitor">, micros: number): Promise<CapsMicros> {
  const keys = budgetKeys(hold);
  const rows = await db
    .insertInto("budgets")
    .values(CAPS.map((cap) => ({ key: keys[cap], used_micros: micros })))
    .onConflict((conflict) =>
      conflict.column("key").doUpdateSet({ used_micros: sql`budgets.used_micros + excluded.used_micros` }),
    )
    .returningAll()
    .execute();
  const totalFor = (cap: Cap): number => rows.find(({ key }) => key === keys[cap])?.used_micros ?? Infinity;
  return { month: totalFor("month"), day: totalFor("day"), visitor: totalFor("visitor") };
}

/** Turns a hold into a cost, on the day that it was reserved. A second settlement changes nothing. */
export async function settle(db: StateDb, hold: Hold, settlement: Settlement): Promise<void> {
  const columns = toSettledColumns(hold, settlement);
  await db.transaction().execute(async (transaction) => {
    const { numUpdatedRows } = await transaction
      .updateTable("ledger")
      .set(columns)
      .where("id", "=", hold.id)
      .where("outcome", "=", "held")
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 1n) await addToBudgets(transaction, hold, columns.cost_micros - hold.hold_micros);
  });
}

function toSettledColumns(hold: Hold, settlement: Settlement): SettledColumns {
  const { outcome } = settlement;
  if (outcome !== "usage") return { outcome, cost_micros: outcome === "free" ? 0 : hold.hold_micros, ...NO_USAGE };
  const { usage } = settlement;
  return {
    outcome,
    cost_micros: settlement.costMicros,
    input_tokens: usage.input_tokens,
    output_tokens: usage.output_tokens,
    cache_write_tokens: usage.cache_creation_input_tokens ?? 0,
    cache_read_tokens: usage.cache_read_input_tokens ?? 0,
  };
}

/** A hold that outlived every possible call belongs to a process that died. What it cost is unknown, so it costs all. */
export async function settleExpiredHolds(db: StateDb, now: number): Promise<void> {
  const holds = await db
    .selectFrom("ledger")
    .select(["id", "day", "visitor", "hold_micros"])
    .where("outcome", "=", "held")
    .where("expires_at", "<=", now)
    .execute();
  for (const hold of holds) await settle(db, hold, { outcome: "expired" });
}
