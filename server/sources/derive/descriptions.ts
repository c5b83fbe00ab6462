// One line for a record, or for a change to it, by which a merchant can tell whether it is right.

import { cheapest } from "../../../tools/catalog/pricing.ts";
import type { Product } from "../../../tools/catalog/records.ts";
import type { Order } from "../../../tools/orders/records.ts";
import { type Passage, textOf } from "../../../tools/policy/records.ts";
import { shorten } from "../../../tools/text/cut.ts";
import { formatAmountE4, humanize } from "../../format.ts";

const EXCERPT_LENGTH = 300;
const NO_CURRENCY = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 4 });

export function describePrice({ variants, minimumQuantity, currency }: Product): string {
  const priceE4 = cheapest(variants, minimumQuantity)?.priceE4;
  if (!priceE4) return "no price";
  return currency ? formatAmountE4(priceE4, currency) : NO_CURRENCY.format(priceE4 / 10_000);
}

export function describeProduct(product: Product): string {
  return `${product.title}, ${describePrice(product)}`;
}

export function describeProductChange(before: Product, after: Product): string {
  const name = before.title === after.title ? after.title : `${before.title}, now ${after.title}`;
  return describeChange(name, describePrice(before), describePrice(after));
}

export function describeOrder({ number, status }: Order): string {
  return `${number}, ${humanize(status)}`;
}

export function describeOrderChange(before: Order, after: Order): string {
  const gainsTracking = after.shipments.length > before.shipments.length;
  if (gainsTracking && before.status === after.status) return `${after.number}: gains tracking`;
  return describeChange(after.number, humanize(before.status), humanize(after.status));
}

function describeChange(name: string, before: string, after: string): string {
  return before === after ? `${name}: other details` : `${name}: from ${before} to ${after}`;
}

export function describePassage({ heading, page, blocks }: Passage): string {
  return `${heading || page}: ${shorten(textOf(blocks).replace(/\s+/g, " "), EXCERPT_LENGTH)}`;
}
