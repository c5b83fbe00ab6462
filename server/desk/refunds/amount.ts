import { type Money, parseE4, toMoney } from "../../../tools/money.ts";

/** The currency's smallest coin, in ten-thousandths: 100 for dollars, 10,000 for yen and 10 for dinars. */
export function smallestUnitE4(currency: string): number {
  return 10 ** (4 - decimalPlaces(currency));
}

function decimalPlaces(currency: string): number {
  return toMoney(0, currency).amount.split(".")[1]?.length ?? 0;
}

/** Digits, with no more decimals than the currency has. "1,000" and "1.000" each mean two things, so neither is read. */
export function parseAmountE4(written: unknown, currency: string): number | null {
  const match = typeof written === "string" && /^\d{1,11}(?:\.(\d+))?$/.exec(written.trim());
  return match && (match[1]?.length ?? 0) <= decimalPlaces(currency) ? parseE4(match[0]) : null;
}

/** A limit from floorwalker.yaml. */
export function limitE4(amount: number): number {
  return Math.round(amount * 10_000);
}

/** "$42.00", "¥1,500", "$0.954". */
export function formatMoney({ amount, currency }: Money): string {
  const decimals = amount.split(".")[1]?.length ?? 0;
  const format = new Intl.NumberFormat("en", { style: "currency", currency, minimumFractionDigits: decimals });
  return format.format(amount as `${number}`);
}

export function formatAmountE4(amountE4: number, currency: string): string {
  return formatMoney(toMoney(amountE4, currency));
}
