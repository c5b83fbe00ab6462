// What one sync of a stream leaves for the next. It is saved after the records are, so a sync that is killed in
// between only reads the same changes again.

import type Database from "better-sqlite3";

export interface Cursor {
  /** A digest of the stream's config, the release and the secret. When one changes, everything is read again. */
  settings?: string;
  /** When everything was last read. */
  fullAt?: number;
  /** Changes are asked for from this time. Without it, everything is. */
  since?: string;
  /** Each product that the platform has, by its key there: our id for it, or null if shoppers cannot see it. */
  shown?: Record<string, string | null>;
  /** A digest of each entry of the last reading, or for files one of their sizes and times. */
  digests?: string[];
  /** Shopify would not show the emails on orders. */
  lackedContacts?: boolean;
  hadRecords?: boolean;
  /** How many products a supplier last listed. */
  sellable?: number;
  supplier?: {
    /** What has changed since then is read again, and so is what could not be read last time. */
    since?: string;
    unread?: string[];
    /** Where the round of stock calls goes on from. */
    stockFrom?: number;
  };
}

interface SyncState {
  readAt: string | null;
  error: string | null;
  warnings: string[];
  cursor: Cursor;
}

export function readState(database: Database.Database, source: string): SyncState {
  const row = database
    .prepare<[string], { read_at: string | null; error: string | null; warnings: string; cursor: string }>(
      "SELECT * FROM syncs WHERE source = ?",
    )
    .get(source);
  if (!row) return { readAt: null, error: null, warnings: [], cursor: {} };
  return { readAt: row.read_at, error: row.error, warnings: JSON.parse(row.warnings), cursor: JSON.parse(row.cursor) };
}

export function saveState(database: Database.Database, source: string, state: SyncState): void {
  database
    .prepare("INSERT OR REPLACE INTO syncs VALUES (?, ?, ?, ?, ?)")
    .run(source, state.readAt, state.error, JSON.stringify(state.warnings), JSON.stringify(state.cursor));
}

/** Until the next `saveState`, the digests may not be those of the stored records. */
export function forgetDigests(database: Database.Database, source: string): void {
  database.prepare("UPDATE syncs SET cursor = json_remove(cursor, '$.digests') WHERE source = ?").run(source);
}
