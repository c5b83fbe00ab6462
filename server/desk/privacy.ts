// Removes shoppers' data: a person who asks to be forgotten, and whatever is older than `privacy.keepDays`.

import { setImmediate as nextTurnOfLoop } from "node:timers/promises";
import type { StoreReader } from "../../tools/store.ts";
import type { State, StateDb } from "../db/state.ts";
import type { DeskTables } from "../db/state-tables/desk.ts";
import { type Forgotten, ordersToForget, readForgottenContacts, unlinkOrders } from "../sources/forget.ts";
import { forgetInUploads } from "../sources/uploads.ts";
import { DAY_MS } from "../time.ts";

const COMMAND_WAIT_MS = 10_000;
/** Small enough that a shopper's turn never waits long for the database. */
const BATCH_SIZE = 200;
/** A finished row is only a key. It must outlast the month that a warning can be about. */
const OUTBOX_KEY_DAYS = 62;
/** Most answered cases are never closed. One may be waiting on a parcel, so a short `keepDays` does not hurry it. */
const ANSWERED_CASE_DAYS = 90;

export interface Removed {
  cases: number;
  conversations: number;
  orderLinks: number;
  /** False when an import was running. `serve` or `sync` then takes the links off. */
  isComplete: boolean;
}

type Person = DeskTables["forgotten"];

interface ForgetDeps {
  folder: string;
  store: StoreReader;
  state: State;
  now(): number;
}

/**
 * The state database lists who is forgotten, by keyed hash, and each instance brings its own store database into line
 * with that list. Every step can be repeated, so one that a crash cut short is finished later.
 */
export async function forgetPerson({ folder, store, state, now }: ForgetDeps, emailHash: string): Promise<Removed> {
  const row = { person: emailHash, forgotten_at: now() };
  const orderIds = ordersToForget(store, toContact(row));
  const removed = await state.durableTransaction(async (db) => {
    await db
      .insertInto("forgotten")
      .values(row)
      .onConflict((conflict) => conflict.column("person").doUpdateSet(row))
      .execute();
    await forgetInUploads(db, toContact(row));
    return removeRecords(db, row, orderIds);
  });
  const isComplete = await unlinkOrders(folder, toContact(row), COMMAND_WAIT_MS);
  return { ...removed, orderLinks: orderIds.length, isComplete };
}

/** This instance may hold orders that the one which ran the command did not, so it looks for conversations again. */
export async function applyForgotten({ folder, store, state }: ForgetDeps): Promise<void> {
  const people = await state.db.selectFrom("forgotten").selectAll().execute();
  const applied = readForgottenContacts(store);
  for (const row of people) {
    const contact = toContact(row);
    if (applied.get(contact.hash) === contact.at) continue;
    const orderIds = ordersToForget(store, contact);
    if (orderIds.length > 0) await state.durableTransaction((db) => removeRecords(db, row, orderIds));
    if (!(await unlinkOrders(folder, contact, 0))) return;
  }
}

function toContact({ person, forgotten_at }: Person): Forgotten {
  return { hash: person, at: new Date(forgotten_at).toISOString() };
}

/** Turns, proofs, messages and outbox rows go with their conversation or case. What came later is left. */
async function removeRecords(
  db: StateDb,
  row: Person,
  orderIds: string[],
): Promise<Pick<Removed, "cases" | "conversations">> {
  // PostgreSQL refuses an empty list, and no order has an empty id.
  const orders = ["", ...orderIds];
  const { person, forgotten_at } = row;
  const theirCases = db
    .selectFrom("cases")
    .where("opened_at", "<=", forgotten_at)
    .where(({ or, eb, selectFrom }) =>
      or([
        eb("identity", "=", person),
        eb("reference", "in", selectFrom("case_messages").select("case_reference").where("person", "=", person)),
        eb("reference", "in", selectFrom("case_orders").select("case_reference").where("order_id", "in", orders)),
      ]),
    );
  const theirConversations = db
    .selectFrom("conversations")
    .select("id")
    .where("started_at", "<=", forgotten_at)
    .where(({ or, eb, selectFrom }) =>
      or([
        eb("identity", "=", person),
        // An email that was typed for a proof which was never finished.
        eb("memory", "like", `%${person}%`),
        eb("id", "in", selectFrom("proofs").select("conversation_id").where("order_id", "in", orders)),
        eb("id", "in", selectFrom("order_claims").select("conversation_id").where("order_id", "in", orders)),
        eb("id", "in", theirCases.select("conversation_id")),
      ]),
    );

  const cases = await db
    .selectFrom("cases")
    .select("reference")
    .where(({ or, eb }) =>
      or([eb("reference", "in", theirCases.select("reference")), eb("conversation_id", "in", theirConversations)]),
    )
    .execute();
  const conversations = await theirConversations.execute();
  const conversationIds = ["", ...conversations.map(({ id }) => id)];
  // The day's revenue stays, with nothing that leads to the order or the chat.
  await db
    .updateTable("order_claims")
    .set({ mark: null, number: null, order_id: null, called_at: null, chatted_at: 0, as_of: null })
    .where(({ or, eb }) => or([eb("conversation_id", "in", conversationIds), eb("order_id", "in", orders)]))
    .execute();
  await db.deleteFrom("conversations").where("id", "in", conversationIds).execute();
  for (const { reference } of cases) await db.deleteFrom("cases").where("reference", "=", reference).execute();
  return { cases: cases.length, conversations: conversations.length };
}

/** The ledger and the refunds hold no shopper's words, and stay. So does a case that waits, with its own evidence. */
export async function deleteExpired(db: StateDb, now: number, keepDays: number): Promise<void> {
  const before = now - keepDays * DAY_MS;
  await expireConversations(db, before);
  await closeInactiveCases(db, now);
  await db.deleteFrom("cases").where("state", "=", "closed").where("updated_at", "<", before).execute();
  await db
    .deleteFrom("outbox")
    .where("state", "in", ["done", "dropped"])
    .where("due_at", "<", now - OUTBOX_KEY_DAYS * DAY_MS)
    .execute();
}

async function expireConversations(db: StateDb, before: number): Promise<void> {
  // None was last used before it started, so the index on the start finds them.
  const old = db
    .selectFrom("conversations")
    .select("id")
    .where("started_at", "<", before)
    .where("updated_at", "<", before);
  const batch = db.deleteFrom("conversations").where("id", "in", old.limit(BATCH_SIZE));
  while ((await batch.executeTakeFirstOrThrow()).numDeletedRows >= BATCH_SIZE) await nextTurnOfLoop();
}

/** The case keeps the time of its last word, from which it then expires. */
function closeInactiveCases(stateDb: StateDb, now: number): Promise<void> {
  return stateDb.transaction().execute(async (db) => {
    const inactive = db
      .selectFrom("cases")
      .select("reference")
      .where("state", "=", "answered")
      .where("updated_at", "<", now - ANSWERED_CASE_DAYS * DAY_MS);
    if (!(await inactive.limit(1).executeTakeFirst())) return;
    await db
      .updateTable("conversations")
      .set({ case_reference: null })
      .where("case_reference", "in", inactive)
      .execute();
    await db.updateTable("cases").set({ state: "closed" }).where("reference", "in", inactive).execute();
  });
}
