// The demo's month of history. It has a state database of its own, in memory, with no key and no mail server. So it
// cannot count against a cap, reach a digest or be sent anywhere, and it is gone once the demo's records are.

import { Kysely, SqliteDialect } from "kysely";
import { type Installation, installationOf } from "../../installation.ts";
import { dayOf } from "../../shop/calendar.ts";
import type { Shop } from "../../shop/open.ts";
import { openSqlite } from "../../shop/sqlite.ts";
import { verbLevels } from "../../shop/verbs.ts";
import { STATE_MIGRATIONS } from "../../state/migrations/all.ts";
import type { StateDb } from "../../state/open.ts";
import { playMonth } from "./month.ts";

export function hasSampleRecords({ store }: Shop): boolean {
  return store.get("SELECT 1 FROM sources WHERE is_sample") !== undefined;
}

/** It is made when it is first looked at, and again each day so that it always ends today. */
export function cacheSampleHistory(shop: Shop): () => Promise<Installation> | undefined {
  let made: { day: string; sample: Promise<Installation> } | undefined;
  return () => {
    const day = dayOf(shop.now(), shop.config.store.timezone);
    if (!hasSampleRecords(shop)) made = undefined;
    else if (made?.day !== day) made = { day, sample: buildSampleHistory(shop) };
    return made?.sample;
  };
}

async function buildSampleHistory(real: Shop): Promise<Installation> {
  const database = await openSqlite(":memory:", STATE_MIGRATIONS);
  const db: StateDb = new Kysely({ dialect: new SqliteDialect({ database }) });
  const shop: Shop = {
    ...real,
    config: { ...real.config, verbs: verbLevels.parse({}) },
    isPaused: false,
    refresh: async () => {},
    state: { db, isShared: false, durableTransaction: (work) => db.transaction().execute(work) },
  };
  await playMonth(shop);
  return installationOf(shop, {});
}
