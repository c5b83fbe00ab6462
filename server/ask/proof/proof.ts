// An order opens only here, for a number and a contact that belong together. The model takes no part.

import { matchOrder, ordersOf, readOrder } from "../../../tools/orders/queries.ts";
import type { LoadedOrder } from "../../../tools/orders/records.ts";
import type { StoreReader } from "../../../tools/store.ts";
import { readOrderContacts } from "../../conversations/proofs.ts";
import { consume, type Limit, release } from "../../guards/counters.ts";
import { countRefusal } from "../../guards/refusals.ts";
import { MINUTE_MS } from "../../time.ts";
import type { TurnDeps } from "../context.ts";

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
  deps: TurnDeps,
  { visitor, conversationId }: Claimant,
  claim: Claim,
): Promise<LoadedOrder | "order_not_found" | "locked"> {
  const { db } = deps.state;
  // There is no limit by order number: that would let anyone lock out everyone.
  const limits: Limit[] = [
    { key: `proof:visitor:${visitor}`, max: 5, windowMs: 15 * MINUTE_MS },
    ...claim.contactHashes.map((hash) => ({ key: `proof:contact:${hash}`, max: 20, windowMs: 24 * 60 * MINUTE_MS })),
  ];
  // The attempt is counted before it is checked, so that guesses sent all at once cannot outrun the count.
  if (!(await takeAll(deps, limits))) {
    await countRefusal(deps, "lockout");
    return "locked";
  }
  const orderId = matchOrder(deps.store, claim.number, claim.contactHashes);
  const order = orderId && readOrder(deps.store, orderId);
  if (!orderId || !order) {
    await countRefusal(deps, "proof");
    return "order_not_found";
  }

  for (const limit of limits) await release(db, limit);
  await recordProofs(deps, conversationId, [orderId]);
  return order;
}

/** A signed identity needs no guessing, so no limit counts it. It opens the shopper's recent orders, and one that they name. */
export function ordersSignedFor(store: StoreReader, emailHash: string, number: string | undefined): LoadedOrder[] {
  const named = number ? matchOrder(store, number, [emailHash]) : null;
  const ids = new Set([...ordersOf(store, emailHash, RECENT_ORDERS), ...(named ? [named] : [])]);
  return [...ids].flatMap((id) => readOrder(store, id) ?? []);
}

export async function recordProofs(deps: TurnDeps, conversationId: string, orderIds: string[]): Promise<void> {
  if (orderIds.length === 0) return;
  const expires_at = deps.now() + PROOF_LIFETIME_MS;
  const rows = orderIds.map((id) => ({ order_id: id, contacts: readOrderContacts(deps.store, id), expires_at }));
  await deps.state.db
    .insertInto("proofs")
    .values(rows.map((row) => ({ conversation_id: conversationId, ...row })))
    .onConflict((conflict) =>
      conflict
        .columns(["conversation_id", "order_id"])
        .doUpdateSet(({ ref }) => ({ expires_at, contacts: ref("excluded.contacts") })),
    )
    .execute();
}

async function takeAll(deps: TurnDeps, limits: Limit[]): Promise<boolean> {
  const { db } = deps.state;
  for (const [index, limit] of limits.entries()) {
    if (await consume(db, limit, deps.now())) continue;
    for (const taken of limits.slice(0, index)) await release(db, taken);
    return false;
  }
  return true;
}
