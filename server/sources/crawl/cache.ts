// What earlier visits learned, so that the next one asks the site for less. Deleting the file loses nothing else.

import { join } from "node:path";
import { sql } from "kysely";
import { cacheStatements, type Migrations, openSqlite } from "../../db/sqlite.ts";
import { VERSION } from "../../package.ts";
import { DAY_MS } from "../../time.ts";

const CACHE_FILE = "crawl-cache.sqlite";
const FORGET_AFTER_MS = 14 * DAY_MS;

const MIGRATIONS: Migrations = {
  "001-notes": {
    async up(db) {
      await sql`CREATE TABLE notes (
        key TEXT PRIMARY KEY, version TEXT NOT NULL, checked_at INTEGER NOT NULL,
        etag TEXT, modified TEXT, lastmod TEXT, value TEXT NOT NULL)`.execute(db);
    },
  },
};

/** What tells whether a page has changed: its two headers, and the date that the sitemap gave it. */
export interface Stamp {
  checkedAt: number;
  etag: string | null;
  modified: string | null;
  lastmod: string | null;
}

export interface CrawlCache {
  get<Value>(key: string): (Stamp & { value: Value }) | undefined;
  set(key: string, value: unknown, stamp?: Partial<Stamp>): void;
  /** Notes that what is kept was found to be still true. */
  confirm(key: string, lastmod: string | null): void;
  close(): void;
}

/** With no folder, it lasts only until it is closed. */
export async function openCrawlCache(folder: string | undefined, now: number): Promise<CrawlCache> {
  const database = await openSqlite(folder ? join(folder, CACHE_FILE) : ":memory:", MIGRATIONS);
  const prepared = cacheStatements(database);
  database.pragma("synchronous = NORMAL");
  // Another version may read the same page differently.
  prepared("DELETE FROM notes WHERE version <> ? OR checked_at < ?").run(VERSION, now - FORGET_AFTER_MS);
  return {
    get(key) {
      const select = prepared(
        "SELECT checked_at AS checkedAt, etag, modified, lastmod, value FROM notes WHERE key = ?",
      );
      const row = select.get(key) as (Stamp & { value: string }) | undefined;
      return row && { ...row, value: JSON.parse(row.value) };
    },
    set(key, value, { etag = null, modified = null, lastmod = null } = {}) {
      const row = [key, VERSION, now, etag, modified, lastmod, JSON.stringify(value)];
      prepared("INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?)").run(...row);
    },
    confirm: (key, lastmod) =>
      prepared("UPDATE notes SET checked_at = ?, lastmod = ? WHERE key = ?").run(now, lastmod, key),
    close: () => database.close(),
  };
}
