// Removes a person. The state database lists who is forgotten, by keyed hash, and each instance brings its own store
// database into line with that list. Every step can be repeated, so one that a crash cut short is finished later.

import type { Shop } from "../shop/open.ts";
import { ordersToForget, readForgottenContacts, unlinkOrders } from "../sources/forget.ts";
import type { StateDb } from "../state/open.ts";

const COMMAND_WAIT_MS = 10_000;

export interface Removed {
  cases: number;
  conversations: number;
  orderLinks: number;
  /** False when an import was running. `serve` or `sync` then takes the links off. */
  isComplete: boolean;
}

interface Person {
  person: string;
  forgotten_at: number;
}

export async function forgetPerson(shop: Shop, emailHash: string): Promise<Removed> {
  const row = { person: emailHash, forgotten_at: shop.now() };
  const orderIds = ordersToForget(shop.store, toContact(row));
  const removed = await shop.state.durableTransaction(async (db) => {
    await db
      .insertInto("forgotten")
      .values(row)
      .onConflict((conflict) => conflict.column("person").doUpdateSet(row))
      .execute();
    return removeRecords(db, row, orderIds);
  });
  const isComplete = await unlinkOrders(shop.folder, toContact(row), COMMAND_WAIT_MS);
  return { ...removed, orderLinks: orderIds.length, isComplete };
}

/** This instance may hold orders that the one which ran the command did not, so it looks for conversations again. */
export async function applyForgotten(shop: Shop): Promise<void> {
  const people = await shop.state.db.selectFrom("forgotten").selectAll().execute();
  const applied = readForgottenContacts(shop.store);
  for (const row of people) {
    const contact = toContact(row);
    if (applied.get(contact.hash) === contact.at) continue;
    const orderIds = ordersToForget(shop.store, contact);
    if (orderIds.length > 0) await shop.state.durableTransaction((db) => removeRecords(db, row, orderIds));
    if (!(await unlinkOrders(shop.folder, contact, 0))) return;
  }
}

function toContact({ person, forgotten_at }: Person) {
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
  const conversations = await db
    .deleteFrom("conversations")
    .where("id", "in", theirConversations)
    .returning("id")
    .execute();
  for (const { reference } of cases) await db.deleteFrom("cases").where("reference", "=", reference).execute();
  return { cases: cases.length, conversations: conversations.length };
}
