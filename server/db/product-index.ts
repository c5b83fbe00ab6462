// Keeps what search reads in step with the products. The work follows the number that changed, not the catalog's size.

import type Database from "better-sqlite3";
import { extractTexts, type ProductTexts } from "../../tools/catalog/indexed.ts";
import { isAvailable } from "../../tools/catalog/options.ts";
import { pageKey } from "../../tools/catalog/pages.ts";
import { cheapest, isOnSale } from "../../tools/catalog/pricing.ts";
import type { Frequency } from "../../tools/catalog/queries.ts";
import type { Product, Variant } from "../../tools/catalog/records.ts";
import { cacheStatements } from "./sqlite.ts";

const BATCH = 2000;
/** When this share of the catalog changes at once, merging the indexes adds little to the work. */
const LARGE_CHANGE_SHARE = 0.25;
const MAX_UNSAVED_TERMS = 100_000;

type Prepared = ReturnType<typeof cacheStatements>;

/** Queues a product that was added or changed. A trigger queues one that is deleted. */
export function indexProduct(execute: (sql: string, rowid: unknown) => unknown, rowid: number | bigint): void {
  execute("INSERT OR IGNORE INTO index_queue VALUES (?)", rowid);
}

/** Indexes every queued product, in the caller's transaction. */
export function finishIndex(database: Database.Database): void {
  const prepared = cacheStatements(database);
  const vocabulary = new Vocabulary(prepared);
  const countIn = (table: string): number => prepared(`SELECT count(*) FROM ${table}`).pluck().get() as number;
  const isLargeChange = countIn("index_queue") > countIn("product_facts") * LARGE_CHANGE_SHARE;
  const nextBatch = prepared(`SELECT rowid FROM index_queue ORDER BY rowid LIMIT ${BATCH}`).pluck();
  for (let rowids = nextBatch.all() as number[]; rowids.length > 0; rowids = nextBatch.all() as number[]) {
    for (const rowid of rowids) reindex(prepared, vocabulary, rowid);
    prepared("DELETE FROM index_queue WHERE rowid <= ?").run(rowids.at(-1));
    vocabulary.saveIfLarge();
  }
  vocabulary.save();
  if (isLargeChange) mergeSegments(prepared);
}

/** FTS5 leaves an index in several segments, and looks for every word in each. Merging rewrites it all. */
function mergeSegments(prepared: Prepared): void {
  for (const index of ["product_names", "product_terms"]) {
    prepared(`INSERT INTO ${index} (${index}) VALUES ('optimize')`).run();
  }
}

/** Only a migration leaves a queue behind. With none, this takes no lock, which an import may hold for minutes. */
export function catchUpIndex(database: Database.Database): void {
  if (!database.prepare("SELECT 1 FROM index_queue").get()) return;
  database.transaction(() => finishIndex(database)).immediate();
}

function reindex(prepared: Prepared, vocabulary: Vocabulary, rowid: number): void {
  const row = prepared("SELECT page_key, record FROM products WHERE rowid = ?").get(rowid) as
    | { page_key: string | null; record: string }
    | undefined;
  const product: Product | undefined = row && JSON.parse(row.record);
  if (product)
    prepared("INSERT OR REPLACE INTO product_facts VALUES (?, ?, ?, ?, ?, ?, ?)").run(rowid, ...extractFacts(product));
  else prepared("DELETE FROM product_facts WHERE rowid = ?").run(rowid);
  const key = product?.url ? pageKey(product.url) : null;
  if (row && key !== row.page_key) prepared("UPDATE products SET page_key = ? WHERE rowid = ?").run(key, rowid);

  const texts = product && extractTexts(product);
  const readTexts = prepared("SELECT id, thing, title, wording, labels, body FROM product_texts WHERE rowid = ?");
  const old = readTexts.get(rowid) as ProductTexts | undefined;
  // Most changes are of price or stock, and leave the words alone.
  if (old && JSON.stringify(old) === JSON.stringify(texts)) return;
  if (old) {
    dropTexts(prepared, rowid);
    vocabulary.count(old, -1);
  }
  if (texts) {
    addTexts(prepared, rowid, texts);
    vocabulary.count(texts, 1);
  }
}

function addTexts(prepared: Prepared, rowid: number, texts: ProductTexts): void {
  const row = { rowid, ...texts };
  prepared("INSERT INTO product_texts VALUES (@rowid, @id, @thing, @title, @wording, @labels, @body)").run(row);
  prepared("INSERT INTO product_names (rowid, title, labels) VALUES (@rowid, @title, @labels)").run(row);
  prepared("INSERT INTO product_terms (rowid, title, labels, body) VALUES (@rowid, @title, @labels, @body)").run(row);
}

/** FTS5 reads the terms to take out from product_texts, so that row goes last. */
function dropTexts(prepared: Prepared, rowid: number): void {
  for (const table of ["product_names", "product_terms", "product_texts"]) {
    prepared(`DELETE FROM ${table} WHERE rowid = ?`).run(rowid);
  }
}

function extractFacts({ variants, minimumQuantity, category }: Product): (number | string | null)[] {
  const prices = variants.flatMap(listPrices);
  prices.sort((a, b) => a - b);
  const available = isAvailable(variants);
  const priceE4 = cheapest(variants, minimumQuantity)?.priceE4 ?? null;
  const range = [prices[0] ?? null, prices.at(-1) ?? null];
  const mayBeOnSale = variants.some((variant) => variant.sale || isOnSale(variant));
  return [priceE4, ...range, available === null ? null : Number(available), category, Number(mayBeOnSale)];
}

/** A sale starts and ends with no new import, so the bounds must hold both of its prices. */
function listPrices({ priceE4, sale, breaks }: Variant): number[] {
  const prices = [priceE4, sale?.priceE4, sale?.regular.priceE4, ...breaks.map((step) => step.priceE4)];
  return prices.filter((price) => typeof price === "number");
}

/**
 * The table in which search looks up spellings, since scanning FTS5's own is too slow. Changes are gathered in memory,
 * so that a common word is written once and not for every product.
 */
class Vocabulary {
  readonly #prepared: Prepared;
  readonly #changes = new Map<string, Frequency>();

  constructor(prepared: Prepared) {
    this.#prepared = prepared;
  }

  count({ title, labels, body }: ProductTexts, step: 1 | -1): void {
    const seen = new Set([""]);
    for (const [field, text] of [title, labels, body].entries()) {
      for (const term of text.split(" ")) {
        if (seen.has(term)) continue;
        seen.add(term);
        const change = this.#pendingChange(term);
        change.products += step;
        if (field <= 1) change.names += step;
        if (field === 0) change.titles += step;
      }
    }
  }

  saveIfLarge(): void {
    if (this.#changes.size > MAX_UNSAVED_TERMS) this.save();
  }

  save(): void {
    const add = this.#prepared(
      `INSERT INTO vocabulary VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
       SET products = products + excluded.products, names = names + excluded.names, titles = titles + excluded.titles`,
    );
    const dropIfUnused = this.#prepared("DELETE FROM vocabulary WHERE term = ? AND products = 0");
    for (const [term, { products, names, titles }] of this.#changes) {
      add.run(term, products, names, titles);
      if (products <= 0) dropIfUnused.run(term);
    }
    this.#changes.clear();
  }

  #pendingChange(term: string): Frequency {
    const known = this.#changes.get(term);
    if (known) return known;
    const change = { products: 0, names: 0, titles: 0 };
    this.#changes.set(term, change);
    return change;
  }
}
