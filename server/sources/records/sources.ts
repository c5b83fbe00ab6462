// The list of sources: what each holds, when it was true, which have been replaced, and removing one with its records.

import { sep } from "node:path";
import type { StoreReader } from "../../../tools/store.ts";
import { findReplacement, identifyFamily, type KnownSource, readKnownSources, type StoredSource } from "./freshness.ts";
import { queueOrders, queueProducts, type Run } from "./run.ts";

/** Takes a JSON list of ids. */
export const IS_AMONG = "source IN (SELECT value FROM json_each(?))";

function toIdList(sources: KnownSource[]): string {
  return JSON.stringify(sources.map(({ id }) => id));
}

export interface Holdings {
  products: number;
  orders: number;
  passages: number;
}

/** The files in a folder or a zip are sources of their own, under its path. */
export function isWithin(source: string, id: string): boolean {
  return source === id || source.startsWith(id + sep);
}

export function readHoldings(store: StoreReader, id: string): Holdings {
  const sources = [...readKnownSources(store).values()].filter((source) => isWithin(source.id, id));
  return countHoldings(store, sources);
}

/** Products and passages that another source has replaced are not counted. */
export function countHoldings(store: StoreReader, sources: KnownSource[]): Holdings {
  const catalogs = sources.filter((source) => !findReplacement(source, "hasAllProducts"));
  const pageSets = sources.filter((source) => !findReplacement(source, "hasAllPages"));
  // One source lists a number once, and telling numbers apart takes four times as long as counting them.
  const counted = sources.length > 1 ? "DISTINCT number" : "*";
  return {
    products: aggregate(store, "sum(state IN ('listed', 'partial')) FROM listed_products", catalogs) ?? 0,
    orders: aggregate(store, `count(${counted}) FROM listed_orders`, sources) ?? 0,
    passages: aggregate(store, "sum(json_array_length(passages)) FROM listed_pages", pageSets) ?? 0,
  };
}

/** One figure over these sources' rows of a table. */
export function aggregate<Value = number>(store: StoreReader, select: string, sources: KnownSource[]): Value | null {
  return store.lists<[Value]>(`SELECT ${select} WHERE ${IS_AMONG}`, toIdList(sources))[0]?.[0] ?? null;
}

export function putSource(run: Run, source: StoredSource): void {
  if (run.get("SELECT 1 FROM sources WHERE source = :id AND replaced_by NOT NULL", source))
    queueListings(run, [source.id]);
  run.execute(
    `INSERT OR REPLACE INTO sources (source, is_sample, loaded_at, as_of, saved_at, has_all_products, has_all_pages,
       fingerprint, ends_with_newline, last_keys, confirmed_at)
     VALUES (:id, :isSample, :loadedAt, :asOf, :savedAt, :hasAllProducts, :hasAllPages,
       :fingerprint, :endsWithNewline, :lastKeys, (SELECT confirmed_at FROM sources WHERE source = :id))`,
    source,
  );
  run.execute("DELETE FROM held_files WHERE source = :id", source);
}

/** A file that comes, goes or changes its time may change which copy in its series counts. */
export function queueCopies(run: Run, changed: string[]): void {
  const families = new Set(changed.map(identifyFamily));
  const related = [...readKnownSources(run).values()].filter(({ id }) => families.has(identifyFamily(id)));
  const written = new Set(changed);
  // Writing a file's records queues them, which is enough while it has no copies.
  if (related.every(({ id, newerCopies }) => written.has(id) && newerCopies.length === 0)) return;
  const ids = related.map(({ id }) => id);
  queueListings(run, ids);
}

function queueListings(run: Run, sources: string[]): void {
  if (sources.length === 0) return;
  queueProducts(run, IS_AMONG, JSON.stringify(sources));
  run.hasStalePages = true;
}

/** For --replace. Their records stay, so that removing the replacement brings them back. */
export function replaceSources(run: Run, sources: string[], replacement: string): void {
  queueListings(run, sources);
  run.execute(`UPDATE sources SET replaced_by = ? WHERE ${IS_AMONG}`, replacement, JSON.stringify(sources));
}

/** For a file that has left its folder. Its orders stay. */
export function retireSource(run: Run, source: string): void {
  if (!run.get("SELECT 1 FROM listed_orders WHERE source = ?", source)) {
    removeSources(run, [source]);
    return;
  }
  dropListings(run, [source]);
  run.execute("UPDATE sources SET has_all_products = 0, has_all_pages = 0 WHERE source = ?", source);
}

function dropListings(run: Run, sources: string[]): void {
  queueListings(run, sources);
  for (const table of ["listed_products", "listed_pages", "held_files"]) {
    run.execute(`DELETE FROM ${table} WHERE ${IS_AMONG}`, JSON.stringify(sources));
  }
}

/** With every record that they brought, orders included. The caller queues their copies. */
export function removeSources(run: Run, sources: string[]): void {
  const list = JSON.stringify(sources);
  dropListings(run, sources);
  queueOrders(run, IS_AMONG, list);
  for (const source of sources) restoreReplaced(run, source);
  for (const table of ["listed_orders", "syncs", "sources"])
    run.execute(`DELETE FROM ${table} WHERE ${IS_AMONG}`, list);
}

/** What a source replaced comes back, unless that source has been replaced in its turn. */
function restoreReplaced(run: Run, source: string): void {
  const replaced = run.lists<[string]>("SELECT source FROM sources WHERE replaced_by = ?", source).flat();
  queueListings(run, replaced);
  run.execute(
    "UPDATE sources SET replaced_by = (SELECT replaced_by FROM sources WHERE source = :source) WHERE replaced_by = :source",
    { source },
  );
}

/** A sync has found the products and pages of these sources to be still true. */
export function confirmSources(run: Run, isConfirmed: (id: string) => boolean, now: string): void {
  const known = [...readKnownSources(run).values()];
  const confirmed = known.filter(({ id }) => isConfirmed(id));
  for (const source of confirmed) {
    // Only a source that was as fresh or fresher can have been overtaken.
    const earlier = source.confirmedAt ?? "";
    const rivals = known.filter((other) => other !== source && (other.confirmedAt ?? other.asOf) >= earlier);
    if (rivals.length === 0) continue;
    const isContested = `${IS_AMONG} AND EXISTS (
      SELECT 1 FROM listed_products AS own INDEXED BY listed_products_by_key
      WHERE own.key = listed_products.key AND own.source = ?)`;
    queueProducts(run, isContested, toIdList(rivals), source.id);
    run.hasStalePages = true;
  }
  run.execute(`UPDATE sources SET confirmed_at = ? WHERE ${IS_AMONG}`, now, toIdList(confirmed));
}
