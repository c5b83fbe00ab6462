// The only code that changes the store database, with write/. Its caller holds the transaction.

import { randomUUID } from "node:crypto";
import type Database from "better-sqlite3";
import { pageKey } from "../../tools/catalog/pages.ts";
import type { Product } from "../../tools/catalog/records.ts";
import type { Hash } from "../config/secret.ts";
import { indexProduct } from "../db/product-index.ts";
import { cacheStatements } from "../db/sqlite.ts";
import { withinLimits } from "./limits.ts";
import type { Run } from "./write/run.ts";

const UNLISTED = "WHERE source = ? AND run <> ?";

interface Listing {
  source: string;
  run: string;
  record: string;
}

export class Writer {
  readonly run: Run;

  constructor(database: Database.Database, hash: Hash, now: number) {
    const prepared = cacheStatements(database);
    const execute: Run["execute"] = (sql, ...parameters) => prepared(sql).run(...parameters);
    this.run = { id: randomUUID(), loadedAt: new Date(now).toISOString(), hash, database, prepared, execute };
  }

  sources(): string[] {
    return this.run.database.prepare<[], string>("SELECT source FROM sources").pluck().all();
  }

  putSource(source: string, isSample: boolean): void {
    this.run.execute(
      `INSERT INTO sources (source, is_sample, loaded_at) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET is_sample = excluded.is_sample, loaded_at = excluded.loaded_at`,
      ...[source, Number(isSample), this.run.loadedAt],
    );
  }

  putProduct(source: string, whole: Product): void {
    const product = withinLimits(whole);
    const record = JSON.stringify(product);
    const isStored = this.keepProduct(source, product.id);
    const changed = "DELETE FROM products WHERE id = ? AND record <> ?";
    // Indexing is most of the work, and most products of a source that is read again have not changed.
    if (isStored && this.run.execute(changed, product.id, record).changes === 0) return;
    this.#insert({ source, run: this.run.id, record }, product);
  }

  #insert({ source, run, record }: Listing, product: Product): void {
    const { lastInsertRowid } = this.run.execute(
      "INSERT INTO products (id, source, run, page_key, record) VALUES (?, ?, ?, ?, ?)",
      ...[product.id, source, run, product.url && pageKey(product.url), record],
    );
    indexProduct(this.run.prepared, lastInsertRowid);
  }

  /** The title under which this source has already listed this id in this run. */
  titleJustListed(source: string, id: string): string | undefined {
    const title = this.run.prepared("SELECT record ->> 'title' FROM products WHERE id = ? AND source = ? AND run = ?");
    return title.pluck().get(id, source, this.run.id) as string | undefined;
  }

  /** Counts a stored product as listed by this run. False when there is none. */
  keepProduct(source: string, id: string): boolean {
    const { execute } = this.run;
    execute("DELETE FROM earlier_listings WHERE id = ? AND source = ?", id, source);
    execute(
      "INSERT INTO earlier_listings SELECT id, source, run, record FROM products WHERE id = ? AND source <> ?",
      ...[id, source],
    );
    return execute("UPDATE products SET source = ?, run = ? WHERE id = ?", source, this.run.id, id).changes > 0;
  }

  /** For a product that the store has unpublished, whoever else still lists it. */
  dropProduct(id: string): void {
    this.run.execute("DELETE FROM products WHERE id = ?", id);
    this.run.execute("DELETE FROM earlier_listings WHERE id = ?", id);
  }

  /** How many of a source's products this run has listed, and how many it has not. */
  countProducts(source: string): { listed: number; unlisted: number } {
    const counts = "SELECT total(run = :run) AS listed, total(run <> :run) AS unlisted FROM";
    const both = "(SELECT run, source FROM products UNION ALL SELECT run, source FROM earlier_listings)";
    const statement = this.run.database.prepare(`${counts} ${both} WHERE source = :source`);
    return statement.get({ run: this.run.id, source }) as { listed: number; unlisted: number };
  }

  /** Drops the products that these sources no longer list and no other does, and says how many. */
  dropUnlistedProducts(sources: string[]): number {
    let dropped = 0;
    for (const source of sources) {
      this.run.execute(`DELETE FROM earlier_listings ${UNLISTED}`, source, this.run.id);
      dropped += this.run.execute(`DELETE FROM products ${UNLISTED}`, source, this.run.id).changes;
    }
    return dropped > 0 ? dropped - this.#restoreEarlierListings() : 0;
  }

  #restoreEarlierListings(): number {
    const { database } = this.run;
    const latest = "SELECT max(rowid) FROM earlier_listings WHERE id NOT IN (SELECT id FROM products) GROUP BY id";
    const rowids = database.prepare<[], number>(latest).pluck().all();
    const take = database.prepare<[number], Listing>("DELETE FROM earlier_listings WHERE rowid = ? RETURNING *");
    for (const rowid of rowids) {
      const listing = take.get(rowid) as Listing;
      this.#insert(listing, JSON.parse(listing.record));
    }
    return rowids.length;
  }

  dropUnlistedPassages(source: string): void {
    this.run.execute(`DELETE FROM passages ${UNLISTED}`, source, this.run.id);
  }

  countUnlistedProducts(): number {
    return this.run.database.prepare("SELECT count(*) FROM products WHERE run <> ?").pluck().get(this.run.id) as number;
  }

  /** The demo's invented records, orders included. False when there were none. */
  dropSamples(): boolean {
    for (const table of ["products", "earlier_listings", "passages", "orders"]) {
      this.run.execute(`DELETE FROM ${table} WHERE source IN (SELECT source FROM sources WHERE is_sample)`);
    }
    return this.run.execute("DELETE FROM sources WHERE is_sample").changes > 0;
  }
}
