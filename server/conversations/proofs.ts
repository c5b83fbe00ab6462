// Which orders are open in a conversation. Only server/ask/proof/proof.ts opens one.

import { readOrder } from "../../tools/orders/queries.ts";
import type { LoadedOrder } from "../../tools/orders/records.ts";
import { orderId } from "../../tools/orders/records.ts";
import type { Part } from "../../tools/parts.ts";
import type { StoreReader } from "../../tools/store.ts";
import type { State } from "../db/state.ts";

export interface ProofDeps {
  state: State;
  store: StoreReader;
  now(): number;
}

/** The orders that this conversation has proved in the last 30 minutes, newest proof first. */
export async function readProvenOrders(
  { state, store, now }: ProofDeps,
  conversationId: string,
): Promise<LoadedOrder[]> {
  const proofs = await state.db
    .selectFrom("proofs")
    .select(["order_id", "contacts"])
    .where("conversation_id", "=", conversationId)
    .where("expires_at", ">", now())
    .orderBy("expires_at", "desc")
    .execute();
  // An import may since have given the number to somebody else's order, or corrected whose it is.
  const valid = proofs.filter(({ order_id, contacts }) => contacts === readOrderContacts(store, order_id));
  return valid.flatMap((proof) => readOrder(store, proof.order_id) ?? []);
}

/** Whoever signs in may not be the one who used this browser before, so only their own orders stay open. */
export async function closeOthersProofs(
  { state, store, now }: ProofDeps,
  conversationId: string,
  emailHash: string,
): Promise<void> {
  const open = state.db.selectFrom("proofs").where("conversation_id", "=", conversationId);
  for (const { order_id } of await open.select("order_id").execute()) {
    if (readOrderContacts(store, order_id).includes(emailHash)) continue;
    await state.db
      .updateTable("proofs")
      .set({ expires_at: now() })
      .where("conversation_id", "=", conversationId)
      .where("order_id", "=", order_id)
      .execute();
  }
}

/** An order's contact hashes, as a proof stores them. */
export function readOrderContacts(store: StoreReader, orderId: string): string {
  const rows = store.all<{ hash: string }>("SELECT hash FROM order_contacts WHERE order_id = ? ORDER BY hash", orderId);
  return rows.map(({ hash }) => hash).join(" ");
}

/** Stored parts may be shown again only through this: an order whose proof has expired goes back to being a form. */
export async function createProofFilter(deps: ProofDeps, conversationId: string): Promise<(parts: Part[]) => Part[]> {
  const proven = await readProvenOrders(deps, conversationId);
  const ever = await deps.state.db
    .selectFrom("proofs")
    .select("order_id")
    .where("conversation_id", "=", conversationId)
    .execute();
  const closed = ever.filter(({ order_id }) => !proven.some(({ id }) => id === order_id));
  const open = new Set(proven.map(({ number }) => orderId(number)));
  // Two sales channels may have one number, and a card does not say which it was of.
  for (const { order_id } of closed) open.delete(orderId(readOrder(deps.store, order_id)?.number ?? ""));
  const isClosed = (part: Part): boolean => part.type === "order" && !open.has(orderId(part.order.number));
  return (parts) => parts.map((part) => (isClosed(part) ? { type: "order_form" } : part));
}
