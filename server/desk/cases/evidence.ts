// What a case keeps of its conversation, copied by code from the records. None of it is the model's.

import { type LoadedOrder, orderId } from "../../../tools/orders/records.ts";
import type { Part, PartOf } from "../../../tools/parts.ts";
import { readTurns } from "../../ask/conversations.ts";
import { readProvenOrders } from "../../ask/proof.ts";
import type { Shop } from "../../shop/open.ts";
import type { StateDb } from "../../state/open.ts";

const TURNS_READ = 200;
const MOST_ASKED = 30;
const MOST_QUOTES = 5;
const MOST_PRODUCTS = 8;
const MOST_ORDERS = 3;

export interface Evidence {
  /** The shopper's messages in the chat, masked, oldest first. */
  asked: string[];
  /** The policy that they were shown, as it then read. */
  quotes: PartOf<"quote">[];
  products: { title: string; url: string | null }[];
}

export interface Gathered {
  evidence: Evidence;
  orders: LoadedOrder[];
  /** The shopper asked for a refund, a cancellation or a change, and was told that the chat makes none. */
  isUrgent: boolean;
}

export async function gatherEvidence(shop: Shop, conversationId: string): Promise<Gathered> {
  const turns = await readTurns(shop, conversationId, TURNS_READ);
  const parts = turns.flatMap((turn) => turn.parts);
  const quotes = parts.filter((part) => part.type === "quote");
  const cards = parts.flatMap((part) => (part.type === "products" ? part.products : []));
  return {
    evidence: {
      asked: turns.flatMap(({ message }) => message || []).slice(-MOST_ASKED),
      quotes: latestDistinct(quotes, MOST_QUOTES),
      products: latestDistinct(cards, MOST_PRODUCTS).map(({ title, url }) => ({ title, url })),
    },
    orders: ordersInQuestion(await readProvenOrders(shop, conversationId), parts),
    isUrgent: parts.some((part) => part.type === "notice" && part.code === "cannot_change"),
  };
}

function latestDistinct<Item extends { id: string }>(items: Item[], most: number): Item[] {
  return [...new Map(items.map((item) => [item.id, item])).values()].slice(-most);
}

/** Signing in proves many orders at once. The case is about those that were shown, or else the newest. */
function ordersInQuestion(proven: LoadedOrder[], parts: Part[]): LoadedOrder[] {
  const shownIds = new Set(parts.flatMap((part) => (part.type === "order" ? orderId(part.order.number) : [])));
  const shown = proven.filter(({ number }) => shownIds.has(orderId(number)));
  if (shown.length > 0) return shown;
  return proven.toSorted((a, b) => (b.placedAt ?? "").localeCompare(a.placedAt ?? "")).slice(0, MOST_ORDERS);
}

/** An order stays on its case when the proof expires. */
export async function keepOrders(db: StateDb, reference: string, orders: LoadedOrder[]): Promise<void> {
  for (const order of orders) {
    await db
      .insertInto("case_orders")
      .values({ case_reference: reference, order_id: orderId(order.number), record: JSON.stringify(order) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
