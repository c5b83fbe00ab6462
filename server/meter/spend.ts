// What the ledger says, for the digest and the console. Nothing here writes.

import { type RawBuilder, sql } from "kysely";
import type { StateDb } from "../db/state.ts";
import { addDays, toMonth } from "../time.ts";

interface Calls {
  /** The day's calls that cost something. */
  calls: number;
  /** Of those, the ones that never reported their usage and were charged their full hold. */
  callsAtFullHold: number;
  /** Reserved for calls that are still running, and not part of any cost. */
  heldMicros: number;
}

export interface DaySpend extends Calls {
  day: string;
  costMicros: number;
}

export interface Spend extends Calls {
  dayMicros: number;
  monthMicros: number;
  last30DaysMicros: number;
}

const NO_SPEND = { costMicros: 0, calls: 0, callsAtFullHold: 0, heldMicros: 0 };

/** What a row of the ledger costs as of `now`. An expired hold costs all of it, even before it is settled. */
export function chargedMicros(now: number): RawBuilder<number> {
  return sql`CASE WHEN outcome = 'held' AND expires_at <= ${now} THEN hold_micros ELSE cost_micros END`;
}

/** The `count` days that end on `last`, whether or not they cost anything. */
export async function readDailySpend(db: StateDb, last: string, count: number, now: number): Promise<DaySpend[]> {
  const days = Array.from({ length: count }, (_, index) => addDays(last, index + 1 - count));
  const isRunning = sql<boolean>`outcome = 'held' AND expires_at > ${now}`;
  const isCharged = sql<boolean>`outcome <> 'free' AND NOT (${isRunning})`;
  const spent = await db
    .selectFrom("ledger")
    .select(({ fn }) => [
      "day",
      fn.sum<number>(chargedMicros(now)).as("costMicros"),
      fn.countAll<number>().filterWhere(isCharged).as("calls"),
      fn.countAll<number>().filterWhere("outcome", "<>", "usage").filterWhere(isCharged).as("callsAtFullHold"),
      fn.coalesce(fn.sum<number>("hold_micros").filterWhere(isRunning), sql.lit(0)).as("heldMicros"),
    ])
    .where("day", ">", addDays(last, -count))
    .where("day", "<=", last)
    .groupBy("day")
    .execute();
  return days.map((day) => spent.find((one) => one.day === day) ?? { day, ...NO_SPEND });
}

export function totalMicros(days: DaySpend[]): number {
  return days.reduce((sum, { costMicros }) => sum + costMicros, 0);
}

/** Settled spend up to and including `day`. */
export async function readSpend(db: StateDb, day: string, now: number): Promise<Spend> {
  const days = await readDailySpend(db, day, 31, now);
  const { costMicros, calls, callsAtFullHold, heldMicros } = days.at(-1) ?? NO_SPEND;
  return {
    dayMicros: costMicros,
    monthMicros: totalMicros(days.filter((one) => toMonth(one.day) === toMonth(day))),
    last30DaysMicros: totalMicros(days.slice(-30)),
    calls,
    callsAtFullHold,
    heldMicros,
  };
}
