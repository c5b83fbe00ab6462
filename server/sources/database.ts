import { join } from "node:path";
import type Database from "better-sqlite3";
import { openSqlite } from "../shop/sqlite.ts";
import { STORE_MIGRATIONS } from "./migrations/all.ts";

export function storeFile(folder: string): string {
  return join(folder, "store.sqlite");
}

export function openStoreForWriting(folder: string): Promise<Database.Database> {
  return openSqlite(storeFile(folder), STORE_MIGRATIONS);
}
