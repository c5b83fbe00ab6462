// Shoppers' words are kept for `privacy.keepDays`. The ledger and the refunds hold none, and stay.

import { setImmediate as nextTurnOfLoop } from "node:timers/promises";
import { DAY_MS } from "../shop/calendar.ts";
import type { Shop } from "../shop/open.ts";

/** Small enough that a shopper's turn never waits long for the database. */
const BATCH_SIZE = 200;
/** A finished row is only a key. It must outlast the month that a warning can be about. */
const OUTBOX_KEY_DAYS = 62;
/** Most answered cases are never closed. One may be waiting on a parcel, so a short `keepDays` does not hurry it. */
const ANSWERED_CASE_DAYS = 90;

/** A case that waits for the founder stays, with its own copy of the evidence. */
export async function deleteExpired(shop: Shop): Promise<void> {
  const { db } = shop.state;
  const before = shop.now() - shop.config.privacy.keepDays * DAY_MS;
  await expireConversations(shop, before);
  await closeInactiveCases(shop);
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
      .where("id", "in", old.limit(BATCH_SIZE))
      .executeTakeFirstOrThrow();
    if (numDeletedRows < BATCH_SIZE) return;
    await nextTurnOfLoop();
  }
}

/** The case keeps the time of its last word, from which it then expires. */
function closeInactiveCases(shop: Shop): Promise<void> {
  return shop.state.db.transaction().execute(async (db) => {
    const silent = db
      .selectFrom("cases")
      .select("reference")
      .where("state", "=", "answered")
      .where("updated_at", "<", shop.now() - ANSWERED_CASE_DAYS * DAY_MS);
    if (!(await silent.limit(1).executeTakeFirst())) return;
    await db.updateTable("conversations").set({ case_reference: null }).where("case_reference", "in", silent).execute();
    await db.updateTable("cases").set({ state: "closed" }).where("reference", "in", silent).execute();
  });
}
