import { z } from "zod";
import type { OrderCard } from "../parts.ts";
import { webAddress } from "../store.ts";
import type { ToolResult } from "../tool.ts";
import { defineTool } from "../tool.ts";
import type { LoadedOrder } from "./records.ts";
import { hasNumber } from "./records.ts";

const RECENT_ORDERS = 3;
const ITEMS_IN_VIEW = 20;

export const lookupOrder = defineTool({
  name: "lookup_order",
  description: "Shows an order that the shopper has proved is theirs, or else the form that asks for the proof.",
  input: z.object({ number: z.string().max(40).optional() }),
  run({ number }, { provenOrders, isSignedIn }): ToolResult {
    // Only proven orders are in reach, so a stranger's number and an unknown one look alike.
    const matching = provenOrders.filter((proven) => !number || hasNumber(proven, number));
    const orders = matching.slice(0, isSignedIn && !number ? RECENT_ORDERS : 1);
    if (orders.length === 0) return { view: { needs: "proof" }, answer: { ask: "order" } };
    return { view: { orders: orders.map(viewOrder) }, answer: { orders: orders.map((order) => order.number) } };
  },
});

/** Without its tracking numbers, which the card has and the model does not need. */
export function viewOrder(order: LoadedOrder): object {
  const { shipments, items, ...card } = toOrderCard(order);
  const listed = items.slice(0, ITEMS_IN_VIEW).map(({ title, quantity }) => `${quantity} x ${title}`);
  return { ...card, items: listed, hasTracking: shipments.length > 0 };
}

export function toOrderCard(order: LoadedOrder): OrderCard {
  return {
    number: order.number,
    status: order.status,
    statusText: order.statusText ?? undefined,
    placedAt: order.placedAt,
    shippedAt: order.shippedAt ?? undefined,
    deliveredAt: order.deliveredAt ?? undefined,
    items: order.items,
    shipments: order.shipments.map((shipment) => ({ ...shipment, url: webAddress(shipment.url, null) })),
    asOf: order.asOf,
  };
}
