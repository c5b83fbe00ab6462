// One language's lines, with figures and dates written as the page's locale writes them.

import type { PanelTable } from "../../server/http/widget.ts";
import type { Wording } from "../../server/languages/wording.ts";
import type { Money } from "../../tools/money.ts";
import { mount, readPageLocale } from "./host-page.ts";

type Values = Record<string, string | number>;

export interface Words extends PanelTable {
  /** A line with its `{names}` filled in. */
  say(key: keyof Wording, values?: Values): string;
  /** A charge that is counted by color, in the plural form that the count takes. */
  colors(charge: string, count: number): string;
  money(money: Money): string;
  count(quantity: number): string;
  list(items: string[]): string;
  day(date: string): string;
  moment(time: string): string;
}

/** In the page's present language. */
export let words: Words;

export async function loadWords(): Promise<Words> {
  words = createWords((await mount.loadTable()).default, readPageLocale());
  return words;
}

export function createWords(table: PanelTable, locale = table.language): Words {
  const { lines, language, direction } = table;
  const count = (quantity: number): string => quantity.toLocaleString(locale);
  // Among right-to-left words, "#1042" or a Latin title would be put out of order unless it is set apart.
  const isolate = (text: string): string => (direction === "rtl" ? `\u2068${text}\u2069` : text);

  function say(key: keyof Wording, values: Values = {}): string {
    return (lines[key] ?? "").replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = values[name] ?? "";
      return typeof value === "number" ? count(value) : isolate(value);
    });
  }

  return {
    ...table,
    say,
    count,
    colors(charge, colors) {
      const key = `colors_${new Intl.PluralRules(language).select(colors)}` as const;
      return say(lines[key] ? key : "colors_other", { charge, count: colors });
    },
    money({ amount, currency }) {
      const digits = amount.split(".")[1]?.length ?? 0;
      const decimals = { minimumFractionDigits: digits, maximumFractionDigits: digits };
      // Intl takes the decimal as text, so no float is involved.
      const format = new Intl.NumberFormat(locale, { style: "currency", currency, ...decimals });
      const written = format.format(amount as `${number}`);
      // Right to left, "US$" would be drawn as "$US" without a mark to hold its sign in place.
      return direction === "rtl" ? written.replace(/[A-Z]\p{Sc}/u, "$&\u200e") : written;
    },
    list: (items) => new Intl.ListFormat(language).format(items.map(isolate)),
    // A date with no time is the store's own, and must not slip a day in the shopper's time zone.
    day: (date) =>
      new Date(date).toLocaleDateString(locale, {
        dateStyle: "medium",
        timeZone: date.includes("T") ? undefined : "UTC",
      }),
    moment: (time) => new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }),
  };
}
