// An order opens only here, for a number and a contact that belong together. The model takes no part.

import { matchOrder, ordersOf, readOrder } from "../../tools/orders/queries.ts";
import type { LoadedOrder } from "../../tools/orders/records.ts";
import { MINUTE_MS } from "../shop/calendar.ts";
import type { Shop } from "../shop/open.ts";
import { consume, type Limit, release } from "../state/counters.ts";
import { countRefusal } from "../state/refusals.ts";

const RECENT_ORDERS = 10;
export const PROOF_LIFETIME_MS = 30 * MINUTE_MS;

export interface Claim {
  number: string;
  /** The hashes of one email or one phone. */
  contactHashes: string[];
}

export interface Claimant {
  visitor: string;
  conversationId: string;
}

/** A wrong contact and an unknown number are the same `order_not_found`. */
export async function prove(
  shop: Shop,
  { visitor, conversationId }: Claimant,
  claim: Claim,
): Promise<LoadedOrder | "order_not_found" | "locked"> {
  const { db } = shop.state;
  // There is no limit by order number: that would let anyone lock out everyone.
  const limits: Limit[] = [
    { key: `proof:visitor:${visitor}`, max: 5, windowMs: 15 * MINUTE_MS },
    ...claim.contactHashes.map((hash) => ({ key: `proof:contact:${hash}`, max: 20, windowMs: 24 * 60 * MINUTE_MS })),
  ];
  // The attempt is counted before it is checked, so that guesses sent all at once cannot outrun the count.
  if (!(await takeAll(shop, limits))) {
    await countRefusal(shop, "lockout");
    return "locked";
  }
  const orderId = matchOrder(shop.store, claim.number, claim.contactHashes);
  const order = orderId && readOrder(shop.store, orderId);
  if (!orderId || !order) {
    await countRefusal(shop, "proof");
    return "order_not_found";
  }

  for (const limit of limits) await release(db, limit);
  await recordProofs(shop, conversationId, [orderId]);
  return order;
}

/** A signed identity needs no guessing, so no limit counts it. It opens the shopper's recent orders, and one that they name. */
export function ordersSignedFor(shop: Shop, emailHash: string, number: string | undefined): LoadedOrder[] {
  const named = number ? matchOrder(shop.store, number, [emailHash]) : null;
  const ids = new Set([...ordersOf(shop.store, emailHash, RECENT_ORDERS), ...(named ? [named] : [])]);
  return [...ids].flatMap((id) => readOrder(shop.store, id) ?? []);
}

export async function recordProofs(shop: Shop, conversationId: string, orderIds: string[]): Promise<void> {
  if (orderIds.length === 0) return;
  const expires_at = shop.now() + PROOF_LIFETIME_MS;
  const rows = orderIds.map((id) => ({ order_id: id, contacts: readOrderContacts(shop, id), expires_at }));
  await shop.state.db
    .insertInto("proofs")
    .values(rows.map((row) => ({ conversation_id: conversationId, ...row })))
    .onConflict((conflict) =>
      conflict
        .columns(["conversation_id", "order_id"])
        .doUpdateSet(({ ref }) => ({ expires_at, contacts: ref("excluded.contacts") })),
    )
    .execute();
}

/** Whoever signs in may not be the one who used this browser before, so only their own orders stay open. */
export async function closeOthersProofs(shop: Shop, conversationId: string, emailHash: string): Promise<void> {
  const open = shop.state.db.selectFrom("proofs").where("conversation_id", "=", conversationId);
  for (const { order_id } of await open.select("order_id").execute()) {
    if (readOrderContacts(shop, order_id).includes(emailHash)) continue;
    await shop.state.db
      .updateTable("proofs")
      .set({ expires_at: shop.now() })
      .where("conversation_id", "=", conversationId)
      .where("order_id", "=", order_id)
      .execute();
  }
}

function readOrderContacts({ store }: Shop, orderId: string): string {
  const rows = store.all<{ hash: string }>("SELECT hash FROM order_contacts WHERE order_id = ? ORDER BY hash", orderId);
  return rows.map(({ hash }) => hash).join(" ");
}

async function takeAll(shop: Shop, limits: Limit[]): Promise<boolean> {
  const { db } = shop.state;
  for (const [index, limit] of limits.entries()) {
    if (await consume(db, limit, shop.now())) continue;
    for (const taken of limits.slice(0, index)) await release(db, taken);
    return false;
  }
  return true;
}

/** The orders that this conversation has proved in the last 30 minutes, newest proof first. */
export async function readProvenOrders(shop: Shop, conversationId: string): Promise<LoadedOrder[]> {
  const proofs = await shop.state.db
    .selectFrom("proofs")
    .select(["order_id", "contacts"])
    .where("conversation_id", "=", conversationId)
    .where("expires_at", ">", shop.now())
    .orderBy("expires_at", "desc")
    .execute();
  // An import may since have given the number to somebody else's order, or corrected whose it is.
  const standing = proofs.filter(({ order_id, contacts }) => contacts === readOrderContacts(shop, order_id));
  return standing.flatMap((proof) => readOrder(shop.store, proof.order_id) ?? []);
}
