// What a case keeps of its conversation, copied by code from the records. None of it is the model's.

import { hasNumber, type LoadedOrder } from "../../../tools/orders/records.ts";
import type { PartOf } from "../../../tools/parts.ts";
import { readSignedOrders } from "../../ask/proof/proof.ts";
import { emailHashes } from "../../config/secret.ts";
import { scan } from "../../conversations/masking.ts";
import { readProvenOrders } from "../../conversations/proofs.ts";
import { readTurns } from "../../conversations/turns.ts";
import type { StateDb } from "../../db/state.ts";
import { DAY_MS } from "../../time.ts";
import type { Desk } from "../desk.ts";

const MAX_TURNS = 200;
const MAX_MESSAGES = 30;
const MAX_QUOTES = 5;
const MAX_PRODUCTS = 8;
const MAX_ORDERS = 3;

export interface Evidence {
  /** The shopper's messages in the chat, masked, oldest first. */
  asked: string[];
  /** The policy that they were shown, as it then read. */
  quotes: PartOf<"quote">[];
  products: { title: string; url: string | null }[];
}

export interface GatheredEvidence {
  evidence: Evidence;
  orders: LoadedOrder[];
  /** The shopper asked for a refund, a cancellation or a change, and was told that the chat makes none. */
  isUrgent: boolean;
}

interface CaseAuthor {
  conversationId: string;
  /** Where replies go. */
  email: string;
}

export async function gatherEvidence(desk: Desk, author: CaseAuthor, message: string): Promise<GatheredEvidence> {
  const turns = await readTurns(desk.state.db, author.conversationId, MAX_TURNS);
  const asked = turns.flatMap((turn) => turn.message || []).slice(-MAX_MESSAGES);
  const proven = await readProvenOrders(desk, author.conversationId);
  const parts = turns.flatMap((turn) => turn.parts);
  const quotes = parts.filter((part) => part.type === "quote");
  const cards = parts.flatMap((part) => (part.type === "products" ? part.products : []));
  return {
    evidence: {
      asked,
      quotes: latestDistinct(quotes, MAX_QUOTES),
      products: latestDistinct(cards, MAX_PRODUCTS).map(({ title, url }) => ({ title, url })),
    },
    orders: proven.length > 0 ? proven : await findSignedInOrders(desk, author, [...asked, message]),
    isUrgent: parts.some((part) => part.type === "notice" && part.code === "cannot_change"),
  };
}

function latestDistinct<Item extends { id: string }>(items: Item[], max: number): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()].slice(-max);
}

/**
 * A signed-in shopper who asks for a refund has been shown no order. Their case gets the one that they last named, or
 * else their latest, but only if the reply goes to them: somebody else may be at that browser by now.
 */
async function findSignedInOrders(desk: Desk, author: CaseAuthor, said: string[]): Promise<LoadedOrder[]> {
  const [person = ""] = emailHashes(author.email, desk.hash);
  const theirs = desk.state.db.selectFrom("conversations").select("id").where("identity", "=", person);
  if (!(await theirs.where("id", "=", author.conversationId).executeTakeFirst())) return [];
  const number = said.map((text) => scan(text).orderNumber).findLast(Boolean);
  const orders = readSignedOrders(desk.store, person, number);
  const named = orders.filter((order) => number && hasNumber(order, number));
  return named.length > 0 ? named : orders.slice(0, MAX_ORDERS);
}

/**
 * After a move to another platform, or from the demo, the number that was proved can be somebody else's order. So it can
 * on another instance, where two sales channels share the number.
 */
export function isAnotherOrder(proved: LoadedOrder, now: LoadedOrder): boolean {
  if (proved.platformId && now.platformId) return proved.platformId !== now.platformId;
  // Two exports of one order may date it by different clocks.
  if (proved.placedAt && now.placedAt)
    return Math.abs(Date.parse(proved.placedAt) - Date.parse(now.placedAt)) > 2 * DAY_MS;
  const sharesAnItem = proved.items.some(({ title }) => now.items.some((item) => item.title === title));
  return proved.items.length > 0 && now.items.length > 0 && !sharesAnItem;
}

/** An order stays on its case when the proof expires. */
export async function saveCaseOrders(db: StateDb, reference: string, orders: LoadedOrder[]): Promise<void> {
  for (const order of orders) {
    await db
      .insertInto("case_orders")
      .values({ case_reference: reference, order_id: order.id, record: JSON.stringify(order) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
