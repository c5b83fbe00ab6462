// The only code that changes the store database. Its caller holds the transaction.

import { randomUUID } from "node:crypto";
import type Database from "better-sqlite3";
import { isAvailable } from "../../tools/catalog/options.ts";
import { cheapest } from "../../tools/catalog/pricing.ts";
import { pageKey } from "../../tools/catalog/queries.ts";
import type { Product } from "../../tools/catalog/records.ts";
import { orderId, orderKey, orderKeys } from "../../tools/orders/records.ts";
import { type Passage, textOf } from "../../tools/policy/records.ts";
import { cut } from "../../tools/text/cut.ts";
import { codeTerm, termsOf } from "../../tools/text/terms.ts";
import { emailHashes, phoneHashes } from "../shop/contacts.ts";
import { type Hash, secretCheck } from "../shop/secret.ts";
import { statementsOf } from "../shop/sqlite.ts";
import type { OrderEntry, Page } from "./entries.ts";
import { MAX_LABEL_LENGTH, withinLimits } from "./limits.ts";

/** One import's writes. Each record is stamped with its run, so that what the run did not list can be told apart. */
export class Writer {
  readonly #database: Database.Database;
  readonly #hash: Hash;
  readonly #loadedAt: string;
  readonly #run = randomUUID();
  readonly #prepared: (sql: string) => Database.Statement;
  readonly #secretCheck: string;

  constructor(database: Database.Database, hash: Hash, now: number) {
    this.#database = database;
    this.#prepared = statementsOf(database);
    this.#hash = hash;
    this.#secretCheck = secretCheck(hash);
    this.#loadedAt = new Date(now).toISOString();
  }

  #execute(sql: string, ...parameters: unknown[]): Database.RunResult {
    return this.#prepared(sql).run(...parameters);
  }

  putSource(source: string, isSample: boolean): void {
    this.#execute("INSERT OR REPLACE INTO sources VALUES (?, ?, ?)", source, Number(isSample), this.#loadedAt);
  }

  putProduct(source: string, whole: Product): void {
    const product = withinLimits(whole);
    this.dropProduct(product.id);
    const { lastInsertRowid } = this.#execute(
      "INSERT INTO products (id, source, run, page_key, record) VALUES (?, ?, ?, ?, ?)",
      product.id,
      source,
      this.#run,
      product.url && pageKey(product.url),
      JSON.stringify(product),
    );
    this.#execute(
      "INSERT INTO product_facts VALUES (?, ?, ?, ?, ?, ?)",
      lastInsertRowid,
      product.id,
      ...factsOf(product),
    );
    this.#execute(
      "INSERT INTO product_terms (rowid, title, labels, body) VALUES (?, ?, ?, ?)",
      lastInsertRowid,
      ...productTermsOf(product),
    );
  }

  /** Counts a stored product as listed by this run. False when there is none. */
  keepProduct(source: string, id: string): boolean {
    return this.#execute("UPDATE products SET source = ?, run = ? WHERE id = ?", source, this.#run, id).changes > 0;
  }

  dropProduct(id: string): void {
    this.#execute("DELETE FROM products WHERE id = ?", id);
  }

  /** False when the order has no contact, so that nobody could prove it. */
  putOrder(source: string, { order, aliases, emails, phones, isPartial }: OrderEntry): boolean {
    const id = orderId(order.number);
    const hashes = [
      ...emails.flatMap((email) => emailHashes(email, this.#hash)),
      ...phones.flatMap((phone) => phoneHashes(phone, this.#hash)),
    ];
    const items = order.items.map((item) => ({ ...item, title: cut(item.title, MAX_LABEL_LENGTH) }));
    if (!isPartial) this.#execute("DELETE FROM orders WHERE id = ?", id);
    const row = [id, source, this.#loadedAt, this.#secretCheck, JSON.stringify({ ...order, items })];
    if (this.#execute("INSERT OR IGNORE INTO orders VALUES (?, ?, ?, ?, ?)", ...row).changes > 0) {
      const keys = new Set([...orderKeys(order.number), ...aliases.map(orderKey)]);
      for (const key of keys) this.#execute("INSERT INTO order_numbers VALUES (?, ?)", id, key);
      for (const hash of new Set(hashes)) this.#execute("INSERT INTO order_contacts VALUES (?, ?)", id, hash);
    }
    return hashes.length > 0;
  }

  /** Also replaces the same page from another file, so that a renamed download leaves no old policy behind. */
  putPage(source: string, { title, url, passages }: Page): void {
    const earlier = "run <> ? AND page = ? AND (source = ? OR url = ?)";
    this.#execute(`DELETE FROM passages WHERE ${earlier}`, this.#run, title, source, url);
    for (const passage of passages) this.#putPassage(source, { ...passage, page: title, url });
  }

  #putPassage(source: string, passage: Passage): void {
    const { id, page, url, within, heading } = passage;
    const text = textOf(passage.blocks);
    const { lastInsertRowid } = this.#execute(
      "INSERT INTO passages (id, source, run, page, url, bytes, record) VALUES (?, ?, ?, ?, ?, ?, ?)",
      ...[id, source, this.#run, page, url, Buffer.byteLength(heading + text), JSON.stringify(passage)],
    );
    this.#execute(
      "INSERT INTO passage_terms (rowid, heading, within, body) VALUES (?, ?, ?, ?)",
      ...[lastInsertRowid, indexed([heading]), indexed([page, ...within]), indexed([text])],
    );
  }

  /** Drops the products and passages that this run did not list, and says how many. Orders are never dropped so. */
  dropUnlisted(source: string): number {
    const unlisted = "WHERE source = ? AND run <> ?";
    const products = this.#execute(`DELETE FROM products ${unlisted}`, source, this.#run);
    this.#execute(`DELETE FROM passages ${unlisted}`, source, this.#run);
    return products.changes;
  }

  countUnlistedProducts(): number {
    return this.#database.prepare("SELECT count(*) FROM products WHERE run <> ?").pluck().get(this.#run) as number;
  }

  /** The demo's invented records, orders included. False when there were none. */
  dropSamples(): boolean {
    for (const table of ["products", "passages", "orders"]) {
      this.#execute(`DELETE FROM ${table} WHERE source IN (SELECT source FROM sources WHERE is_sample)`);
    }
    return this.#execute("DELETE FROM sources WHERE is_sample").changes > 0;
  }

  /** Search looks up spellings here, since scanning FTS5's own vocabulary is too slow to do for each query. */
  rebuildVocabulary(): void {
    this.#database.exec(`
      CREATE VIRTUAL TABLE temp.terms_by_field USING fts5vocab (main, product_terms, col);
      DELETE FROM vocabulary;
      INSERT INTO vocabulary SELECT term, max(doc), sum(iif(col = 'title', doc, 0)) FROM terms_by_field GROUP BY term;
      DROP TABLE terms_by_field;
    `);
  }
}

function indexed(texts: (string | null)[]): string {
  return termsOf(texts.join(" ")).join(" ");
}

function productTermsOf({ title, brand, category, tags, variants, lines }: Product): string[] {
  const values = new Set(variants.flatMap((variant) => variant.options.map(({ value }) => value)));
  const codes = new Set(variants.flatMap(({ sku }) => (sku ? codeTerm(sku) : [])));
  const labels = [indexed([brand, category, ...tags, ...values]), ...codes].join(" ");
  return [indexed([title]), labels, indexed(lines)];
}

function factsOf({ variants, minimumQuantity }: Product): (number | null)[] {
  const prices = variants.flatMap(({ priceE4, breaks }) => [priceE4 ?? [], breaks.map((step) => step.priceE4)].flat());
  prices.sort((a, b) => a - b);
  const available = isAvailable(variants);
  const priceE4 = cheapest(variants, minimumQuantity)?.priceE4 ?? null;
  return [priceE4, prices[0] ?? null, prices.at(-1) ?? null, available === null ? null : Number(available)];
}
