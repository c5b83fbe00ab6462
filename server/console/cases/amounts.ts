// The amount of a refund, as the founder types it.

import { parseE4, toMoney } from "../../../tools/money.ts";
import type { RefundOffer } from "../../desk/refunds/approve.ts";
import { parseAmountE4 } from "../../desk/refunds/balance.ts";
import { formatAmountE4, formatMoney } from "../../format.ts";

export type OpenOffer = Extract<RefundOffer, { isOpen: true }>;

export interface Review {
  /** As the desk reads it. */
  amount?: string;
  text?: string;
  problem?: string;
}

/** This only spares the founder a button that would be refused. The checks that count are where the desk signs. */
export function reviewAmount(typed: string, { currency, most }: OpenOffer): Review {
  const amount = toPlainAmount(typed, currency);
  const amountE4 = parseAmountE4(amount, currency);
  if (!amountE4)
    return { problem: `Write an amount in ${currency} above zero, such as ${toMoney(420_000, currency).amount}.` };
  const isOver = amountE4 > (parseE4(most.amount) ?? 0);
  if (isOver) return { problem: `The most that can be refunded here is ${formatMoney(most)}. Nothing was approved.` };
  return { amount, text: formatAmountE4(amountE4, currency) };
}

/** Takes off this currency's sign or code, and the separators that can mean only one thing. Anything else is left in. */
function toPlainAmount(typed: string, currency: string): string {
  const signs = (["code", "symbol", "narrowSymbol"] as const).flatMap((currencyDisplay) => {
    const parts = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).formatToParts(0);
    return parts.filter(({ type }) => type === "currency").map(({ value }) => value.toUpperCase());
  });
  let amount = typed.normalize("NFKC").toUpperCase().trim();
  for (const sign of signs) {
    if (amount.startsWith(sign)) amount = amount.slice(sign.length).trim();
    else if (amount.endsWith(sign)) amount = amount.slice(0, -sign.length).trim();
  }
  if (/^\d{1,3}(?:,\d{3})+\.\d+$/.test(amount)) return amount.replaceAll(",", "");
  // Many phones' number pads have a comma and no point.
  return amount.replace(/^(\d+),(\d{1,2})$/, "$1.$2");
}
