// Writes what each source lists of products, pages and orders.

import { orderId } from "../../../tools/orders/records.ts";
import { DAY_MS } from "../../time.ts";
import type { Entry, Page } from "../entries.ts";
import { withinLimits } from "../limits.ts";
import { isSupplier } from "./freshness.ts";
import { areDifferentOrders, mergeOrderRecords, type OrderRecord } from "./match-orders.ts";
import { type ListingState, productKey } from "./match-products.ts";
import { queueOrder, queueOrders, queueProduct, queueProducts, type Run } from "./run.ts";

interface NewListing {
  id: string;
  state: ListingState;
  title?: string;
  record?: string;
  isRowNumber?: boolean;
  lacksPrices?: boolean;
}

/** The source whose reading is being written. */
export interface Origin {
  run: Run;
  source: string;
  /** When that reading was true. */
  asOf: string;
  isFile: boolean;
  /** An older file has been put at this source's path, and undoes nothing that the newer one said of an order. */
  isOlderFile: boolean;
}

export type ListedProduct = Extract<Entry, { type: "product" }> & { lacksPrices: boolean };

const UNLISTED = "source = ? AND run <> ? AND state <> 'gone'";

/** One that lost a bad row leaves the source's earlier record of it in place, if there is one. */
export function putProduct(origin: Origin, entry: ListedProduct): void {
  if (entry.isPartial && keepListing(origin, entry.product.id, "listed")) return;
  const product = withinLimits(entry.product);
  const state = entry.isPartial ? "partial" : "listed";
  putListing(origin, { ...entry, id: product.id, title: product.title, state, record: JSON.stringify(product) });
}

export function putUnpublished(origin: Origin, product: Omit<NewListing, "state">): void {
  // A draft row cannot withdraw the product that another sheet of its workbook has just listed under that number.
  if (product.isRowNumber && findTitleJustListed(origin, product.id) !== undefined) return;
  putListing(origin, { ...product, state: "unpublished" });
}

/** Whatever the source, or an older copy of it, last said of this product stands. */
export function putUnreadable(origin: Origin, id: string): void {
  if (!keepListing(origin, id)) putListing(origin, { id, state: "unreadable" });
}

function keepListing({ run, source }: Origin, id: string, state?: ListingState): boolean {
  const sql = "UPDATE listed_products SET run = ? WHERE source = ? AND id = ? AND state = coalesce(?, state)";
  return run.execute(sql, run.id, source, id, state ?? null).changes > 0;
}

function putListing({ run, source, asOf }: Origin, listing: NewListing): void {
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
export function findTitleJustListed({ run, source }: Origin, id: string): string | undefined {
  const sql = "SELECT title FROM listed_products WHERE source = ? AND id = ? AND run = ? AND record NOT NULL";
  return run.get<{ title: string }>(sql, source, id, run.id)?.title;
}

/** The products that a source listed before this run. */
export function readListedIds(run: Run, source: string): string[] {
  const sql = "SELECT id FROM listed_products WHERE source = ? AND record NOT NULL";
  return run.lists<[string]>(sql, source).map(([id]) => id);
}

export function dropUnlistedProducts({ run, source, asOf, isFile }: Origin): void {
  queueProducts(run, UNLISTED, source, run.id);
  // What the store's own site or connector has stopped listing must not come back from an old export.
  const markGone = `UPDATE listed_products SET state = 'gone', record = NULL, as_of = ? WHERE ${UNLISTED}`;
  if (isFile || isSupplier(source)) run.execute(`DELETE FROM listed_products WHERE ${UNLISTED}`, source, run.id);
  else run.execute(markGone, asOf, source, run.id);
}

export function putPage({ run, source, asOf }: Origin, { title, url, passages }: Page): void {
  run.execute("DELETE FROM listed_pages WHERE source = ? AND run <> ? AND title = ?", source, run.id, title);
  const row = [source, run.id, asOf, title, url, JSON.stringify(passages)];
  run.execute("INSERT INTO listed_pages VALUES (?, ?, ?, ?, ?, ?)", ...row);
  run.hasStalePages = true;
}

export function dropUnlistedPages({ run, source }: Origin): void {
  const { changes } = run.execute("DELETE FROM listed_pages WHERE source = ? AND run <> ?", source, run.id);
  run.hasStalePages ||= changes > 0;
}

/** An order is never dropped for being absent, since exports leave out old ones. */
export function putOrder({ run, source, asOf, isOlderFile }: Origin, record: OrderRecord): void {
  const number = orderId(record.order.number);
  const sql = "SELECT as_of, record FROM listed_orders WHERE source = ? AND number = ?";
  const row = run.get<{ as_of: string; record: string }>(sql, source, number);
  const stored: OrderRecord | undefined = row && JSON.parse(row.record);
  if (row && stored?.secretCheck === record.secretCheck) {
    const isFresher = hasLaterChange(stored, record) ?? (isOlderFile && row.as_of > asOf);
    if (isFresher || (record.isPartial && !stored.isPartial)) return;
  }
  const isAddition = stored && record.withholdsContacts && !areDifferentOrders(stored.order, record.order);
  const json = JSON.stringify(isAddition ? mergeOrderRecords(record, stored) : record);
  run.execute("INSERT OR REPLACE INTO listed_orders VALUES (?, ?, ?, ?)", number, source, asOf, json);
  queueOrder(run, number);
}

/** Undefined when the two do not both say when they last changed, or say the same. */
function hasLaterChange({ order: a }: OrderRecord, { order: b }: OrderRecord): boolean | undefined {
  if (!a.updatedAt || !b.updatedAt || a.updatedAt === b.updatedAt) return undefined;
  return Date.parse(a.updatedAt) > Date.parse(b.updatedAt);
}

/**
 * Moves `as_of` on for the orders that the last sync vouched for, now that their source reports no change to them.
 * One that a full reading did not list is left behind for good, and so is one too old for the source to report on.
 */
export function confirmOrders(run: Run, source: string, last: string, now: string, days?: number): void {
  const placedFrom = days ? new Date(Date.parse(now) - days * DAY_MS).toISOString() : "";
  const vouchedFor = `source = :source AND as_of >= :last AND as_of < :now
    AND coalesce(record ->> '$.order.placedAt', '') >= :placedFrom`;
  queueOrders(run, vouchedFor, { source, last, now, placedFrom });
  run.execute(`UPDATE listed_orders SET as_of = :now WHERE ${vouchedFor}`, { source, last, now, placedFrom });
}

/** Takes the hashes off a source's own record of an order, once its buyer is forgotten. */
export function eraseContacts(run: Run, source: string, number: string): void {
  const erased = "json_set(record, '$.contacts', json('[]'), '$.isForgotten', json('true'))";
  run.execute(`UPDATE listed_orders SET record = ${erased} WHERE source = ? AND number = ?`, source, number);
}
