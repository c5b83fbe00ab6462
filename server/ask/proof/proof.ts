// An order opens only here, for a number and a contact that belong together. The model takes no part.

import { listOrderIds, matchOrder, readOrder } from "../../../tools/orders/queries.ts";
import { type LoadedOrder, typedKeys } from "../../../tools/orders/records.ts";
import type { StoreReader } from "../../../tools/store.ts";
import { readOrderContacts } from "../../conversations/proofs.ts";
import { consume, consumeAll, type Limit, release, type Visitor, visitorLimits } from "../../guards/counters.ts";
import { countRefusal } from "../../guards/refusals.ts";
import { DAY_MS, MINUTE_MS } from "../../time.ts";
import type { TurnDeps } from "../context.ts";

const RECENT_ORDERS = 10;
export const PROOF_LIFETIME_MS = 30 * MINUTE_MS;

export interface Claim {
  number: string;
  /** The hashes of one email or one phone. */
  contactHashes: string[];
}

export interface Claimant {
  visitor: Visitor;
  conversationId: string;
}

/** A wrong contact and an unknown number are the same `order_not_found`. */
export async function prove(
  deps: TurnDeps,
  { visitor, conversationId }: Claimant,
  claim: Claim,
): Promise<LoadedOrder | "order_not_found" | "locked"> {
  const { db } = deps.state;
  const cleanRecord = { key: `proof:failed:${visitor.id}`, max: 1, windowMs: DAY_MS };
  const isFirstTry = await consume(db, cleanRecord, deps.now());
  const limits = listLimits(deps, visitor, claim, isFirstTry);
  // The attempt is counted before it is checked, so that guesses sent all at once cannot outrun the count.
  if (!(await consumeAll(db, limits, deps.now()))) {
    if (isFirstTry) await release(db, [cleanRecord]);
    await countRefusal(deps, "lockout");
    return "locked";
  }
  const orderId = matchOrder(deps.store, claim.number, claim.contactHashes);
  const order = orderId && readOrder(deps.store, orderId);
  if (!orderId || !order) {
    await countRefusal(deps, "proof");
    return "order_not_found";
  }

  await release(db, isFirstTry ? [cleanRecord, ...limits] : limits);
  await recordProofs(deps, conversationId, [orderId]);
  return order;
}

/**
 * Failures at one contact or one order are limited whoever they come from. So that a stranger cannot use that to lock
 * out the owner, half of each limit is kept for visitors who have not failed in the last day.
 */
function listLimits({ hash }: TurnDeps, visitor: Visitor, claim: Claim, isFirstTry: boolean): Limit[] {
  const share = isFirstTry ? 1 : 0.5;
  const byContact = { max: 20 * share, windowMs: DAY_MS };
  // Anyone can guess an order's number, so its lock is short, and looser where an address cannot be made up.
  const byOrder = { max: (visitor.peer ? 20 : 100) * share, windowMs: 60 * MINUTE_MS };
  return [
    ...visitorLimits(visitor, { key: "proof:visitor", max: 5, windowMs: 15 * MINUTE_MS }),
    ...claim.contactHashes.map((contact) => ({ key: `proof:contact:${contact}`, ...byContact })),
    ...typedKeys(claim.number).map((key) => ({ key: `proof:order:${hash("visitor", key)}`, ...byOrder })),
  ];
}

/** A signed identity needs no guessing, so no limit counts it. It opens the shopper's recent orders, and one that they name. */
export function readSignedOrders(store: StoreReader, emailHash: string, number: string | undefined): LoadedOrder[] {
  const named = number ? matchOrder(store, number, [emailHash]) : null;
  const ids = new Set([...listOrderIds(store, emailHash, RECENT_ORDERS), ...(named ? [named] : [])]);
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
