// Every fixed word in the panel.

import type { Money } from "../../tools/money.ts";

const LOCALE = "en";

export function money({ amount, currency }: Money): string {
  const digits = amount.split(".")[1]?.length ?? 0;
  const options = {
    style: "currency",
    currency,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  } as const;
  // Intl takes the decimal as text, so no float is involved.
  return new Intl.NumberFormat(LOCALE, options).format(amount as `${number}`);
}

export function count(quantity: number): string {
  return quantity.toLocaleString(LOCALE);
}

/** A date with no time is the store's own, and must not slip a day in the shopper's time zone. */
export function day(date: string): string {
  return new Date(date).toLocaleDateString(LOCALE, {
    dateStyle: "medium",
    timeZone: date.includes("T") ? undefined : "UTC",
  });
}

function moment(time: string): string {
  return new Date(time).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
}

export const WORDS = {
  title: "Store assistant",
  disclosure: "AI assistant. It can’t change or refund orders.",
  greeting: "Hello. Ask about a product, an order or the store’s policies.",
  chips: ["Where is my order?", "What is your return policy?", "How long does shipping take?"],
  close: "Close",
  transcript: "Conversation",
  message: "Message",
  placeholder: "Type a question",
  send: "Send",
  waiting: "Looking…",
  writtenByAi: "Written by AI",
  retry: "Try again",
  failures: {
    unreachable: "The assistant can’t be reached right now.",
    rate_limited: "That’s a lot of messages at once. Give it a minute.",
    message_too_long: "That message is too long. Please send a shorter one.",
  },

  from: "From",
  each: "each",
  was: "Was",
  noPrice: "No price listed",
  minimum: (quantity: number): string => `Minimum ${count(quantity)}`,
  details: "Details",
  detailsOf: (title: string): string => `Details of ${title}`,
  fromTheListing: "From the store’s listing",
  stock: {
    in_stock: "In stock",
    sold_out: "Sold out",
    made_to_order: "Made to order",
    backorder: "On backorder",
    unknown: "Stock not listed",
    not_made: "Not listed for this product",
  },
  quantity: "Quantity",
  priceEach: "Each",
  leadTime: "Lead time",
  estimate: "Estimate",
  belowMinimum: (asked: number, minimum: number): string =>
    `The minimum is ${count(minimum)}, so this is priced at ${count(minimum)} and not ${count(asked)}.`,
  per: {
    order: (): string => "",
    color: (colors: number): string => `, ${colors} ${colors === 1 ? "color" : "colors"}`,
    piece: (pieces: number): string => ` × ${count(pieces)}`,
  },
  leavesOut: (charges: string[]): string => `Not included: ${[...charges, "shipping"].join(", ")} and tax.`,

  quoted: "Quoted from the store",
  closest: "Closest passage, quoted from the store",

  order: (number: string): string => `Order ${number}`,
  statuses: {
    pending: "Pending",
    processing: "Being prepared",
    on_hold: "On hold",
    partly_shipped: "Partly shipped",
    shipped: "Shipped",
    delivered: "Delivered",
    completed: "Completed",
    cancelled: "Cancelled",
    refunded: "Refunded",
    other: "In the store’s records",
  },
  placed: "Placed",
  shipped: "Shipped",
  delivered: "Delivered",
  tracking: "Tracking",
  asOf: (time: string): string => `As of ${moment(time)}`,
  ordersLoaded: (time: string): string => `Orders were last updated ${moment(time)}.`,
  formTitle: "Find your order",
  formClosed: "An order is shown only after its number and email or phone are given.",
  orderNumber: "Order number",
  contact: "Email or phone used at checkout",
  showOrder: "Show order",

  person: "Talk to a person",
  reachAPerson: "Reach a person at the store",
  noContact: "For help from a person, use the contact details on this site.",
  contactPage: "Contact page",
};
