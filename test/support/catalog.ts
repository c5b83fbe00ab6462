// The catalog of some files, as the tools see it, with no server around it.

import { onTestFinished } from "vitest";
import { openStore } from "../../server/db/store.ts";
import { readFilters } from "../../tools/catalog/filters.ts";
import { createCatalog } from "../../tools/catalog/queries.ts";
import { searchProducts } from "../../tools/catalog/search.ts";
import { feed } from "./fixtures.ts";
import { emptyStore } from "./imports.ts";

export async function catalogAfter(load) {
  const importer = emptyStore();
  await load(importer);
  const store = await openStore(importer.options.folder);
  onTestFinished(() => store.close());
  const open = () => createCatalog(store, { url: "https://shop.example.com", currency: "USD" }, importer.options.now);
  const search = (query, limit = 10) => searchProducts(open(), readFilters(query, open()), limit).map(({ id }) => id);
  return { importer, store, catalog: open(), search };
}

/** A product may be just its title, which is then its id too. */
export function catalogWith(products) {
  const records = products.map((product) => (typeof product === "string" ? { title: product } : product));
  const file = feed({ products: records.map((record) => ({ id: record.title, ...record })) });
  return catalogAfter((importer) => importer.importFiles({ "feed.json": file }));
}

/** What a function gives for each key of a table, to be compared with that table. */
export function answersTo(table, answer) {
  return Object.fromEntries(Object.keys(table).map((key) => [key, answer(key)]));
}
