// Floorwalker's own JSON feed, version 1. docs/feed.md is its manual.

import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { CHARGE_UNITS, type Product, STOCK_STATES, type Variant } from "../../../tools/catalog/records.ts";
import { ORDER_STATUSES, orderKey } from "../../../tools/orders/records.ts";
import { InputError } from "../../errors.ts";
import type { Entry, OrderEntry, Reading } from "../entries.ts";
import { MAX_ID_LENGTH } from "../limits.ts";
import { readBarcode } from "../words.ts";
import { describeIssue, fieldOf } from "./json.ts";
import { descriptionLines, plainLines } from "./pages/description.ts";
import { PrivateTextError } from "./pages/private-text.ts";
import { readPage } from "./pages/read.ts";
import { roundToE4 } from "./table/values.ts";

const text = z.string().overwrite(stripVTControlCharacters).trim();
/** Ids, SKUs and order numbers are often bare numbers in a site's own database. */
export const label = z.union(
  [text.min(1).max(MAX_ID_LENGTH), z.number().transform(String)],
  "expected some text or a number",
);
const optionalLabel = z.union([text, z.number().transform(String)], "expected text or a number").nullish();
/** Many database drivers give every number as text. */
const numeric = (schema: z.ZodNumber) =>
  z.preprocess((value) => (typeof value === "string" && value.trim() ? Number(value) : value), schema);
const quantity = numeric(z.int().min(1));
const oneOf = <const Words extends readonly string[]>(words: Words) => text.toLowerCase().pipe(z.enum(words));
const currency = text.toUpperCase().regex(/^[A-Z]{3}$/, "expected a three-letter code such as USD");
const TIME = 'expected a date such as "2026-12-01", or a time with its zone such as "2026-12-01T09:30:00Z"';
const time = text
  // SQL puts a space before the time, and PHP leaves the colon out of the zone.
  .transform((value) => value.replace(" ", "T").replace(/(:\d\d) ?([+-]\d\d):?(\d\d)$/, "$1$2:$3"))
  .pipe(z.union([z.iso.datetime({ offset: true }), z.iso.date()], TIME))
  .transform((value) => (value.includes("T") ? new Date(value).toISOString() : value));

const amountE4 = z.union([text, z.number()], 'expected an amount such as "12.50"').transform((value, context) => {
  const parsed = roundToE4(String(value));
  if (parsed !== null) return parsed;
  context.addIssue(`${JSON.stringify(value)} is not an amount such as "12.50"`);
  return z.NEVER;
});

/** A variant takes each of these from its product unless it has its own. */
const offer = {
  sku: optionalLabel,
  barcode: optionalLabel,
  price: amountE4.nullish(),
  formerPrice: amountE4.nullish(),
  breaks: z.array(z.object({ quantity, price: amountE4.refine((price) => price > 0, "must be above zero") })).nullish(),
  stock: oneOf(STOCK_STATES).nullish(),
  image: text.nullish(),
};

export const feedProduct = z.object({
  ...offer,
  id: label,
  title: text.min(1),
  description: text.nullish(),
  descriptionHtml: text.nullish(),
  brand: text.nullish(),
  category: text.nullish(),
  tags: z.array(text).nullish(),
  url: text.nullish(),
  currency: currency.nullish(),
  published: z.boolean().nullish(),
  minimumQuantity: quantity.nullish(),
  charges: z.array(z.object({ name: text.min(1), price: amountE4.nullish(), per: oneOf(CHARGE_UNITS) })).nullish(),
  leadTime: text.nullish(),
  variants: z.array(z.object({ ...offer, id: optionalLabel, options: z.record(text, label).nullish() })).nullish(),
});

/** Nothing else of it is looked at, so that no fault in the rest can keep it on show. */
export const unpublishedProduct = z.object({ id: label, published: z.literal(false) });

export const feedOrder = z.object({
  number: label.refine((number) => orderKey(number) !== "", "expected a letter or a digit in it"),
  id: optionalLabel,
  confirmationNumber: optionalLabel,
  email: text.nullish(),
  phone: optionalLabel,
  status: oneOf(ORDER_STATUSES),
  statusText: text.nullish(),
  placedAt: time.nullish(),
  shippedAt: time.nullish(),
  deliveredAt: time.nullish(),
  items: z.array(z.object({ title: text.min(1), quantity: numeric(z.number().positive()) })).nullish(),
  shipments: z.array(z.object({ carrier: text.nullish(), number: optionalLabel, url: text.nullish() })).nullish(),
  currency: currency.nullish(),
  total: amountE4.nullish(),
  refunded: amountE4.nullish(),
  paid: z.boolean().nullish(),
  purchaseOrders: z.array(label).nullish(),
});

export const feedPage = z.object({
  title: text.min(1),
  url: text.nullish(),
  format: z.enum(["html", "markdown", "text"]),
  body: text.min(1),
});

/** Records are checked one at a time, so that one bad record does not cost the rest. */
export const feed = z.object({
  floorwalker: z.literal([1, "1"], "this version of Floorwalker reads feed version 1"),
  currency: currency.nullish(),
  products: z.array(z.unknown()).nullish(),
  orders: z.array(z.unknown()).nullish(),
  pages: z.array(z.unknown()).nullish(),
});

/** `outline` is the feed with its three lists emptied, and `recordsOf` gives what each held. */
export function readFeed(name: string, outline: unknown, recordsOf: (list: string) => Iterable<unknown>): Reading[] {
  const parsed = feed.safeParse(outline);
  if (!parsed.success) throw new InputError("bad_feed", `${name}: ${describeIssue(parsed.error)}.`);
  const { currency = null, products, orders, pages } = parsed.data;
  const readings: Reading[] = [];
  if (products) readings.push({ kind: "catalog", entries: readProducts(recordsOf("products"), currency) });
  if (orders) readings.push({ kind: "orders", entries: readOrders(recordsOf("orders"), currency) });
  if (pages) readings.push({ kind: "policy", entries: readPages(recordsOf("pages")) });
  return readings;
}

interface List<Schema extends z.ZodType> {
  noun: string;
  idField: string;
  schemaFor(record: unknown): Schema;
}

/** Checks each record by itself. One that fails, or repeats an id, becomes a warning. */
function* parseRecords<Schema extends z.ZodType>(
  records: Iterable<unknown>,
  { noun, idField, schemaFor }: List<Schema>,
  toEntry: (record: z.infer<Schema>) => Entry,
): Generator<Entry> {
  const seen = new Set<string | null>();
  let number = 0;
  for (const record of records) {
    const id = label.safeParse(fieldOf(record, idField)).data ?? null;
    const where = `${noun} ${++number}${id ? ` (${id})` : ""}`;
    const parsed = schemaFor(record).safeParse(record);
    if (!parsed.success) yield { type: "bad_row", where, id, cause: describeIssue(parsed.error) };
    else if (seen.has(id)) yield { type: "bad_row", where, id, cause: `an earlier ${noun} has the same ${idField}` };
    else yield toEntry(parsed.data);
    seen.add(id);
  }
}

function readProducts(records: Iterable<unknown>, currency: string | null): Iterable<Entry> {
  const schemaFor = (record: unknown): typeof unpublishedProduct | typeof feedProduct =>
    fieldOf(record, "published") === false ? unpublishedProduct : feedProduct;
  return parseRecords(records, { noun: "product", idField: "id", schemaFor }, (record) =>
    "title" in record
      ? { type: "product", product: toProduct(record, currency) }
      : { type: "unpublished", id: record.id },
  );
}

function readOrders(records: Iterable<unknown>, currency: string | null): Iterable<Entry> {
  const list = { noun: "order", idField: "number", schemaFor: () => feedOrder };
  return parseRecords(records, list, (record) => toOrderEntry(record, currency));
}

function readPages(records: Iterable<unknown>): Iterable<Entry> {
  const list = { noun: "page", idField: "title", schemaFor: () => feedPage };
  return parseRecords(records, list, ({ title, url, format, body }) => {
    try {
      const page = readPage("its body", format, body, title);
      return { type: "page", page: { ...page, title, url: url ?? page.url } };
    } catch (error) {
      if (error instanceof PrivateTextError) {
        return { type: "warning", text: `the page "${title}" was left out: ${error.reason}.` };
      }
      if (!(error instanceof InputError)) throw error;
      return { type: "bad_row", where: `page (${title})`, id: title, cause: error.message.replace(/\.$/, "") };
    }
  });
}

type FeedProduct = z.infer<typeof feedProduct>;
type FeedVariant = NonNullable<FeedProduct["variants"]>[number];

export function toProduct(record: FeedProduct, feedCurrency: string | null): Product {
  const variants = (record.variants?.length ? record.variants : [{}]).map((variant) => toVariant(variant, record));
  return {
    id: record.id,
    title: record.title,
    lines: record.descriptionHtml ? descriptionLines(record.descriptionHtml) : plainLines(record.description ?? ""),
    brand: record.brand || null,
    category: record.category || null,
    tags: record.tags ?? [],
    url: record.url || null,
    image: record.image || variants[0]?.image || null,
    currency: record.currency ?? feedCurrency,
    variants,
    minimumQuantity: record.minimumQuantity ?? impliedMinimum(variants),
    charges: (record.charges ?? []).map(({ name, price, per }) => ({ name, per, priceE4: price ?? null })),
    leadTime: record.leadTime || null,
  };
}

function toVariant(variant: FeedVariant, product: FeedProduct): Variant {
  // A variant with a price of its own must not take the breaks of another price.
  const priced = variant.price || variant.breaks ? variant : product;
  const breaks = (priced.breaks ?? []).map(({ quantity, price }) => ({ quantity, priceE4: price }));
  return {
    id: variant.id || null,
    sku: variant.sku || product.sku || null,
    barcode: readBarcode(variant.barcode || product.barcode || ""),
    options: Object.entries(variant.options ?? {}).map(([name, value]) => ({ name, value })),
    priceE4: priced.price || null,
    formerPriceE4: variant.formerPrice || priced.formerPrice || null,
    breaks: breaks.sort((a, b) => a.quantity - b.quantity),
    stock: variant.stock ?? product.stock ?? "unknown",
    image: variant.image || null,
  };
}

/** A product that is priced only by breaks starts at its first one. */
function impliedMinimum(variants: Variant[]): number {
  const starts = variants.flatMap((variant) => (variant.priceE4 ? 1 : (variant.breaks[0]?.quantity ?? [])));
  return starts.length > 0 ? Math.min(...starts) : 1;
}

export function toOrderEntry(record: z.infer<typeof feedOrder>, feedCurrency: string | null): OrderEntry {
  const shipments = (record.shipments ?? []).map(({ carrier, number, url }) => ({
    carrier: carrier || null,
    number: number || null,
    url: url || null,
  }));
  return {
    type: "order",
    order: {
      number: record.number,
      platformId: record.id || null,
      status: record.status,
      statusText: record.statusText || null,
      placedAt: record.placedAt ?? null,
      shippedAt: record.shippedAt ?? null,
      deliveredAt: record.deliveredAt ?? null,
      items: record.items ?? [],
      shipments,
      currency: record.currency ?? feedCurrency,
      totalE4: record.total ?? null,
      refundedE4: record.refunded ?? null,
      paid: record.paid ?? null,
      purchaseOrders: record.purchaseOrders ?? undefined,
    },
    aliases: record.confirmationNumber ? [record.confirmationNumber] : [],
    emails: record.email ? [record.email] : [],
    phones: record.phone ? [record.phone] : [],
  };
}
