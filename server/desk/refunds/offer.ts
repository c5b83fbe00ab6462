// What the refund form shows. It decides nothing: sign.ts does.

import { type Money, toMoney } from "../../../tools/money.ts";
import type { Desk } from "../desk.ts";
import { smallestUnitE4 } from "./amount.ts";
import { REFUND_REFUSALS, type RefundRefusal } from "./refusals.ts";
import { limitsCurrency, refundsOffReason } from "./sign.ts";
import { nextPosition, readBalance } from "./standing.ts";

export type RefundOffer =
  | { isOpen: false; code: RefundRefusal; message: string }
  | {
      isOpen: true;
      /** These three go back with the amount. */
      orderId: string;
      seen: string;
      currency: string;
      /** The least of the three below. */
      most: Money;
      stillPaid: Money;
      ceilingLeft: Money;
      dayLeft: Money;
    };

const NOTHING_LEFT = {
  over_paid: "Nothing is still paid on this order.",
  over_ceiling: "This order's refunds have reached the ceiling (refunds.ceiling).",
  over_day_cap: "Today's refunds have reached their cap (refunds.day).",
};

export async function readRefundOffer(desk: Desk, orderId: string): Promise<RefundOffer> {
  const { shop } = desk;
  const closed = (code: RefundRefusal, message = REFUND_REFUSALS[code]): RefundOffer => ({
    isOpen: false,
    code,
    message,
  });
  const off = refundsOffReason(desk);
  if (off) return closed(off);
  const standing = await readBalance(shop, shop.state.db, await nextPosition(shop, shop.state.db, orderId));
  if (!standing) return closed("no_order");
  const { currency, stillPaidE4, ceilingLeftE4, dayLeftE4 } = standing;
  if (stillPaidE4 === null) return closed("payment_unknown");
  if (currency !== limitsCurrency(shop)) {
    const orders = currency ? `This order is in ${currency}` : "The records give this order no currency";
    return closed("other_currency", `${orders}, and the limits are in ${limitsCurrency(shop)} (store.currency).`);
  }

  const coin = smallestUnitE4(currency);
  if (stillPaidE4 < coin) return closed("over_paid", NOTHING_LEFT.over_paid);
  if (ceilingLeftE4 < coin) return closed("over_ceiling", NOTHING_LEFT.over_ceiling);
  if (dayLeftE4 < coin) return closed("over_day_cap", NOTHING_LEFT.over_day_cap);
  const inCoins = (amountE4: number): Money => toMoney(amountE4 - (amountE4 % coin), currency);
  return {
    isOpen: true,
    orderId,
    seen: standing.fingerprint,
    currency,
    most: inCoins(Math.min(stillPaidE4, ceilingLeftE4, dayLeftE4)),
    stillPaid: inCoins(stillPaidE4),
    ceilingLeft: inCoins(ceilingLeftE4),
    dayLeft: inCoins(dayLeftE4),
  };
}
