// The day that spend and refunds count against. It is the store's date, but a day that has started spending runs to
// its own midnight. Otherwise a new time zone would bring a new date, and with it a second set of caps.

import { toStoreDay } from "../time.ts";
import type { StateDb } from "./state.ts";

export async function readCapDay(db: StateDb, now: number, timezone: string): Promise<string> {
  return (await findRunningDay(db, now)) ?? toStoreDay(now, timezone);
}

/** As `readCapDay`, for a caller that is about to spend. */
export async function startCapDay(db: StateDb, now: number, timezone: string): Promise<string> {
  const running = await findRunningDay(db, now);
  if (running) return running;
  const day = toStoreDay(now, timezone);
  await db
    .insertInto("cap_day")
    .values({ id: 1, day, timezone })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ day, timezone }))
    .execute();
  return day;
}

async function findRunningDay(db: StateDb, now: number): Promise<string | undefined> {
  const last = await db.selectFrom("cap_day").selectAll().executeTakeFirst();
  return last && toStoreDay(now, last.timezone) === last.day ? last.day : undefined;
}
