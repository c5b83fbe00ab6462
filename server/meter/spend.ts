// What the ledger says, for the digest.

import { type RawBuilder, sql } from "kysely";
import { addDays, monthOf } from "../shop/calendar.ts";
import type { StateDb } from "../state/open.ts";

export interface Spend {
  dayMicros: number;
  monthMicros: number;
  last30DaysMicros: number;
  /** The day's calls that cost something. */
  calls: number;
  /** Of those, the ones that never reported their usage and were charged their full hold. */
  callsAtFullHold: number;
  /** Reserved for calls that are still running, and not part of the sums above. */
  heldMicros: number;
}

/** What a row of the ledger costs as of `now`. An expired hold costs all of it, even before it is settled. */
export function chargedMicros(now: number): RawBuilder<number> {
  return sql`CASE WHEN outcome = 'held' AND expires_at <= ${now} THEN hold_micros ELSE cost_micros END`;
}

/** Settled spend up to and including `day`. It writes nothing. */
export async function readSpend(db: StateDb, day: string, now: number): Promise<Spend> {
  const groups = await db
    .selectFrom("ledger")
    .select(({ fn }) => [
      "day",
      "outcome",
      fn.countAll<number>().filterWhere(sql<boolean>`outcome <> 'held' OR expires_at <= ${now}`).as("calls"),
      fn.sum<number>(chargedMicros(now)).as("costMicros"),
      fn.sum<number>("hold_micros").as("holdMicros"),
    ])
    .where("day", ">=", addDays(day, -30))
    .where("day", "<=", day)
    .groupBy(["day", "outcome"])
    .execute();

  type Group = (typeof groups)[number];
  const sum = (field: "calls" | "costMicros" | "holdMicros", counts: (group: Group) => boolean): number =>
    groups.filter(counts).reduce((total, group) => total + group[field], 0);
  const onTheDayAs =
    (...outcomes: Group["outcome"][]) =>
    (group: Group): boolean =>
      group.day === day && outcomes.includes(group.outcome);

  return {
    dayMicros: sum("costMicros", (group) => group.day === day),
    monthMicros: sum("costMicros", (group) => monthOf(group.day) === monthOf(day)),
    last30DaysMicros: sum("costMicros", (group) => group.day > addDays(day, -30)),
    // Of the rows that are still held, only the expired ones are counted or cost anything.
    calls: sum("calls", onTheDayAs("usage", "cut", "expired", "held")),
    callsAtFullHold: sum("calls", onTheDayAs("cut", "expired", "held")),
    heldMicros: sum("holdMicros", onTheDayAs("held")) - sum("costMicros", onTheDayAs("held")),
  };
}
