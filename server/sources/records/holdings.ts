// What the store database holds from each source.

import { sep } from "node:path";
import type { StoreReader } from "../../../tools/store.ts";
import { findReplacement, type KnownSource, readKnownSources } from "./freshness.ts";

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
  function count(total: string, from: string, among: KnownSource[]): number {
    const sql = `SELECT ${total} AS count FROM ${from} WHERE source IN (SELECT value FROM json_each(?))`;
    return store.get<{ count: number | null }>(sql, JSON.stringify(among.map(({ id }) => id)))?.count ?? 0;
  }
  const catalogs = sources.filter((source) => !findReplacement(source, "hasAllProducts"));
  const pageSets = sources.filter((source) => !findReplacement(source, "hasAllPages"));
  return {
    products: count("sum(state IN ('listed', 'partial'))", "listed_products", catalogs),
    // One source lists a number once, and telling numbers apart takes four times as long as counting them.
    orders: count(sources.length > 1 ? "count(DISTINCT number)" : "count(*)", "listed_orders", sources),
    passages: count("sum(json_array_length(passages))", "listed_pages", pageSets),
  };
}
