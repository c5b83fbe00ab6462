// The store database: products, orders and passages. Only server/sources/ writes its records.

import { statSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import type { StoreReader } from "../../tools/store.ts";
import { type Hash, secretFingerprint } from "../config/secret.ts";
import { catchUpIndex } from "./product-index.ts";
import { cacheStatements, isBusy, type Migrations, openSqlite } from "./sqlite.ts";
import * as records from "./store-migrations/001-records.ts";
import * as search from "./store-migrations/002-search.ts";
import * as passages from "./store-migrations/003-passages.ts";
import * as listings from "./store-migrations/004-listings.ts";
import * as sync from "./store-migrations/005-sync.ts";
import * as forgotten from "./store-migrations/006-forgotten.ts";
import * as sourceRecords from "./store-migrations/007-source-records.ts";
import * as categories from "./store-migrations/008-categories.ts";
import * as chatMarks from "./store-migrations/009-chat-marks.ts";
import * as sourceIds from "./store-migrations/010-source-ids.ts";
import * as orderAges from "./store-migrations/011-order-ages.ts";

/** The database is the user's data, so a released migration is never edited: add another. */
export const STORE_MIGRATIONS: Migrations = {
  "001_records": records,
  "002_search": search,
  "003_passages": passages,
  "004_listings": listings,
  "005_sync": sync,
  "006_forgotten": forgotten,
  "007_source_records": sourceRecords,
  "008_categories": categories,
  "009_chat_marks": chatMarks,
  "010_source_ids": sourceIds,
  "011_order_ages": orderAges,
};

/** About 25,000 products. */
const MAX_MAPPED_BYTES = 64 * 2 ** 20;

export function storeFile(folder: string): string {
  return join(folder, "store.sqlite");
}

export function openStoreForWriting(folder: string): Promise<Database.Database> {
  return openSqlite(storeFile(folder), STORE_MIGRATIONS);
}

/** For a server, where waiting for the lock would stop the thread, and every shopper's answer with it. */
export function isStoreLocked(folder: string): boolean {
  const database = new Database(storeFile(folder), { timeout: 0 });
  try {
    database.exec("BEGIN IMMEDIATE; ROLLBACK");
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  } finally {
    database.close();
  }
}

export interface Store extends StoreReader {
  close(): void;
}

/** The handle that answers shoppers. SQLite itself refuses any write through it. */
export async function openStore(folder: string): Promise<Store> {
  const writable = await openStoreForWriting(folder);
  try {
    catchUpIndex(writable);
  } finally {
    writable.close();
  }
  const database = new Database(storeFile(folder), { readonly: true });
  // Mapped pages need no copy. Only the start of a larger file would be mapped, which costs memory and gains little.
  if (statSync(database.name).size <= MAX_MAPPED_BYTES) database.pragma(`mmap_size = ${MAX_MAPPED_BYTES}`);
  return { ...toStoreReader(database), close: () => database.close() };
}

export function toStoreReader(database: Database.Database): StoreReader {
  const [prepared, preparedForLists] = [cacheStatements(database), cacheStatements(database)];
  const inTransaction = database.transaction((read: () => unknown) => read());
  return {
    inOneRead: <Result>(read: () => Result) => (database.inTransaction ? read() : (inTransaction(read) as Result)),
    all: <Row>(sql: string, ...parameters: unknown[]) => prepared(sql).all(...parameters) as Row[],
    lists: <Row>(sql: string, ...parameters: unknown[]) =>
      preparedForLists(sql)
        .raw()
        .all(...parameters) as Row[],
    get: <Row>(sql: string, ...parameters: unknown[]) => prepared(sql).get(...parameters) as Row | undefined,
  };
}

/** `from` is a table, with any WHERE clause. */
export function countRows(store: StoreReader, from: string, ...parameters: string[]): number {
  return store.get<{ count: number }>(`SELECT count(*) AS count FROM ${from}`, ...parameters)?.count ?? 0;
}

/** Their contacts were hashed under another secret, so no proof can match them. */
export function countLockedOrders(store: StoreReader, hash: Hash): number {
  return countRows(store, "orders WHERE secret_check <> ?", secretFingerprint(hash));
}

/** The currency that most products are priced in. Undefined when no source names any. */
export function commonCurrency(store: StoreReader): string | undefined {
  return store.get<{ currency: string }>(
    `SELECT record ->> 'currency' AS currency FROM products WHERE currency IS NOT NULL
     GROUP BY currency ORDER BY count(*) DESC LIMIT 1`,
  )?.currency;
}

/** Whether it holds the demo's invented records. */
export function hasSampleRecords(store: StoreReader): boolean {
  return store.get("SELECT 1 FROM sources WHERE is_sample") !== undefined;
}
