import { z } from "zod";
import type { OrderCard } from "../parts.ts";
import { webAddress } from "../store.ts";
import type { ToolResult } from "../tool.ts";
import { defineTool } from "../tool.ts";
import type { LoadedOrder } from "./records.ts";
import { hasNumber } from "./records.ts";

const RECENT_ORDERS = 3;
const ITEMS_IN_VIEW = 20;
const NOTE = 'The shopper now sees this with its dates and tracking. Say no more of it than "Here is your order."';

export const lookupOrder = defineTool({
  name: "lookup_order",
  description:
    "Use for any question about an order that the shopper has already placed. Shows the order's card (status, " +
    "items, tracking) if they have proved that it is theirs. Otherwise it shows a form that asks for the proof, " +
    "which ends your turn. Never ask for an order number, email or phone yourself.",
  input: z.object({
    number: z.string().max(40).optional().describe("The order number, only if the shopper gave one."),
  }),
  run({ number }, { provenOrders, isSignedIn }): ToolResult {
    // Only proven orders are in reach, so a stranger's number and an unknown one look alike.
    const matching = provenOrders.filter((proven) => !number || hasNumber(proven, number));
    const orders = matching.slice(0, isSignedIn && !number ? RECENT_ORDERS : 1);
    if (orders.length === 0) return { view: { needs: "proof" }, parts: [{ type: "order_form" }] };
    return {
      view: { orders: orders.map(viewOf), note: NOTE },
      parts: orders.map((order) => ({ type: "order", order: toOrderCard(order) })),
    };
  },
});

function viewOf({ number, status, items }: LoadedOrder): object {
  return { number, status, items: items.slice(0, ITEMS_IN_VIEW) };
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
