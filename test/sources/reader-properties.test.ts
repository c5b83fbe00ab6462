// Any catalog or list of orders, saved in any of the ways that spreadsheets save one, reads as what was meant.

import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDate } from "../../server/sources/formats/table/dates.ts";
import { readAmount } from "../../server/sources/formats/table/values.ts";
import { importUploads } from "../../server/sources/import.ts";
import { emptyStore, pricesOf } from "../support/imports.ts";
import { EXPORTS } from "./export-formats.ts";
import { fuzzReader } from "./reader-fuzz.ts";

const locale = fc.constantFrom(
  "en-US",
  "en-GB",
  "en-IN",
  "de-DE",
  "de-CH",
  "fr-FR",
  "es-ES",
  "pt-BR",
  "nl-NL",
  "sv-SE",
);
const cents = fc.noBias(fc.integer({ min: 1, max: 99_999_999 }));
const day = fc.date({ min: new Date("2020-01-01"), max: new Date("2026-12-01"), noInvalidDate: true });
const name = fc
  .array(fc.constantFrom("Mug", "Café", '12"', "red,", "a;b", "Größe", "杯"), { maxLength: 3 })
  .map((words) => ["Big", ...words].join(" "));

const saving = fc.record({
  locale,
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  record_delimiter: fc.constantFrom("\n", "\r\n", "\r"),
  quoted: fc.boolean(),
  above: fc.constantFrom([], [["Acme Ltd"], [""]]),
  letterCase: fc.constantFrom("toString", "toUpperCase", "toLowerCase"),
  isReversed: fc.boolean(),
  encoding: fc.constantFrom("utf8", "utf16le"),
});

function saved([header, ...rows], { above, letterCase, isReversed, encoding, delimiter, record_delimiter, quoted }) {
  const table = [header.map((cell) => cell[letterCase]()), ...rows].map((row) => (isReversed ? row.toReversed() : row));
  return Buffer.from(`\ufeff${stringify([...above, ...table], { delimiter, record_delimiter, quoted })}`, encoding);
}

const money = (amountCents, locale, currency = "EUR") =>
  (amountCents / 100).toLocaleString(locale, { style: "currency", currency });

test("an amount with its cents reads the same as any country writes it", () => {
  const hints = { mark: undefined, currency: null, isPointDecimal: false, isCommaThousands: false };
  const currency = fc.constantFrom("EUR", "USD", "GBP", "CHF", "SEK", "BRL", "INR");
  const property = fc.property(cents, locale, currency, (amount, locale, currency) => {
    expect(readAmount(money(amount, locale, currency), "price", hints)).toBe(amount * 100);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a date is read as the day that was meant, or not at all", () => {
  const property = fc.property(day, locale, fc.constantFrom("short", "medium", "long"), (date, locale, dateStyle) => {
    const written = date.toLocaleDateString(locale, { dateStyle, timeZone: "UTC" });
    const meant = date.toISOString().slice(0, 10);
    expect([meant, undefined]).toContain(parseDate(written));
    expect(parseDate(written, locale === "en-US" ? "month_first" : "day_first")).toBe(meant);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a catalog shows its published products at their prices, and no cost, however it is saved", async () => {
  const store = emptyStore();
  const products = fc.array(fc.record({ name, cents, isLive: fc.boolean() }), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(products, saving, async (all, style) => {
    const rows = all.map((one, id) => [
      `s${id}`,
      one.name,
      money(one.cents, style.locale),
      "0.777",
      one.isLive ? "active" : "draft",
    ]);
    const bytes = saved([["SKU", "Name", "Price", "Cost", "Status"], ...rows], style);
    await importUploads([{ name: "a.csv", bytes }], { ...store.options, replace: true });

    const live = all.flatMap((one, id) => (one.isLive ? { ...one, id: `s${id}` } : []));
    expect(pricesOf(store.products())).toEqual(Object.fromEntries(live.map((one) => [one.id, [one.cents / 100]])));
    expect(
      store
        .products()
        .map(({ title }) => title)
        .sort(),
    ).toEqual(live.map((one) => one.name).sort());
    expect(JSON.stringify(store.products())).not.toContain("0.777");
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test("an order keeps its item, total and day, however it is saved", async () => {
  const store = emptyStore();
  const property = fc.asyncProperty(fc.record({ name, cents, day }), saving, async (order, style) => {
    const placed = order.day.toLocaleDateString(style.locale, { dateStyle: "long", timeZone: "UTC" });
    const row = ["1001", "a@example.com", placed, order.name, "2", money(order.cents, style.locale)];
    const bytes = saved([["Order #", "Email", "Date", "Item", "Qty", "Total"], row], style);
    await importUploads([{ name: "a.csv", bytes }], store.options);

    const placedAt = order.day.toISOString().slice(0, 10);
    expect(store.orders()).toMatchObject([
      { placedAt, totalE4: order.cents * 100, items: [{ title: order.name, quantity: 2 }] },
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

test("a damaged file of any format is read soundly, or refused by name", async () => {
  const store = emptyStore();
  for (const [seed, name] of Object.keys(EXPORTS).entries()) await fuzzReader(name, { seed, numRuns: 3 }, store);
});
