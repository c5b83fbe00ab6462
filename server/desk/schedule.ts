// When a digest is due. It goes by the store's calendar and a record of the days that are done, never by a timer.

import { addDays, dayOf } from "../shop/calendar.ts";
import type { Shop } from "../shop/open.ts";
import type { StateDb } from "../state/open.ts";
import { timeOfDay } from "./clock.ts";
import type { Desk } from "./desk.ts";
import { founderChannels, notifyFounder } from "./outbox/queue.ts";

const DEFAULT_TIME = "07:00";
/** After a longer stop, the days before these are sent only if something happened on them. */
const DAYS_CAUGHT_UP = 7;

/** Yesterday's digest is due from `digest.at`. Any day that was missed goes with it. */
export async function queueDueDigests(desk: Desk): Promise<void> {
  const { shop } = desk;
  const { timezone } = shop.config.store;
  const now = shop.now();
  const isPastHour = timeOfDay(now, timezone) >= (shop.config.digest?.at ?? DEFAULT_TIME);
  const due = addDays(dayOf(now, timezone), isPastHour ? -1 : -2);
  const done = await readLastDoneDay(shop.state.db, due);
  if (done === due) return;
  if (founderChannels(desk).length === 0) {
    // The days go by unsent, so that setting up mail later brings the latest digest and no more.
    if (done !== addDays(due, -1)) await markDone(shop.state.db, addDays(due, -1));
    return;
  }
  const firstDays = isPastHour ? [due] : [];
  const days = done ? await listMissedDays(shop, done, due) : firstDays;
  await shop.state.db.transaction().execute(async (db) => {
    if (!(await markDone(db, due))) return;
    for (const day of days) await queueDigest(desk, db, day);
  });
}

/** A day that is not over has a key of its own, so sending it early does not stand in for the whole day's. */
export function digestKey(shop: Shop, day: string): string {
  return day < dayOf(shop.now(), shop.config.store.timezone) ? `digest:${day}` : `digest:${day}:so-far`;
}

export function queueDigest(desk: Desk, db: StateDb, day: string): Promise<void> {
  return notifyFounder(desk, db, { key: digestKey(desk.shop, day), label: `The digest for ${day}` }, { digest: day });
}

/** Later days are ignored: a clock that once ran ahead must not silence the days in between. */
async function readLastDoneDay(db: StateDb, due: string): Promise<string | undefined> {
  const days = db.selectFrom("digest_days").select("day").where("day", "<=", due);
  return (await days.orderBy("day", "desc").limit(1).executeTakeFirst())?.day;
}

/** False when another instance has just done so. */
async function markDone(db: StateDb, day: string): Promise<boolean> {
  const insert = db
    .insertInto("digest_days")
    .values({ day })
    .onConflict((conflict) => conflict.doNothing());
  return (await insert.returning("day").executeTakeFirst()) !== undefined;
}

async function listMissedDays(shop: Shop, done: string, due: string): Promise<string[]> {
  const recent = Array.from({ length: DAYS_CAUGHT_UP }, (_, index) => addDays(due, -index));
  const busy = await shop.state.db
    .selectFrom("turns")
    .select("day")
    .distinct()
    .where("day", ">", done)
    .where("day", "<=", due)
    .execute();
  return [...new Set([...recent, ...busy.map(({ day }) => day)])].filter((day) => day > done).toSorted();
}
