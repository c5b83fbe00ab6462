// The list of sources: when each was true, which have been replaced, and removing one with all its records.

import { identifyFamily, type KnownSources, readKnownSources, type StoredSource } from "./freshness.ts";
import { queueOrders, queueProducts, type Run } from "./run.ts";

/** Takes a JSON list of ids. */
export const IS_AMONG = "source IN (SELECT value FROM json_each(?))";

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
export function confirmSources(run: Run, known: KnownSources, confirmed: string[], now: string): void {
  const ids = new Set(confirmed);
  for (const source of known.values()) {
    if (!ids.has(source.id)) continue;
    // Only a source that was as fresh or fresher can have been overtaken.
    const earlier = source.confirmedAt ?? "";
    const rivals = [...known.values()].filter(
      (other) => other !== source && (other.confirmedAt ?? other.asOf) >= earlier,
    );
    if (rivals.length === 0) continue;
    const isContested = `${IS_AMONG} AND EXISTS (
      SELECT 1 FROM listed_products AS own INDEXED BY listed_products_by_key
      WHERE own.key = listed_products.key AND own.source = ?)`;
    queueProducts(run, isContested, JSON.stringify(rivals.map(({ id }) => id)), source.id);
    run.hasStalePages = true;
  }
  run.execute(`UPDATE sources SET confirmed_at = ? WHERE ${IS_AMONG}`, now, JSON.stringify(confirmed));
}
