// Limits that hold across processes. A window opens with its first count.

import { sql } from "kysely";
import type { StateDb } from "../db/state.ts";

export interface Limit {
  key: string;
  max: number;
  windowMs: number;
}

/** Counts one, unless the limit is reached. It is a single statement, so two callers cannot both take the last. */
export async function consume(db: StateDb, { key, max, windowMs }: Limit, now: number): Promise<boolean> {
  const isExpired = sql<boolean>`counters.expires_at <= ${now}`;
  const { numInsertedOrUpdatedRows } = await db
    .insertInto("counters")
    .values({ key, count: 1, expires_at: now + windowMs })
    .onConflict((conflict) =>
      conflict
        .column("key")
        .doUpdateSet({
          count: sql`CASE WHEN ${isExpired} THEN 1 ELSE counters.count + 1 END`,
          expires_at: sql`CASE WHEN ${isExpired} THEN excluded.expires_at ELSE counters.expires_at END`,
        })
        .where((row) => row.or([isExpired, row("counters.count", "<", max)])),
    )
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

export async function release(db: StateDb, { key }: Limit): Promise<void> {
  // At zero the window closes too, so that it opens with the first count that is kept.
  await db
    .updateTable("counters")
    .set({ count: sql`count - 1`, expires_at: sql`CASE WHEN count = 1 THEN 0 ELSE expires_at END` })
    .where("key", "=", key)
    .where("count", ">", 0)
    .execute();
}

export async function dropExpiredCounters(db: StateDb, now: number): Promise<void> {
  await db.deleteFrom("counters").where("expires_at", "<=", now).execute();
}

/** Stands in for `consume` while the database is away. It counts for this process alone, and resets each window. */
export function createLocalCounter(): (limit: Limit, now: number) => boolean {
  const counts = new Map<string, number>();
  let forgetAt = 0;
  return ({ key, max, windowMs }, now) => {
    if (now >= forgetAt) {
      counts.clear();
      forgetAt = now + windowMs;
    }
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count <= max;
  };
}
