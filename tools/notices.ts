// Every fixed sentence that the server can say to a shopper. The words are in server/languages/.

import type { PartOf } from "./parts.ts";

export const NOTICE_CODES = [
  "help",
  "about",
  "closing",
  "no_products",
  "no_others",
  "not_listed",
  "not_covered",
  "cannot_change",
  "order_not_found",
  "locked",
  "switched_off",
  "failed",
  "no_orders",
  "case_opened",
] as const;
export type NoticeCode = (typeof NOTICE_CODES)[number];

/** The reply fills in `text`, in the shopper's language. */
export function notice(code: NoticeCode): PartOf<"notice"> {
  return { type: "notice", code, text: "" };
}
