import { DAY_MS, timeOfDay } from "../../desk/clock.ts";
import { chargedMicros } from "../../meter/spend.ts";
import { addDays, dayOf, monthOf } from "../../shop/calendar.ts";
import type { Shop } from "../../shop/open.ts";

const PACE_DAYS = 7;

/** The month so far, and the rest of it at the pace of the last seven days, or of as many as there have been. */
export async function projectMonthMicros(shop: Shop, day: string, monthMicros: number): Promise<number> {
  const ledger = shop.state.db.selectFrom("ledger");
  const { firstDay } = await ledger
    .select(({ fn }) => fn.min<string | null>("day").as("firstDay"))
    .executeTakeFirstOrThrow();
  if (!firstDay || firstDay > day) return monthMicros;
  const wholeDays = Math.min(PACE_DAYS - 1, daysBetween(firstDay, day));
  const { micros } = await ledger
    .select(({ fn }) => fn.sum<number | null>(chargedMicros(shop.now())).as("micros"))
    .where("day", ">=", addDays(day, -wholeDays))
    .where("day", "<=", day)
    .executeTakeFirstOrThrow();

  const gone = partGone(shop, day);
  // A first hour is not stretched into a day.
  const daysSeen = Math.max(1, wholeDays + gone);
  const nextMonth = `${monthOf(addDays(`${monthOf(day)}-28`, 4))}-01`;
  const daysLeft = daysBetween(day, nextMonth) - gone;
  return monthMicros + Math.ceil(((micros ?? 0) / daysSeen) * daysLeft);
}

function partGone(shop: Shop, day: string): number {
  const { timezone } = shop.config.store;
  if (day !== dayOf(shop.now(), timezone)) return 1;
  return Date.parse(`1970-01-01T${timeOfDay(shop.now(), timezone)}Z`) / DAY_MS;
}

function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}
