// An order as the store database holds it: no name, address, email, phone or payment detail.

import type { Platform } from "../catalog/records.ts";

export const ORDER_STATUSES = [
  "pending",
  "processing",
  "on_hold",
  "partly_shipped",
  "shipped",
  "delivered",
  "completed",
  "cancelled",
  "refunded",
  "other",
] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

export interface Order {
  /** As the store writes it, such as "#1001". */
  number: string;
  /** The order's id in the store's own admin. */
  platformId: string | null;
  platform?: Platform;
  status: OrderStatus;
  /** The store's own word for the status, where ours says less. */
  statusText: string | null;
  /** ISO 8601: an instant, or a date alone when the source names no time zone. */
  placedAt: string | null;
  /** When the store last changed it, if the source says. */
  updatedAt?: string;
  shippedAt: string | null;
  deliveredAt: string | null;
  items: { title: string; quantity: number }[];
  shipments: { carrier: string | null; number: string | null; url: string | null }[];
  currency: string | null;
  totalE4: number | null;
  refundedE4: number | null;
  paid: boolean | null;
  /** The numbers of the store's own orders to its suppliers. No shopper sees them. */
  purchaseOrders?: string[];
  /** The marks on the lines that a chat's cart link added. */
  chatMarks?: string[];
}

/** The line property that carries a chat's mark through Shopify's checkout, which hides a name that starts with "_". */
export const MARK_PROPERTY = "_floorwalker";

export interface LoadedOrder extends Order {
  /** Its number as `orderId` spells it, with a suffix if another sales channel's order had that first. */
  id: string;
  /** When its status was true: the time of its file, or of the last sync that found it unchanged. */
  asOf: string;
}

/** One spelling for "#1001", "1001" and "Order no. 1001". It keeps "1001-1" apart from "10011". */
export function orderId(number: string): string {
  return number
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^\s*(?:order(?![a-z]))?[\s:#]*(?:(?:number|no)(?![a-z\d]))?[\s.:#]*/, "")
    .trim();
}

/** For finding an order, since shoppers drop the punctuation. */
export function orderKey(number: string): string {
  return orderId(number).replace(/[^\p{L}\p{N}]/gu, "");
}

/** The keys that a shopper may know an order by: "#glow3424" is often quoted as "3424". */
export function orderKeys(number: string): string[] {
  const key = orderKey(number);
  const digits = /^\p{L}*(\d+)\p{L}*$/u.exec(key)?.[1];
  return digits && digits !== key ? [key, digits] : [key];
}

export function hasNumber(order: Order, number: string): boolean {
  return orderKeys(order.number).some((key) => typedKeys(number).includes(key));
}

/** The keys that a typed number may stand for. The "no" of "NO-1001" may be the word "number", or the store's prefix. */
export function typedKeys(number: string): string[] {
  const key = orderKey(number);
  const whole = number
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
  return [...new Set([key, whole, key.replace(/^no(?=\d)/, "")])];
}

/** "SE-1003" and "se 2210" have one shape: their letters, and the length of each run of digits. */
export function toShape(key: string): string {
  return key.replace(/\d/g, "0");
}
