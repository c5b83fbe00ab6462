// Numbers, money and dates as the founder reads them: in the terminal, the digest and the console.

import type { Money } from "../tools/money.ts";
import { toMoney } from "../tools/money.ts";
import { dateTimeFormat } from "./time.ts";

/** "1 order", "2,157 products". */
export function pluralize(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Model spend, to a hundredth of a cent, and rounded up, so that some spend never reads as none. */
export function formatDollars(micros: number): string {
  return `$${(Math.ceil(micros / 100) / 10_000).toFixed(4)}`;
}

export function formatCap(micros: number): string {
  return formatDollars(micros).replace(/00$/, "");
}

/** Of a cap above zero. Rounded down, so that a cap never reads as used up before it is. */
export function formatShare(micros: number, capMicros: number): string {
  const percent = Math.floor((micros * 100) / capMicros);
  return percent === 0 && micros > 0 ? "<1%" : `${percent}%`;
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

/** A day or a month is parsed as midnight in UTC, so any other time zone could show the one before. */
function formatInUtc(date: string, options: Intl.DateTimeFormatOptions): string {
  return dateTimeFormat("en", { ...options, timeZone: "UTC" }).format(new Date(date));
}

export function formatDay(day: string): string {
  return formatInUtc(day, { weekday: "short", day: "numeric", month: "short" });
}

export function formatDate(day: string): string {
  return formatInUtc(day, { dateStyle: "medium" });
}

export function formatMonth(month: string): string {
  return formatInUtc(month, { month: "long", year: "numeric" });
}

/** "5 minutes", "3 hours", "2 days". */
export function formatDuration(ms: number): string {
  const minutes = Math.max(1, Math.floor(ms / 60_000));
  if (minutes < 60) return pluralize(minutes, "minute");
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? pluralize(hours, "hour") : pluralize(Math.floor(hours / 24), "day");
}

/** "sold_out" as "sold out". */
export function humanize(code: string): string {
  return code.replaceAll("_", " ");
}

export function scriptTag(address: string): string {
  return `<script async src="${address}/widget.js"></script>`;
}

export function joinWords(words: string[]): string {
  return new Intl.ListFormat("en-GB").format(words);
}
