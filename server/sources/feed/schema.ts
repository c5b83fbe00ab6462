// Floorwalker's own JSON feed, version 1. docs/feed.md is its manual.

import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { CHARGE_UNITS, STOCK_STATES } from "../../../tools/catalog/records.ts";
import { ORDER_STATUSES, orderKey } from "../../../tools/orders/records.ts";
import { MAX_ID_LENGTH } from "../limits.ts";
import { roundToE4 } from "../table/values.ts";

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
