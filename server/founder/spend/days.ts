import { chargedMicros } from "../../meter/spend.ts";
import { addDays } from "../../shop/calendar.ts";
import type { Shop } from "../../shop/open.ts";

export interface DaySpend {
  day: string;
  costMicros: number;
  /** The calls that cost something. */
  calls: number;
  /** Reserved for calls that are still running. */
  heldMicros: number;
}

/** Every day from `first` to `last`, whether or not it cost anything. */
export async function readDays(shop: Shop, first: string, last: string): Promise<DaySpend[]> {
  const now = shop.now();
  const groups = await shop.state.db
    .selectFrom("ledger")
    .select(({ fn }) => [
      "day",
      fn.sum<number>(chargedMicros(now)).as("costMicros"),
      fn.countAll<number>().filterWhere(chargedMicros(now), ">", 0).as("calls"),
      fn
        .sum<number | null>("hold_micros")
        .filterWhere("outcome", "=", "held")
        .filterWhere("expires_at", ">", now)
        .as("heldMicros"),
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
