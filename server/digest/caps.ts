// The caps that held on each day, so that a past day is not judged by today's.

import { sql } from "kysely";
import type { Config } from "../config/schema.ts";
import type { State } from "../db/state.ts";
import { type CapsMicros, capsMicros } from "../meter/ledger.ts";
import { storeToday } from "../time.ts";

interface CapDeps {
  state: State;
  config(): Config;
  now(): number;
}

/** A cap that is lowered during a day leaves the higher one on record, since the day could spend up to that. */
export async function recordCaps(deps: CapDeps): Promise<void> {
  const { db } = deps.state;
  const day = storeToday(deps);
  const caps = capsMicros(deps.config().caps);
  const known = await db.selectFrom("day_caps").selectAll().where("day", "=", day).executeTakeFirst();
  const isKnown = known && known.day_micros >= caps.day && known.month_micros >= caps.month;
  if (isKnown && known.visitor_micros >= caps.visitor) return;
  const higher = (column: string) =>
    sql<number>`CASE WHEN ${sql.ref(`excluded.${column}`)} > ${sql.ref(`day_caps.${column}`)}
      THEN ${sql.ref(`excluded.${column}`)} ELSE ${sql.ref(`day_caps.${column}`)} END`;
  await db
    .insertInto("day_caps")
    .values({ day, day_micros: caps.day, month_micros: caps.month, visitor_micros: caps.visitor })
    .onConflict((conflict) =>
      conflict.column("day").doUpdateSet({
        day_micros: higher("day_micros"),
        month_micros: higher("month_micros"),
        visitor_micros: higher("visitor_micros"),
      }),
    )
    .execute();
}

/** By day, oldest first. Today has the caps in force now, and a day on which no worker ran has none. */
export async function readCaps(deps: CapDeps, first: string, last: string): Promise<Map<string, CapsMicros>> {
  const today = storeToday(deps);
  const days = deps.state.db.selectFrom("day_caps").selectAll().where("day", ">=", first).where("day", "<=", last);
  const caps = new Map<string, CapsMicros>();
  for (const row of await days.orderBy("day").execute()) {
    caps.set(row.day, { month: row.month_micros, day: row.day_micros, visitor: row.visitor_micros });
  }
  if (first <= today && today <= last) caps.set(today, capsMicros(deps.config().caps));
  return caps;
}
