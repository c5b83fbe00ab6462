import { z } from "zod";
import { defineTool, type ToolResult } from "../tool.ts";
import { toOrderCard } from "./card.ts";
import { hasNumber, type LoadedOrder } from "./records.ts";

const ITEMS_IN_VIEW = 20;

export const lookupOrder = defineTool({
  name: "lookup_order",
  description:
    "Use for any question about an order that the shopper has already placed. Shows the order's card (status, " +
    "items, tracking) if they have proved that it is theirs. Otherwise it shows a form that asks for the proof, " +
    "which ends your turn. Never ask for an order number, email or phone yourself.",
  input: z.object({
    number: z.string().max(40).optional().describe("The order number, only if the shopper gave one."),
  }),
  run({ number }, { provenOrders }): ToolResult {
    // Only proven orders are in reach, so a stranger's number and an unknown one look alike.
    const order = provenOrders.find((proven) => !number || hasNumber(proven, number));
    if (order) return { view: viewOf(order), parts: [{ type: "order", order: toOrderCard(order) }] };
    return { view: { needs: "proof" }, parts: [{ type: "order_form" }] };
  },
});

function viewOf({ number, status, items }: LoadedOrder): object {
  return {
    order: { number, status, items: items.slice(0, ITEMS_IN_VIEW) },
    note: 'The shopper now sees this order with its dates and tracking. Say no more of it than "Here is your order."',
  };
}
