// A store's folder with only the importer, for tests of what is read. It is much quicker to open than a whole shop.

import { join } from "node:path";
import Database from "better-sqlite3";
import { openHash } from "../../server/config/secret.ts";
import { storeFile } from "../../server/db/store.ts";
import { importSources } from "../../server/sources/import.ts";
import { tempFolder, writeFiles } from "./shop.ts";

export function emptyStore() {
  const folder = tempFolder();
  const options = { folder, hash: openHash(folder, {}), now: Date.parse("2026-12-15T12:00:00Z") };
  function recordsIn(table) {
    const database = new Database(storeFile(folder), { readonly: true });
    const records = database.prepare(`SELECT record FROM ${table} ORDER BY rowid`).pluck().all();
    database.close();
    return records.map((record) => JSON.parse(record));
  }
  async function importPaths(paths, flags) {
    const { summaries } = await importSources(paths, { ...options, ...flags });
    return summaries;
  }
  return {
    options,
    importPaths,
    importFiles: (files, flags) => importPaths(writeFiles(join(folder, "exports"), files), flags),
    products: () => recordsIn("products"),
    orders: () => recordsIn("orders"),
    passages: () => recordsIn("passages"),
  };
}

/** What one file becomes in an empty store. */
export async function imported(name, content, flags) {
  const store = emptyStore();
  const [summary, ...others] = await store.importFiles({ [name]: content }, flags);
  return { ...summary, others, products: store.products(), orders: store.orders() };
}

/** Each product's prices, by its id. */
export function pricesOf(products) {
  const pricesIn = ({ variants }) => variants.map(({ priceE4 }) => priceE4 && priceE4 / 10_000);
  return Object.fromEntries(products.map((product) => [product.id, pricesIn(product)]));
}
