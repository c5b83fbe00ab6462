// The only code that changes the store database, with write/. Its caller holds the transaction.

import { randomUUID } from "node:crypto";
import type Database from "better-sqlite3";
import { pageKey } from "../../tools/catalog/queries.ts";
import type { Product } from "../../tools/catalog/records.ts";
import type { Hash } from "../shop/secret.ts";
import { statementsOf } from "../shop/sqlite.ts";
import { withinLimits } from "./limits.ts";
import { indexProduct } from "./write/product-index.ts";
import type { Run } from "./write/run.ts";

export class Writer {
  readonly run: Run;

  constructor(database: Database.Database, hash: Hash, now: number) {
    const prepared = statementsOf(database);
    const execute: Run["execute"] = (sql, ...parameters) => prepared(sql).run(...parameters);
    this.run = { id: randomUUID(), loadedAt: new Date(now).toISOString(), hash, database, execute };
  }

  putSource(source: string, isSample: boolean): void {
    this.run.execute("INSERT OR REPLACE INTO sources VALUES (?, ?, ?)", source, Number(isSample), this.run.loadedAt);
  }

  putProduct(source: string, whole: Product): void {
    const product = withinLimits(whole);
    this.dropProduct(product.id);
    const { lastInsertRowid } = this.run.execute(
      "INSERT INTO products (id, source, run, page_key, record) VALUES (?, ?, ?, ?, ?)",
      product.id,
      source,
      this.run.id,
      product.url && pageKey(product.url),
      JSON.stringify(product),
    );
    indexProduct(this.run, lastInsertRowid, product);
  }

  /** Counts a stored product as listed by this run. False when there is none. */
  keepProduct(source: string, id: string): boolean {
    return (
      this.run.execute("UPDATE products SET source = ?, run = ? WHERE id = ?", source, this.run.id, id).changes > 0
    );
  }

  dropProduct(id: string): void {
    this.run.execute("DELETE FROM products WHERE id = ?", id);
  }

  /** Drops the products and passages that this run did not list, and says how many. Orders are never dropped so. */
  dropUnlisted(source: string): number {
    const unlisted = "WHERE source = ? AND run <> ?";
    const products = this.run.execute(`DELETE FROM products ${unlisted}`, source, this.run.id);
    this.run.execute(`DELETE FROM passages ${unlisted}`, source, this.run.id);
    return products.changes;
  }

  countUnlistedProducts(): number {
    return this.run.database.prepare("SELECT count(*) FROM products WHERE run <> ?").pluck().get(this.run.id) as number;
  }

  /** The demo's invented records, orders included. False when there were none. */
  dropSamples(): boolean {
    for (const table of ["products", "passages", "orders"]) {
      this.run.execute(`DELETE FROM ${table} WHERE source IN (SELECT source FROM sources WHERE is_sample)`);
    }
    return this.run.execute("DELETE FROM sources WHERE is_sample").changes > 0;
  }
}
