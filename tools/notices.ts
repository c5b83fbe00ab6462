// Every fixed sentence that the server says to a shopper.

import type { PartOf } from "./parts.ts";

const NOTICES = {
  help: "I can find products, check on an order, or show you what the store’s policies say.",
  about: "I’m an AI assistant, not a person. I answer from this store’s catalog, orders and policy pages.",
  closing: "Thanks for stopping by. Ask if you need anything else.",
  no_products: "I couldn’t find a product that matches. Try other words, or ask the store.",
  not_listed: "The store’s listing doesn’t say, so I can’t tell you either way.",
  not_covered: "I couldn’t find that in the store’s policy pages.",
  cannot_change:
    "This chat can’t refund, cancel or change anything, so your order stands as it is. " +
    "A person at the store can look into it.",
  order_not_found:
    "I couldn’t match those details to an order. Check the number, and use the email or phone that you gave at " +
    "checkout. A very recent order may not be here yet.",
  locked: "That’s too many tries, so order lookup is paused for now. A person at the store can look it up for you.",
  switched_off: "I can’t help with that here, but a person at the store can.",
  failed: "Something went wrong on our side. Please try again in a moment.",
} as const;

export type NoticeCode = keyof typeof NOTICES;
export const NOTICE_CODES = Object.keys(NOTICES) as NoticeCode[];

export function notice(code: NoticeCode): PartOf<"notice"> {
  return { type: "notice", code, text: NOTICES[code] };
}
