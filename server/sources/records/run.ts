// One transaction on the store database. Writers change what a source lists and note what that may affect, and
// derive.ts then brings what shoppers see into line.

import { randomUUID } from "node:crypto";
import type Database from "better-sqlite3";
import type { StoreReader } from "../../../tools/store.ts";
import { cacheStatements } from "../../db/sqlite.ts";
import { toStoreReader } from "../../db/store.ts";

export interface Run extends StoreReader {
  /** Each product and page is stamped with it, so that those which this run did not list can be told apart. */
  id: string;
  database: Database.Database;
  execute(sql: string, ...parameters: unknown[]): Database.RunResult;
  hasStalePages: boolean;
}

/** The keys of products and the numbers of orders that have to be derived again, in the order that they were read. */
const QUEUES = `
  CREATE TEMP TABLE IF NOT EXISTS stale_products (key TEXT NOT NULL UNIQUE);
  CREATE TEMP TABLE IF NOT EXISTS stale_orders (key TEXT NOT NULL UNIQUE)`;

/** The caller holds the transaction. */
export function startRun(database: Database.Database): Run {
  database.exec(QUEUES);
  const prepared = cacheStatements(database);
  return {
    ...toStoreReader(database),
    id: randomUUID(),
    database,
    execute: (sql, ...parameters) => prepared(sql).run(...parameters),
    hasStalePages: false,
  };
}

export function queueProduct(run: Run, key: string): void {
  run.execute("INSERT OR IGNORE INTO stale_products VALUES (?)", key);
}

/** `where` picks rows of `listed_products`. */
export function queueProducts(run: Run, where: string, ...parameters: unknown[]): void {
  const sql = `INSERT OR IGNORE INTO stale_products SELECT key FROM listed_products WHERE ${where} ORDER BY rowid`;
  run.execute(sql, ...parameters);
}

export function queueOrder(run: Run, number: string): void {
  run.execute("INSERT OR IGNORE INTO stale_orders VALUES (?)", number);
}

/** `where` picks rows of `listed_orders`. */
export function queueOrders(run: Run, where: string, ...parameters: unknown[]): void {
  run.execute(`INSERT OR IGNORE INTO stale_orders SELECT number FROM listed_orders WHERE ${where}`, ...parameters);
}
