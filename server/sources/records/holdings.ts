// What the store database holds from each source.

import { sep } from "node:path";
import type { StoreReader } from "../../../tools/store.ts";
import { findReplacement, type KnownSource, readKnownSources } from "./freshness.ts";
import { IS_AMONG } from "./sources.ts";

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
  const ids = JSON.stringify(sources.map(({ id }) => id));
  return store.lists<[Value]>(`SELECT ${select} WHERE ${IS_AMONG}`, ids)[0]?.[0] ?? null;
}
