import { statSync } from "node:fs";
import Database from "better-sqlite3";
import type { StoreReader } from "../../tools/store.ts";
import { openStoreForWriting, storeFile } from "../sources/database.ts";
import { catchUpIndex } from "../sources/write/product-index.ts";
import { cacheStatements } from "./sqlite.ts";

/** About 25,000 products. */
const MAX_MAPPED_BYTES = 64 * 2 ** 20;

export interface Store extends StoreReader {
  /** Many reads under one lock, which is quicker, and shows them no import that ends meanwhile. */
  inOneRead<Result>(read: () => Result): Result;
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
  const [prepared, preparedForLists] = [cacheStatements(database), cacheStatements(database)];
  const inTransaction = database.transaction((read: () => unknown) => read());
  return {
    inOneRead: <Result>(read: () => Result) => inTransaction(read) as Result,
    all: <Row>(sql: string, ...parameters: unknown[]) => prepared(sql).all(...parameters) as Row[],
    lists: <Row>(sql: string, ...parameters: unknown[]) =>
      preparedForLists(sql)
        .raw()
        .all(...parameters) as Row[],
    get: <Row>(sql: string, ...parameters: unknown[]) => prepared(sql).get(...parameters) as Row | undefined,
    close: () => database.close(),
  };
}
