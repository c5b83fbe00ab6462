// What deriving did to the records that shoppers see, in lines by which a merchant can tell whether it is right.

import { cheapest } from "../../../tools/catalog/pricing.ts";
import type { Product } from "../../../tools/catalog/records.ts";
import type { Order } from "../../../tools/orders/records.ts";
import { joinBlocks, type Passage } from "../../../tools/policy/records.ts";
import { shorten } from "../../../tools/text/cut.ts";
import { formatAmountE4, humanize } from "../../format.ts";

const MAX_EXAMPLES = 10;

export interface Tally {
  count: number;
  /** The first few, as a merchant would name them. */
  examples: string[];
}

export type Change = "added" | "changed" | "dropped";
export type Tallies = Record<Change, Tally>;

export interface Changes {
  products: Tallies;
  passages: Tallies;
  orders: Tallies;
  /** For each source, the numbers of the rows that were found to fit no single order. */
  unmatched: Record<string, Tally>;
}

export function emptyTally(): Tally {
  return { count: 0, examples: [] };
}

export function emptyChanges(): Changes {
  const tallies = (): Tallies => ({ added: emptyTally(), changed: emptyTally(), dropped: emptyTally() });
  return { products: tallies(), passages: tallies(), orders: tallies(), unmatched: {} };
}

export function countChange(tally: Tally, describe: () => string): void {
  if (tally.count++ < MAX_EXAMPLES) tally.examples.push(describe());
}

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
  return `${heading || page}: ${shorten(joinBlocks(blocks).replace(/\s+/g, " "), EXCERPT_LENGTH)}`;
}
