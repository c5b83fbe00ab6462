// What Shopify's two statuses mean together. Its CSV, REST and GraphQL spell them alike but for case and spaces.

import type { OrderStatus } from "../../../tools/orders/records.ts";

const BY_FULFILLMENT = new Map<string, OrderStatus>([
  ["fulfilled", "shipped"],
  ["partial", "partly_shipped"],
  ["partially_fulfilled", "partly_shipped"],
  ["on_hold", "on_hold"],
  ["restocked", "cancelled"],
  ["fulfillment_not_required", "completed"],
]);
const NOT_YET_SENT = /^(?:|unfulfilled|pending|open|in_progress|scheduled|pending_fulfillment)$/;

export function shopifyStatus(order: { isCancelled: boolean; payment: string; fulfillment: string }): OrderStatus {
  const payment = statusWord(order.payment);
  const fulfillment = statusWord(order.fulfillment);
  // A cancelled order can still read "paid" and "fulfilled".
  if (order.isCancelled) return "cancelled";
  if (payment === "refunded") return "refunded";
  if (!NOT_YET_SENT.test(fulfillment)) return BY_FULFILLMENT.get(fulfillment) ?? "other";
  return /^(?:pending|unpaid|voided|expired)$/.test(payment) ? "pending" : "processing";
}

export function isPaid(payment: string): boolean | null {
  return payment ? /^(?:paid|refunded|partially_refunded)$/.test(statusWord(payment)) : null;
}

function statusWord(word: string): string {
  return word.toLowerCase().replace(/[\s-]+/g, "_");
}
