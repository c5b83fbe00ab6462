// Floorwalker's search and the two that it is measured against, over the invented catalog.

import { join } from "node:path";
import Database from "better-sqlite3";
import MiniSearch from "minisearch";
import { openStore } from "../../server/db/store.ts";
import { readFilters } from "../../tools/catalog/filters.ts";
import { createCatalog } from "../../tools/catalog/queries.ts";
import { searchProducts } from "../../tools/catalog/search.ts";
import { type InventedProduct, inventedProducts } from "./catalog.ts";

const LIMIT = 24;

/** The ids of the best products at or under a price in dollars. */
export type Engine = (words: string, maxPrice: number) => string[];

export const ENGINES = { floorwalker, fts5, miniSearch };

/** As `GET /v1/products` does it, whole records included. The folder already holds the catalog. */
async function floorwalker(folder: string): Promise<Engine> {
  const store = await openStore(folder);
  return (words, maxPrice) => {
    const catalog = createCatalog(store, { url: null, currency: "USD" }, Date.now());
    return searchProducts(catalog, readFilters(`${words} under $${maxPrice}`, catalog), LIMIT).map(({ id }) => id);
  };
}

async function fts5(folder: string, count: number): Promise<Engine> {
  return openFts5(folder, inventedProducts(count));
}

export function openFts5(folder: string, products: Iterable<InventedProduct>): Engine {
  const database = new Database(join(folder, "plain.sqlite"));
  database.exec(`
    CREATE VIRTUAL TABLE words USING fts5 (title, tags, description, tokenize = 'porter unicode61');
    CREATE TABLE prices (rowid INTEGER PRIMARY KEY, id TEXT, price REAL)`);
  const addPrice = database.prepare("INSERT INTO prices (id, price) VALUES (?, ?)");
  const addWords = database.prepare("INSERT INTO words (rowid, title, tags, description) VALUES (?, ?, ?, ?)");
  database.transaction(() => {
    for (const { id, price, title, tags, description } of products) {
      addWords.run(addPrice.run(id, Number(price)).lastInsertRowid, title, tags.join(" "), description);
    }
  })();
  const query = database.prepare(
    `SELECT id FROM words(?) CROSS JOIN prices ON prices.rowid = words.rowid
     WHERE price <= ? ORDER BY bm25(words, 3, 2, 1) LIMIT ${LIMIT}`,
  );
  return (words, maxPrice) => query.pluck().all(words.replaceAll(" ", " OR "), maxPrice) as string[];
}

/** It keeps only its index and the prices, not the records. */
async function miniSearch(_folder: string, count: number): Promise<Engine> {
  const index = new MiniSearch({ fields: ["title", "tags", "description"], storeFields: ["price"] });
  for (const product of inventedProducts(count)) index.add(product);
  return (words, maxPrice) =>
    index
      .search(words, { boost: { title: 3, tags: 2 }, filter: ({ price }) => Number(price) <= maxPrice })
      .slice(0, LIMIT)
      .map(({ id }) => id);
}
