// Brings the store database up to date with the configured sources. Each stream is its own transaction.

import type Database from "better-sqlite3";
import type { Environment } from "../config/read.ts";
import type { Hash } from "../config/secret.ts";
import type { SourceEntry } from "../config/source-schema.ts";
import { openStore, openStoreForWriting } from "../db/store.ts";
import { errorMessage, InputError } from "../errors.ts";
import { VERSION } from "../package.ts";
import type { Advice } from "./advice.ts";
import type { Progress } from "./import.ts";
import { NOTHING, readStream, type Written } from "./read-stream.ts";
import { Access } from "./sync/access.ts";
import { type Cursor, readState, saveState } from "./sync/cursor.ts";
import { holdingsOf } from "./sync/holdings.ts";
import { takeSyncLock } from "./sync/lock.ts";
import type { Pass } from "./sync/pass.ts";
import { printable, type Stream, streamsOf } from "./sync/streams.ts";
import { confirmOrders } from "./write/orders.ts";

/** A platform does not report every change, so each day everything is read. */
const FULL_EVERY_MS = 24 * 3_600_000;
const PATIENCE_MS = 5 * 60_000;
const MAX_WARNINGS = 100;

export interface SyncOptions {
  folder: string;
  environment: Environment;
  hash: Hash;
  now(): number;
  /** Read everything again, changed or not. */
  full?: boolean;
  advice?: Advice;
  onProgress?(progress: Progress): void;
  /** How long to wait for another sync of this folder to end. */
  patienceMs?: number;
  wait?: Access["wait"];
}

/** The counts are of what this sync wrote. */
export interface SyncResult extends Written {
  name: string;
  /** `waiting`: another sync of this folder is still running. */
  outcome: "synced" | "unchanged" | "waiting" | "failed";
  error?: string;
}

export async function syncSources(entries: SourceEntry[], options: SyncOptions): Promise<SyncResult[]> {
  const streams = streamsOf(entries, options.folder);
  if (streams.length === 0) return [];
  const database = await openStoreForWriting(options.folder);
  const store = await openStore(options.folder);
  const release = await takeSyncLock(options.folder, options.patienceMs ?? PATIENCE_MS);
  try {
    if (!release) return streams.map(({ name }) => ({ name, outcome: "waiting", ...NOTHING }));
    const access = new Access(options.environment, options.wait);
    const results: SyncResult[] = [];
    for (const stream of streams) {
      const pass: Pass = {
        source: stream.id,
        now: options.now(),
        isForced: options.full ?? false,
        access,
        store,
        cursor: {},
      };
      results.push(
        await syncStream(stream, pass, database, options).catch((error) => fail(stream, access, database, error)),
      );
    }
    return results;
  } finally {
    release?.();
    store.close();
    database.close();
  }
}

async function syncStream(
  stream: Stream,
  pass: Pass,
  database: Database.Database,
  options: SyncOptions,
): Promise<SyncResult> {
  const { id, name } = stream;
  const last = readState(database, id);
  pass.cursor = cursorFor(stream, pass, last.cursor, options);

  const listsChanges = pass.cursor.since !== undefined;
  const written = await readStream(stream, pass, { ...options, database });
  const warnings = (written?.warnings ?? []).map((warning) => printable(warning, stream, pass.access));
  const standing = listsChanges || !written ? [...new Set([...warnings, ...last.warnings])] : warnings;
  const readAt = new Date(pass.now).toISOString();
  const cursor = { ...pass.cursor, hadRecords: hasRecords(pass) };
  database
    .transaction(() => {
      // A file that has not changed is as old as it was. A server that reports no change vouches for its orders.
      const isVouchedFor = stream.type !== "files" && (listsChanges || !written);
      const days = "entry" in stream ? stream.entry.orderDays : undefined;
      if (isVouchedFor && last.readAt) confirmOrders(database, id, { last: last.readAt, now: readAt, days });
      saveState(database, id, { readAt, error: null, warnings: standing.slice(0, MAX_WARNINGS), cursor });
    })
    .immediate();
  return { name, outcome: written ? "synced" : "unchanged", ...NOTHING, ...written, warnings };
}

/** The last cursor, or one that asks for everything. */
function cursorFor(stream: Stream, pass: Pass, last: Cursor, { hash }: SyncOptions): Cursor {
  const settings = hash("secret", JSON.stringify([VERSION, stream]));
  const isDue = stream.type !== "files" && pass.now - (last.fullAt ?? 0) >= FULL_EVERY_MS;
  // `import --replace` drops the records of every other source.
  const wasEmptied = last.hadRecords && !hasRecords(pass);
  const needsAll = pass.isForced || isDue || wasEmptied || settings !== last.settings;
  return needsAll ? { settings, fullAt: pass.now, shown: last.shown, sellable: last.sellable } : last;
}

function hasRecords({ store, source }: Pass): boolean {
  const { products, passages } = holdingsOf(store, source);
  return products + passages > 0;
}

function fail(stream: Stream, access: Access, database: Database.Database, fault: unknown): SyncResult {
  const message = fault instanceof InputError ? fault.message : `It could not be synced: ${errorMessage(fault)}.`;
  let error = printable(message, stream, access);
  try {
    saveState(database, stream.id, { ...readState(database, stream.id), error });
  } catch (unsaved) {
    error += ` This could not be recorded either: ${errorMessage(unsaved)}.`;
  }
  return { name: stream.name, outcome: "failed", ...NOTHING, error };
}
