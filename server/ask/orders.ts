// The part of a turn that concerns the proof: it runs before the model, and whatever the model does.

import { toOrderCard } from "../../tools/orders/lookup-order.ts";
import { matchOrder, ordersLoadedAt } from "../../tools/orders/queries.ts";
import { hasNumber, orderKey } from "../../tools/orders/records.ts";
import type { Part } from "../../tools/parts.ts";
import { notice } from "../../tools/parts.ts";
import { readProvenOrders } from "../conversations/proofs.ts";
import type { Waiting } from "./memory.ts";
import { type Claim, ordersSignedFor, PROOF_LIFETIME_MS, prove, recordProofs } from "./proof.ts";
import { hasRoute } from "./router.ts";
import type { Turn } from "./turn.ts";

/** Tries the proof if this turn completes one, and hands the tools the orders that are open. */
export async function openOrders(turn: Turn, pieces: Partial<Claim>): Promise<Part[]> {
  const { deps, memory } = turn;
  if (deps.config().verbs.lookup_order === 0) return [];
  const number = pieces.number ?? memory.waiting?.number;
  const contactHashes = pieces.contactHashes ?? memory.waiting?.contactHashes;
  // Asking again about the same order must not spend another try on the contact that has just failed.
  const hasNewPiece = pieces.contactHashes !== undefined || number !== memory.waiting?.number;
  const parts = hasNewPiece && number && contactHashes ? await attempt(turn, { number, contactHashes }) : [];

  const signed = turn.emailHash ? ordersSignedFor(deps.store, turn.emailHash, number) : [];
  const proven = await readProvenOrders(deps, turn.conversationId);
  const open = new Map([...signed, ...proven].map((order) => [order.number, order]));
  // Asking about one order must not be answered with another that happens to be open.
  const asked = pieces.number && orderKey(pieces.number) ? pieces.number : undefined;
  turn.context.provenOrders = [...open.values()].filter((order) => !asked || hasNumber(order, asked));
  turn.context.isSignedIn = turn.emailHash !== undefined;
  const hasNone = turn.context.isSignedIn && open.size === 0 && !asked && hasRoute(turn.reading.clauses, "order");
  return hasNone && parts.length === 0 ? [notice("no_orders"), { type: "order_form" }] : parts;
}

/** The orders that a signed-in shopper was shown stay open as any proven one does, for the transcript and a case. */
export function keepShownOrders({ deps, emailHash, conversationId, reply }: Turn): Promise<void> {
  if (!emailHash) return Promise.resolve();
  const shown = reply.ofType("order").map(({ order }) => order.number);
  const own = shown.flatMap((number) => matchOrder(deps.store, number, [emailHash]) ?? []);
  return recordProofs(deps, conversationId, [...new Set(own)]);
}

async function attempt(turn: Turn, claim: Claim): Promise<Part[]> {
  const result = await prove(turn.deps, turn, claim);
  if (result === "locked") return [notice("locked"), { type: "handoff" }];
  if (result === "order_not_found") {
    return [{ ...notice("order_not_found"), asOf: ordersLoadedAt(turn.deps.store) }, { type: "handoff" }];
  }
  const card: Part = { type: "order", order: toOrderCard(result) };
  return turn.memory.waiting?.needsPerson ? [card, { type: "handoff" }] : [card];
}

/** The proof that is still open after this turn, if any. */
export function waitingAfter(turn: Turn, pieces: Partial<Claim>): Waiting | undefined {
  const { reply, reading, memory } = turn;
  const hasFailed = reply.ofType("notice").some(({ code }) => code === "order_not_found");
  const hasMovedOn = reply.ofType("order").length > 0 || reply.cards.length > 0;
  if (!hasFailed && reply.ofType("order_form").length === 0) return hasMovedOn ? undefined : memory.waiting;
  return {
    number: turn.orderNumber,
    contactHashes: pieces.contactHashes ?? memory.waiting?.contactHashes,
    needsPerson: memory.waiting?.needsPerson || hasRoute(reading.clauses, "policy", "action"),
    expiresAt: turn.deps.now() + PROOF_LIFETIME_MS,
  };
}
