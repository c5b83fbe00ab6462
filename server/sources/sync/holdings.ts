// What the store database holds from each source.

import { sep } from "node:path";
import type { StoreReader } from "../../../tools/store.ts";

export interface Holdings {
  products: number;
  orders: number;
  passages: number;
}

/** The files in a folder or a zip are sources of their own, under its path. */
export function isWithin(source: string, id: string): boolean {
  return source === id || source.startsWith(id + sep);
}

export function holdingsOf(store: StoreReader, id: string): Holdings {
  const all = store.all<{ source: string }>("SELECT source FROM sources").map(({ source }) => source);
  const sources = JSON.stringify(all.filter((source) => isWithin(source, id)));
  const count = (table: string): number =>
    store.get<{ count: number }>(
      `SELECT count(*) AS count FROM ${table} WHERE source IN (SELECT value FROM json_each(?))`,
      sources,
    )?.count ?? 0;
  return {
    products: count("products") + count("earlier_listings"),
    orders: count("orders"),
    passages: count("passages"),
  };
}
