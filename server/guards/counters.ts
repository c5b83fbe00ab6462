// Limits that hold across processes. A window opens with its first count.

import { sql } from "kysely";
import type { StateDb } from "../db/state.ts";

export interface Limit {
  key: string;
  max: number;
  windowMs: number;
}

export interface Visitor {
  /** A keyed hash of the client's address. The address itself is never stored. */
  id: string;
  /** The hash of the proxy that reported that address, when the client may have forged it. */
  peer?: string;
}

/** A proxy with all its shoppers may do this many times what one visitor may. */
const PEER_TIMES = 20;
/** The most that PostgreSQL's integer holds. */
const MAX_COUNT = 2 ** 31 - 1;

/** A limit on each visitor. Addresses that may be forged are also limited together, more loosely. */
export function visitorLimits({ id, peer }: Visitor, limit: Limit, peerTimes = PEER_TIMES): Limit[] {
  const own = { ...limit, key: `${limit.key}:${id}` };
  return peer ? [own, { ...limit, key: `${limit.key}:peer:${peer}`, max: limit.max * peerTimes }] : [own];
}

/** Counts, unless the limit is reached. It is a single statement, so two callers cannot both take the last. */
export async function consume(db: StateDb, { key, max, windowMs }: Limit, now: number, amount = 1): Promise<boolean> {
  const isExpired = sql<boolean>`counters.expires_at <= ${now}`;
  const { numInsertedOrUpdatedRows } = await db
    .insertInto("counters")
    .values({ key, count: amount, expires_at: now + windowMs })
    .onConflict((conflict) =>
      conflict
        .column("key")
        .doUpdateSet({
          count: sql`CASE WHEN ${isExpired} THEN 0 ELSE counters.count END + excluded.count`,
          expires_at: sql`CASE WHEN ${isExpired} THEN excluded.expires_at ELSE counters.expires_at END`,
        })
        .where((row) => row.or([isExpired, row("counters.count", "<", Math.min(max, MAX_COUNT))])),
    )
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

/** Counts one against every limit, or against none if any is reached. */
export async function consumeAll(db: StateDb, limits: Limit[], now: number): Promise<boolean> {
  for (const [index, limit] of limits.entries()) {
    if (await consume(db, limit, now)) continue;
    await release(db, limits.slice(0, index));
    return false;
  }
  return true;
}

/** Takes back one count from each. */
export async function release(db: StateDb, limits: Limit[]): Promise<void> {
  for (const { key } of limits) {
    await db.updateTable("counters").set({ count: sql`count - 1` }).where("key", "=", key).execute();
    // So the window opens with the first count that is kept, and a refused request leaves no row.
    await db.deleteFrom("counters").where("key", "=", key).where("count", "<=", 0).execute();
  }
}

/** For what is measured only once it is done, such as the size of a turn. */
export async function isAnyReached(db: StateDb, limits: Limit[], now: number): Promise<boolean> {
  const keys = limits.map(({ key }) => key);
  const counters = await db
    .selectFrom("counters")
    .select(["key", "count"])
    .where("key", "in", keys)
    .where("expires_at", ">", now)
    .execute();
  return limits.some(({ key, max }) => counters.some((counter) => counter.key === key && counter.count >= max));
}

export async function addToCounters(db: StateDb, limits: Limit[], amount: number, now: number): Promise<void> {
  for (const limit of limits) await consume(db, { ...limit, max: MAX_COUNT }, now, amount);
}

export async function dropExpiredCounters(db: StateDb, now: number): Promise<void> {
  await db.deleteFrom("counters").where("expires_at", "<=", now).execute();
}

/** Stands in for `consumeAll` while the database is away. It counts for this process alone, and resets each window. */
export function createLocalCounter(windowMs: number): (limits: Limit[], now: number) => boolean {
  const counts = new Map<string, number>();
  let forgetAt = 0;
  return (limits, now) => {
    if (now >= forgetAt) {
      counts.clear();
      forgetAt = now + windowMs;
    }
    if (limits.some(({ key, max }) => (counts.get(key) ?? 0) >= max)) return false;
    for (const { key } of limits) counts.set(key, (counts.get(key) ?? 0) + 1);
    return true;
  };
}
