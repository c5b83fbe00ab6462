// What one sync of a stream leaves for the next. It is saved after the records are, so a sync that is killed in
// between only reads the same changes again.

import type Database from "better-sqlite3";
import type { Cursor } from "../vendors/connector.ts";

interface SyncState {
  readAt: string | null;
  error: string | null;
  warnings: string[];
  cursor: Cursor;
}

export function readSyncState(database: Database.Database, source: string): SyncState {
  const row = database
    .prepare<[string], { read_at: string | null; error: string | null; warnings: string; cursor: string }>(
      "SELECT * FROM syncs WHERE source = ?",
    )
    .get(source);
  if (!row) return { readAt: null, error: null, warnings: [], cursor: {} };
  return { readAt: row.read_at, error: row.error, warnings: JSON.parse(row.warnings), cursor: JSON.parse(row.cursor) };
}

export function saveSyncState(database: Database.Database, source: string, state: SyncState): void {
  database
    .prepare("INSERT OR REPLACE INTO syncs VALUES (?, ?, ?, ?, ?)")
    .run(source, state.readAt, state.error, JSON.stringify(state.warnings), JSON.stringify(state.cursor));
}

/** Until the next `saveState`, the digests may not be those of the stored records. */
export function forgetDigests(database: Database.Database, source: string): void {
  database.prepare("UPDATE syncs SET cursor = json_remove(cursor, '$.digests') WHERE source = ?").run(source);
}
