/** Why a refund was not approved, or not sent, in the founder's words. */
export const REFUND_REFUSALS = {
  switched_off: "Refund approvals are switched off: propose_refund is at level 0.",
  no_webhook: "Refund approvals are off until refunds.webhook is set in floorwalker.yaml.",
  no_secret:
    "Refund approvals are off until FLOORWALKER_REFUND_SECRET is set to at least 24 random bytes in base64, " +
    "such as `openssl rand -base64 32` prints.",
  not_on_case: "A refund needs an open case on which the shopper proved this order.",
  not_approved: "No approval matches this refund.",
  used: "This form has already approved another amount. Look at the case again.",
  lapsed: "The receiver did not confirm it within three days of the approval.",
  no_order: "The order is not in this server's records.",
  order_changed: "The order or its refunds changed after you saw it. Look at it again.",
  other_currency: "The order, the amount and store.currency must all be in one currency.",
  bad_amount: "Write an amount above zero in digits, with no separators and no more decimals than the currency has.",
  payment_unknown: "The records do not show that this order was paid, or how much.",
  over_paid: "That is more than is still paid on this order.",
  over_ceiling: "That would take this order's refunds past the ceiling (refunds.ceiling).",
  over_day_cap: "That would take the day's refunds past their cap (refunds.day).",
  declined: "The receiver declined to pay it.",
  withdrawn: "You withdrew it.",
  found_unpaid: "You found that it was not paid.",
};

export type RefundRefusal = keyof typeof REFUND_REFUSALS;
