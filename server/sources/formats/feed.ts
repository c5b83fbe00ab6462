// Floorwalker's own JSON feed, version 1. docs/feed.md is its manual.

import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { CHARGE_UNITS, STOCK_STATES, type Variant } from "../../../tools/catalog/records.ts";
import { ORDER_STATUSES, type Order, orderKey } from "../../../tools/orders/records.ts";
import { InputError } from "../../errors.ts";
import { createProduct, createVariant, type Entry, type OrderEntry, type Reading } from "../entries.ts";
import { MAX_ID_LENGTH } from "../limits.ts";
import { describeIssue, getField } from "./json.ts";
import { descriptionLines, plainLines } from "./pages/description.ts";
import { readPage, toPageEntry } from "./pages/read.ts";
import { roundToE4 } from "./table/values.ts";

const text = z.string().overwrite(stripVTControlCharacters).trim();
/** Ids, SKUs and order numbers are often bare numbers in a site's own database. */
const label = z.union([text.min(1).max(MAX_ID_LENGTH), z.number().transform(String)], "expected some text or a number");
/** A value that is missing or empty is null, as in our records. */
const orNull = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => (value === "" ? null : (value ?? null)));
const optionalText = orNull(text);
const optionalLabel = orNull(z.union([text, z.number().transform(String)], "expected text or a number"));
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
  price: orNull(amountE4),
  formerPrice: orNull(amountE4),
  breaks: z.array(z.object({ quantity, price: amountE4.refine((price) => price > 0, "must be above zero") })).nullish(),
  stock: oneOf(STOCK_STATES).nullish(),
  image: optionalText,
};

const feedProduct = z.object({
  ...offer,
  id: label,
  title: text.min(1),
  description: optionalText,
  descriptionHtml: optionalText,
  brand: optionalText,
  category: optionalText,
  tags: z.array(text).nullish(),
  url: optionalText,
  currency: currency.nullish(),
  published: z.boolean().nullish(),
  minimumQuantity: quantity.nullish(),
  charges: z.array(z.object({ name: text.min(1), price: orNull(amountE4), per: oneOf(CHARGE_UNITS) })).nullish(),
  leadTime: optionalText,
  variants: z.array(z.object({ ...offer, id: optionalLabel, options: z.record(text, label).nullish() })).nullish(),
});

const feedOrder = z.object({
  number: label.refine((number) => orderKey(number) !== "", "expected a letter or a digit in it"),
  id: optionalLabel,
  confirmationNumber: optionalLabel,
  email: optionalText,
  phone: optionalLabel,
  status: oneOf(ORDER_STATUSES),
  statusText: optionalText,
  placedAt: orNull(time),
  shippedAt: orNull(time),
  deliveredAt: orNull(time),
  items: z.array(z.object({ title: text.min(1), quantity: numeric(z.number().positive()) })).nullish(),
  shipments: z.array(z.object({ carrier: optionalText, number: optionalLabel, url: optionalText })).nullish(),
  currency: currency.nullish(),
  total: orNull(amountE4),
  refunded: orNull(amountE4),
  paid: orNull(z.boolean()),
  purchaseOrders: z.array(label).nullish(),
});

const feedPage = z.object({
  title: text.min(1),
  url: optionalText,
  format: z.enum(["html", "markdown", "text"]),
  body: text.min(1),
});

/** Records are checked one at a time, so that one bad record does not cost the rest. */
const feed = z.object({
  floorwalker: z.literal([1, "1"], "this version of Floorwalker reads feed version 1"),
  currency: currency.nullish(),
  products: z.array(z.unknown()).nullish(),
  orders: z.array(z.unknown()).nullish(),
  pages: z.array(z.unknown()).nullish(),
});

type FeedProduct = z.infer<typeof feedProduct>;

/** `outline` is the feed with its three lists emptied, and `readList` gives what each held. */
export function readFeed(name: string, outline: unknown, readList: (list: string) => Iterable<unknown>): Reading[] {
  const { data, error } = feed.safeParse(outline);
  if (error) throw new InputError("bad_feed", `${name}: ${describeIssue(error)}.`);
  const currency = data.currency ?? null;
  const lists = [
    ["catalog", "product", "id", (record: unknown) => readProduct(record, currency)],
    ["orders", "order", "number", (record: unknown) => toOrderEntry(feedOrder.parse(record), currency)],
    ["policy", "page", "title", (record: unknown) => readFeedPage(feedPage.parse(record))],
  ] as const;
  return lists.flatMap(([kind, noun, idField, toEntry]) =>
    data[`${noun}s`] ? { kind, entries: readRecords(readList(`${noun}s`), noun, idField, toEntry) } : [],
  );
}

/** Checks each record by itself. One that fails, or repeats an id, becomes a warning. */
function* readRecords(
  records: Iterable<unknown>,
  noun: string,
  idField: string,
  toEntry: (record: unknown) => Entry,
): Generator<Entry> {
  const seen = new Set<string | null>();
  let number = 0;
  for (const record of records) {
    const id = label.safeParse(getField(record, idField)).data ?? null;
    const where = `${noun} ${++number}${id ? ` (${id})` : ""}`;
    try {
      const entry = toEntry(record);
      yield seen.has(id) ? { type: "bad_row", where, id, cause: `an earlier ${noun} has the same ${idField}` } : entry;
    } catch (error) {
      if (!(error instanceof z.ZodError)) throw error;
      yield { type: "bad_row", where, id, cause: describeIssue(error) };
    }
    seen.add(id);
  }
}

function readFeedPage({ title, url, format, body }: z.infer<typeof feedPage>): Entry {
  return toPageEntry(`the page "${title}"`, title, () => {
    const page = readPage("its body", format, body, title);
    return { ...page, title, url: url ?? page.url };
  }) as Entry;
}

function readProduct(json: unknown, feedCurrency: string | null): Entry {
  // Nothing else of an unpublished one is looked at, so that no fault in the rest can keep it on show.
  if (getField(json, "published") === false) return { type: "unpublished", ...z.object({ id: label }).parse(json) };
  const record = feedProduct.parse(json);
  const { id, title, brand, category, url, image, leadTime, description, descriptionHtml } = record;
  const namedAlike = { id, title, brand, category, url, image, leadTime };
  const variants = (record.variants?.length ? record.variants : [{}]).map((variant) => toVariant(variant, record));
  // A product that is priced only by breaks starts at its first one.
  const starts = variants.flatMap((variant) => (variant.priceE4 ? 1 : (variant.breaks[0]?.quantity ?? [])));
  const product = createProduct({
    ...namedAlike,
    variants,
    lines: descriptionHtml ? descriptionLines(descriptionHtml) : plainLines(description ?? ""),
    tags: record.tags ?? [],
    currency: record.currency ?? feedCurrency,
    minimumQuantity: record.minimumQuantity ?? (starts.length > 0 ? Math.min(...starts) : 1),
    charges: (record.charges ?? []).map(({ name, price, per }) => ({ name, per, priceE4: price })),
  });
  return { type: "product", product };
}

function toVariant(variant: Partial<NonNullable<FeedProduct["variants"]>[number]>, product: FeedProduct): Variant {
  // A variant with a price of its own must not take the breaks of another price.
  const priced = variant.price || variant.breaks ? variant : product;
  const breaks = (priced.breaks ?? []).map(({ quantity, price }) => ({ quantity, priceE4: price }));
  return createVariant({
    id: variant.id,
    sku: variant.sku ?? product.sku,
    barcode: variant.barcode ?? product.barcode ?? "",
    options: Object.entries(variant.options ?? {}).map(([name, value]) => ({ name, value })),
    priceE4: priced.price,
    formerPriceE4: variant.formerPrice || priced.formerPrice,
    breaks: breaks.sort((a, b) => a.quantity - b.quantity),
    stock: variant.stock ?? product.stock ?? "unknown",
    image: variant.image,
  });
}

function toOrderEntry(record: z.infer<typeof feedOrder>, feedCurrency: string | null): OrderEntry {
  const { id, confirmationNumber, email, phone, total, refunded, ...namedAlike } = record;
  const order: Order = {
    ...namedAlike,
    platformId: id,
    items: record.items ?? [],
    shipments: record.shipments ?? [],
    currency: record.currency ?? feedCurrency,
    totalE4: total,
    refundedE4: refunded,
    purchaseOrders: record.purchaseOrders ?? undefined,
  };
  const toList = (value: string | null): string[] => (value ? [value] : []);
  return { type: "order", order, aliases: toList(confirmationNumber), emails: toList(email), phones: toList(phone) };
}
