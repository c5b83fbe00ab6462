// What one sync of a stream leaves for the next. It is saved after the records are, so a sync that is killed in
// between only reads the same changes again.

import type Database from "better-sqlite3";
import type { StoreReader } from "../../../tools/store.ts";
import type { Cursor } from "../vendors/connector.ts";

interface SyncState {
  readAt: string | null;
  error: string | null;
  warnings: string[];
  cursor: Cursor;
}

export function readSyncState(store: StoreReader, source: string): SyncState {
  const sql = "SELECT read_at AS readAt, error, warnings, cursor FROM syncs WHERE source = ?";
  const {
    readAt = null,
    error = null,
    warnings,
    cursor,
  } = store.get<Record<keyof SyncState, string | null>>(sql, source) ?? {};
  return { readAt, error, warnings: JSON.parse(warnings ?? "[]"), cursor: JSON.parse(cursor ?? "{}") };
}

export function saveSyncState(database: Database.Database, source: string, state: SyncState): void {
  database
    .prepare("INSERT OR REPLACE INTO syncs VALUES (?, ?, ?, ?, ?)")
    .run(source, state.readAt, state.error, JSON.stringify(state.warnings), JSON.stringify(state.cursor));
}
