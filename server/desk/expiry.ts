// Shoppers' words are kept for `privacy.keepDays`. The ledger and the refunds hold none, and stay.

import { setImmediate as nextTurnOfLoop } from "node:timers/promises";
import type { Shop } from "../shop/open.ts";
import { DAY_MS } from "./clock.ts";

/** Small enough that a shopper's turn never waits long for the database. */
const BATCH = 200;
/** A finished row is only a key. It must outlast the month that a warning can be about. */
const OUTBOX_KEY_DAYS = 62;

/** A case that is open stays, with its own copy of the evidence. */
export async function expireOld(shop: Shop): Promise<void> {
  const { db } = shop.state;
  const before = shop.now() - shop.config.privacy.keepDays * DAY_MS;
  await expireConversations(shop, before);
  await db.deleteFrom("cases").where("state", "=", "closed").where("updated_at", "<", before).execute();
  await db
    .deleteFrom("outbox")
    .where("state", "in", ["done", "dropped"])
    .where("due_at", "<", shop.now() - OUTBOX_KEY_DAYS * DAY_MS)
    .execute();
}

async function expireConversations({ state: { db } }: Shop, before: number): Promise<void> {
  // None was last used before it started, so the index on the start finds them.
  const old = db
    .selectFrom("conversations")
    .select("id")
    .where("started_at", "<", before)
    .where("updated_at", "<", before);
  while (true) {
    const { numDeletedRows } = await db
      .deleteFrom("conversations")
      .where("id", "in", old.limit(BATCH))
      .executeTakeFirstOrThrow();
    if (numDeletedRows < BATCH) return;
    await nextTurnOfLoop();
  }
}
