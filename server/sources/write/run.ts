import type Database from "better-sqlite3";
import type { Hash } from "../../config/secret.ts";

/** One import's transaction. Each record is stamped with its id, so that what it did not list can be told apart. */
export interface Run {
  id: string;
  loadedAt: string;
  hash: Hash;
  database: Database.Database;
  /** With either of these, a statement is compiled only once. */
  prepared(sql: string): Database.Statement;
  execute(sql: string, ...parameters: unknown[]): Database.RunResult;
}
