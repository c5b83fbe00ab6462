import { addDays } from "../../shop/calendar.ts";
import type { StateDb } from "../../state/open.ts";

export interface DaySpend {
  day: string;
  costMicros: number;
  /** The calls that cost something. */
  calls: number;
  /** Reserved for calls that have not been settled. */
  heldMicros: number;
}

/** Every day from `first` to `last`, whether or not it cost anything. */
export async function readDays(db: StateDb, first: string, last: string): Promise<DaySpend[]> {
  const groups = await db
    .selectFrom("ledger")
    .select(({ fn }) => [
      "day",
      fn.sum<number>("cost_micros").as("costMicros"),
      fn.countAll<number>().filterWhere("cost_micros", ">", 0).as("calls"),
      fn.sum<number | null>("hold_micros").filterWhere("outcome", "=", "held").as("heldMicros"),
    ])
    .where("day", ">=", first)
    .where("day", "<=", last)
    .groupBy("day")
    .execute();
  const days: DaySpend[] = [];
  for (let day = first; day <= last; day = addDays(day, 1)) {
    const group = groups.find((one) => one.day === day);
    days.push({
      day,
      costMicros: group?.costMicros ?? 0,
      calls: group?.calls ?? 0,
      heldMicros: group?.heldMicros ?? 0,
    });
  }
  return days;
}
