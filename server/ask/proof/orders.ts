// The part of a turn that concerns the proof: it runs before either planner, and whatever they do.

import { toOrderCard } from "../../../tools/orders/lookup-order.ts";
import { matchOrder, ordersLoadedAt } from "../../../tools/orders/queries.ts";
import { hasNumber, orderKey } from "../../../tools/orders/records.ts";
import type { Part } from "../../../tools/parts.ts";
import { readProvenOrders } from "../../conversations/proofs.ts";
import type { Turn } from "../context.ts";
import { createFixedLines } from "../fixed-lines.ts";
import type { Waiting } from "../memory.ts";
import { type Claim, PROOF_LIFETIME_MS, prove, readSignedOrders, recordProofs } from "./proof.ts";

/** Tries the proof if this turn completes one, and hands the tools the orders that are open. */
export async function openOrders(turn: Turn): Promise<Part[]> {
  const { deps, memory, pieces } = turn;
  if (deps.config().verbs.lookup_order === 0) return [];
  const number = pieces.number ?? memory.waiting?.number;
  const contactHashes = pieces.contactHashes ?? memory.waiting?.contactHashes;
  // Asking again about the same order must not spend another try on the contact that has just failed.
  const hasNewPiece = pieces.contactHashes !== undefined || number !== memory.waiting?.number;
  const parts = hasNewPiece && number && contactHashes ? await tryProof(turn, { number, contactHashes }) : [];

  const signed = turn.emailHash ? readSignedOrders(deps.store, turn.emailHash, number) : [];
  const proven = await readProvenOrders(deps, turn.conversationId);
  const open = new Map([...signed, ...proven].map((order) => [order.id, order]));
  // Asking about one order must not be answered with another that happens to be open.
  const asked = pieces.number && orderKey(pieces.number) ? pieces.number : undefined;
  turn.context.provenOrders = [...open.values()].filter((order) => !asked || hasNumber(order, asked));
  turn.context.isSignedIn = turn.emailHash !== undefined;
  return parts;
}

async function tryProof(turn: Turn, claim: Claim): Promise<Part[]> {
  const fixed = createFixedLines(turn, turn.language);
  const result = await prove(turn.deps, turn, claim);
  if (result === "locked") return [fixed.notice("locked"), fixed.handoff()];
  if (result === "order_not_found") {
    return [{ ...fixed.notice("order_not_found"), asOf: ordersLoadedAt(turn.deps.store) }, fixed.handoff()];
  }
  return [{ type: "order", order: toOrderCard(result) }];
}

/** The orders that a signed-in shopper was shown stay open as any proven one does, for the transcript and a case. */
export function keepShownOrders({ deps, emailHash, conversationId }: Turn, parts: Part[]): Promise<void> {
  if (!emailHash) return Promise.resolve();
  const shown = parts.flatMap((part) => (part.type === "order" ? part.order.number : []));
  const own = shown.flatMap((number) => matchOrder(deps.store, number, [emailHash]) ?? []);
  return recordProofs(deps, conversationId, [...new Set(own)]);
}

/** The proof that is still open after this turn, if any. */
export function stillWaiting({ deps, memory, pieces, orderNumber }: Turn, parts: Part[]): Waiting | undefined {
  const kinds = parts.map((part) => (part.type === "notice" ? part.code : part.type));
  if (!kinds.includes("order_not_found") && !kinds.includes("order_form")) {
    return kinds.includes("order") || kinds.includes("products") ? undefined : memory.waiting;
  }
  return {
    number: orderNumber,
    contactHashes: pieces.contactHashes ?? memory.waiting?.contactHashes,
    needsPerson: memory.waiting?.needsPerson || kinds.includes("quote") || kinds.includes("cannot_change"),
    expiresAt: deps.now() + PROOF_LIFETIME_MS,
  };
}
