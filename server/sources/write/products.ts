// What each source lists of products.

import type { Product } from "../../../tools/catalog/records.ts";
import { withinLimits } from "../limits.ts";
import { type ListingState, productKey } from "../rules/match-products.ts";
import { type Origin, queueProduct, queueProducts, type Run } from "./run.ts";

interface NewListing {
  id: string;
  state: ListingState;
  title?: string;
  record?: string;
  isRowNumber?: boolean;
  lacksPrices?: boolean;
}

type Doubts = Pick<NewListing, "isRowNumber" | "lacksPrices"> & { isPartial?: boolean };

const UNLISTED = "source = ? AND run <> ? AND state <> 'gone'";

/** One that lost a bad row leaves the source's earlier record of it in place, if there is one. */
export function putProduct(run: Run, origin: Origin, whole: Product, { isPartial, ...doubts }: Doubts): void {
  if (isPartial && keepListing(run, origin, whole.id, "listed")) return;
  const product = withinLimits(whole);
  const { id, title } = product;
  const state = isPartial ? "partial" : "listed";
  putListing(run, origin, { ...doubts, id, title, state, record: JSON.stringify(product) });
}

export function putUnpublished(run: Run, origin: Origin, product: Omit<NewListing, "state">): void {
  // A draft row cannot withdraw the product that another sheet of its workbook has just listed under that number.
  if (product.isRowNumber && findTitleJustListed(run, origin, product.id) !== undefined) return;
  putListing(run, origin, { ...product, state: "unpublished" });
}

/** Whatever the source, or an older copy of it, last said of this product stands. */
export function putUnreadable(run: Run, origin: Origin, id: string): void {
  if (!keepListing(run, origin, id)) putListing(run, origin, { id, state: "unreadable" });
}

function keepListing(run: Run, { source }: Origin, id: string, state?: ListingState): boolean {
  const sql = "UPDATE listed_products SET run = ? WHERE source = ? AND id = ? AND state = coalesce(?, state)";
  return run.execute(sql, run.id, source, id, state ?? null).changes > 0;
}

function putListing(run: Run, { source, asOf }: Origin, listing: NewListing): void {
  const { id, state, title = "", record = null, isRowNumber = false, lacksPrices = false } = listing;
  const key = productKey(id);
  // A connector names a deleted product by its id alone, and another source's row is matched with it by name.
  run.execute(
    `INSERT INTO listed_products VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
       run = excluded.run, as_of = excluded.as_of, state = excluded.state, is_row_number = excluded.is_row_number,
       lacks_prices = excluded.lacks_prices, title = coalesce(nullif(excluded.title, ''), title), record = excluded.record`,
    ...[key, source, id, run.id, asOf, state, Number(isRowNumber), Number(lacksPrices), title, record],
  );
  queueProduct(run, key);
}

/** The title under which this source has already listed this id in this run. */
export function findTitleJustListed(run: Run, { source }: Origin, id: string): string | undefined {
  const sql = "SELECT title FROM listed_products WHERE source = ? AND id = ? AND run = ? AND record NOT NULL";
  return run.get<{ title: string }>(sql, source, id, run.id)?.title;
}

/** The products that a source listed before this run. */
export function readListedIds(run: Run, source: string): string[] {
  const sql = "SELECT id FROM listed_products WHERE source = ? AND record NOT NULL";
  return run.lists<[string]>(sql, source).map(([id]) => id);
}

export function dropUnlistedProducts(run: Run, source: string): void {
  queueProducts(run, UNLISTED, source, run.id);
  run.execute(`DELETE FROM listed_products WHERE ${UNLISTED}`, source, run.id);
}

/** For the store's own site or connector: what it has stopped listing must not come back from an old export. */
export function withdrawUnlistedProducts(run: Run, { source, asOf }: Origin): void {
  queueProducts(run, UNLISTED, source, run.id);
  const sql = `UPDATE listed_products SET state = 'gone', record = NULL, as_of = ? WHERE ${UNLISTED}`;
  run.execute(sql, asOf, source, run.id);
}
