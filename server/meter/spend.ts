// What the ledger says, for the digest.

import { addDays, monthOf } from "../shop/calendar.ts";
import type { StateDb } from "../state/open.ts";
import { settleExpiredHolds } from "./ledger.ts";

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

/** Settled spend up to and including `day`. */
export async function readSpend(db: StateDb, day: string, now: number): Promise<Spend> {
  await settleExpiredHolds(db, now);
  const groups = await db
    .selectFrom("ledger")
    .select(({ fn }) => [
      "day",
      "outcome",
      fn.countAll<number>().as("calls"),
      fn.sum<number>("cost_micros").as("costMicros"),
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
    calls: sum("calls", onTheDayAs("usage", "cut", "expired")),
    callsAtFullHold: sum("calls", onTheDayAs("cut", "expired")),
    heldMicros: sum("holdMicros", onTheDayAs("held")),
  };
}
