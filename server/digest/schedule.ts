// When the daily digest is sent.

import { sql } from "kysely";
import type { StateDb } from "../db/state.ts";
import type { Outbox } from "../outbox/outbox.ts";
import { founderChannels, notifyFounder } from "../outbox/queue.ts";
import { addDays, storeToday, timeOfDay, toStoreDay } from "../time.ts";

const DEFAULT_TIME = "07:00";
/** After a longer stop, the days before these are sent only if something happened on them. */
const DAYS_CAUGHT_UP = 7;

/**
 * Yesterday's digest is due from `digest.at`, and any day that was missed goes with it. This goes by the store's
 * calendar and a record of the days that are done, never by a timer. No day before the store was installed is sent.
 */
export async function queueDueDigests(outbox: Outbox): Promise<void> {
  const { timezone } = outbox.config().store;
  const now = outbox.now();
  const isPastHour = timeOfDay(now, timezone) >= (outbox.config().digest?.at ?? DEFAULT_TIME);
  const due = addDays(toStoreDay(now, timezone), isPastHour ? -1 : -2);
  const done = await readLastDoneDay(outbox.state.db, due);
  if (done === due) return;
  if (founderChannels(outbox).length === 0) {
    // The days go by unsent, so that setting up mail later brings the latest digest and no more.
    if (done !== addDays(due, -1)) await markDone(outbox.state.db, addDays(due, -1));
    return;
  }
  const firstDays = isPastHour ? [due] : [];
  const days = done ? await listMissedDays(outbox.state.db, done, due) : firstDays;
  const openingDay = toStoreDay(await readInstallTime(outbox.state.db), timezone);
  await outbox.state.db.transaction().execute(async (db) => {
    if (!(await markDone(db, due))) return;
    for (const day of days.filter((one) => one >= openingDay)) await queueDigest(outbox, db, day);
  });
}

/** A day that is not over has a key of its own, so sending it early does not stand in for the whole day's. */
export function digestKey(outbox: Outbox, day: string): string {
  return day < storeToday(outbox) ? `digest:${day}` : `digest:${day}:so-far`;
}

/** Only the day is queued. The digest is built when it is sent, so the outbox keeps no copy of what shoppers asked. */
export function queueDigest(outbox: Outbox, db: StateDb, day: string): Promise<void> {
  return notifyFounder(outbox, db, { key: digestKey(outbox, day), label: `The digest for ${day}` }, { digest: day });
}

/** When the state database was made. One that was moved or restored is younger than its conversations. */
async function readInstallTime(db: StateDb): Promise<number> {
  const { rows } = await sql<{ migratedAt: string; chattedAt: number | null }>`
    SELECT min("timestamp") AS "migratedAt", (SELECT min(started_at) FROM conversations) AS "chattedAt"
    FROM kysely_migration`.execute(db);
  return Math.min(...rows.flatMap(({ migratedAt, chattedAt }) => [Date.parse(migratedAt), chattedAt ?? Infinity]));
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

async function listMissedDays(db: StateDb, done: string, due: string): Promise<string[]> {
  const recent = Array.from({ length: DAYS_CAUGHT_UP }, (_, index) => addDays(due, -index));
  const busy = await db
    .selectFrom("turns")
    .select("day")
    .distinct()
    .where("day", ">", done)
    .where("day", "<=", due)
    .execute();
  return [...new Set([...recent, ...busy.map(({ day }) => day)])].filter((day) => day > done).toSorted();
}
