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

/** With the time of its freshest order. */
export function holdingsOf(store: StoreReader, id: string): Holdings & { ordersAsOf: string | null } {
  const all = store.all<{ source: string }>("SELECT source FROM sources").map(({ source }) => source);
  const sources = JSON.stringify(all.filter((source) => isWithin(source, id)));
  const select = <Value>(column: string, table: string): Value | undefined =>
    store.get<{ found: Value }>(
      `SELECT ${column} AS found FROM ${table} WHERE source IN (SELECT value FROM json_each(?))`,
      sources,
    )?.found;
  const count = (table: string): number => select<number>("count(*)", table) ?? 0;
  const orders = count("orders");
  return {
    products: count("products") + count("earlier_listings"),
    orders,
    passages: count("passages"),
    ordersAsOf: orders > 0 ? (select<string>("max(as_of)", "orders") ?? null) : null,
  };
}
