import { timeOfDay } from "../../desk/clock.ts";
import { readDailySpend, totalMicros } from "../../meter/spend.ts";
import { DAY_MS, dayOf, monthOf } from "../../shop/calendar.ts";
import type { Shop } from "../../shop/open.ts";
import { daysInMonth } from "../days.ts";

const PACE_DAYS = 7;

/** The month so far, and the rest of it at the pace of the last seven days, or of as many as there have been. */
export async function projectMonthMicros(shop: Shop, day: string, monthMicros: number): Promise<number> {
  const { db } = shop.state;
  const { firstDay } = await db
    .selectFrom("ledger")
    .select(({ fn }) => fn.min<string | null>("day").as("firstDay"))
    .executeTakeFirstOrThrow();
  if (!firstDay || firstDay > day) return monthMicros;
  const wholeDays = Math.min(PACE_DAYS - 1, (Date.parse(day) - Date.parse(firstDay)) / DAY_MS);
  const recentMicros = totalMicros(await readDailySpend(db, day, wholeDays + 1, shop.now()));

  const gone = fractionOfDayElapsed(shop, day);
  // A first hour is not stretched into a day.
  const daysSeen = Math.max(1, wholeDays + gone);
  const daysLeft = daysInMonth(monthOf(day)) - new Date(day).getUTCDate() + 1 - gone;
  return monthMicros + Math.ceil((recentMicros / daysSeen) * daysLeft);
}

function fractionOfDayElapsed(shop: Shop, day: string): number {
  const { timezone } = shop.config.store;
  if (day !== dayOf(shop.now(), timezone)) return 1;
  return Date.parse(`1970-01-01T${timeOfDay(shop.now(), timezone)}Z`) / DAY_MS;
}
