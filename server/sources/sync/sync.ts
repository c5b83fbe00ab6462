// Brings the store database up to date with the configured sources. Each stream is its own transaction.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import type { Environment } from "../../config/read.ts";
import type { Hash } from "../../config/secret.ts";
import type { SourceEntry } from "../../config/source-schema.ts";
import { isBusy } from "../../db/sqlite.ts";
import { openStore, openStoreForWriting, toStoreReader } from "../../db/store.ts";
import { errorMessage, InputError } from "../../errors.ts";
import { VERSION } from "../../package.ts";
import { ADVICE, type Advice, withAdviceInWords } from "../advice.ts";
import { readHeldFiles } from "../held-files.ts";
import type { Progress } from "../import.ts";
import { changeRecords } from "../records/derive.ts";
import { confirmOrders } from "../records/listings.ts";
import { confirmSources, isWithin, readHoldings } from "../records/sources.ts";
import { Credentials, type Cursor, type Pass } from "../vendors/connector.ts";
import { readSyncState, saveSyncState } from "./cursor.ts";
import { NOTHING, readStream, type Written } from "./read-stream.ts";
import { listStreams, redactMessage, type Stream } from "./streams.ts";

/** A platform does not report every change, so each day everything is read. */
const FULL_EVERY_MS = 24 * 3_600_000;
const PATIENCE_MS = 5 * 60_000;
const POLL_MS = 100;
const MAX_WARNINGS = 100;

interface SyncOptions {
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
  wait?: Credentials["wait"];
  /** A source of which only a part can be read writes nothing. */
  isAllOrNothing?: boolean;
}

/** The counts are of what this sync wrote. */
export interface SyncResult extends Written {
  name: string;
  /** `waiting`: another sync of this folder is still running. */
  outcome: "synced" | "unchanged" | "waiting" | "failed";
  error?: string;
}

export async function syncSources(entries: SourceEntry[], options: SyncOptions): Promise<SyncResult[]> {
  const streams = listStreams(entries, options.folder);
  if (streams.length === 0) return [];
  const database = await openStoreForWriting(options.folder);
  const store = await openStore(options.folder);
  // One sync at a time. The lock is SQLite's own on a file, so it ends with its process, however that ends.
  const lock = new Database(join(options.folder, "sync.lock"), { timeout: 0 });
  try {
    const isOurs = await takeLock(lock, Date.now() + (options.patienceMs ?? PATIENCE_MS));
    if (!isOurs) return streams.map(({ name }) => ({ name, outcome: "waiting", ...NOTHING }));
    const credentials = new Credentials(options.environment, options.hash, options.wait);
    const results: SyncResult[] = [];
    const confirmed: string[] = [];
    let readAt = 0;
    for (const stream of streams) {
      readAt = options.now();
      const pass = { source: stream.id, now: readAt, isForced: options.full ?? false, credentials, store, cursor: {} };
      const result = await syncStream(stream, pass, database, options).catch((error) =>
        recordFailure(stream, credentials, database, error),
      );
      if (stream.type !== "files" && result.outcome !== "failed") confirmed.push(stream.id);
      const held = readHeldFiles(store, stream.id).map(
        ({ reason }) => `${reason} It waits for you. ${ADVICE.file_held}`,
      );
      const warnings = [...result.warnings, ...held].map((text) => withAdviceInWords(text, options.advice));
      results.push({
        ...result,
        warnings,
        ...(result.error && { error: withAdviceInWords(result.error, options.advice) }),
      });
    }
    confirmAll(database, confirmed, readAt);
    return results;
  } finally {
    lock.close();
    store.close();
    database.close();
  }
}

/** All at one time, so that two sources of one product do not take turns at being the fresher. */
function confirmAll(database: Database.Database, streams: string[], now: number): void {
  if (streams.length === 0) return;
  try {
    changeRecords(database, (run) => {
      const current = streams.filter((stream) => readHeldFiles(run, stream).length === 0);
      confirmSources(run, (id) => current.some((stream) => isWithin(id, stream)), new Date(now).toISOString());
    });
  } catch (error) {
    // An import holds the database. The next sync confirms them.
    if (!isBusy(error)) throw error;
  }
}

async function syncStream(
  stream: Stream,
  pass: Pass,
  database: Database.Database,
  options: SyncOptions,
): Promise<SyncResult> {
  const { id, name } = stream;
  let error: string | undefined;
  function onFailure(cause: string): void {
    if (options.isAllOrNothing) throw new InputError("partly_read", cause);
    error = redactMessage(cause, stream, pass.credentials);
  }
  const last = readSyncState(pass.store, id);
  pass.cursor = chooseCursor(stream, pass, last.cursor, options);

  const listsChanges = pass.cursor.since !== undefined;
  const written = await readStream(stream, pass, { ...options, database, onFailure });
  const warnings = (written?.warnings ?? []).map((warning) => redactMessage(warning, stream, pass.credentials));
  const standing = listsChanges || !written ? [...new Set([...warnings, ...last.warnings])] : warnings;
  const now = new Date(pass.now).toISOString();
  const cursor = { ...pass.cursor, hadRecords: hasRecords(pass) };
  changeRecords(database, (run) => {
    // A file that has not changed is as old as it was. A server that reports no change vouches for its orders.
    const isVouchedFor = stream.type !== "files" && (listsChanges || !written) && readHeldFiles(run, id).length === 0;
    const days = "entry" in stream ? stream.entry.orderDays : undefined;
    if (isVouchedFor && last.readAt) confirmOrders(run, id, last.readAt, now, days);
    const readAt = error ? last.readAt : now;
    saveSyncState(database, id, { readAt, error: error ?? null, warnings: standing.slice(0, MAX_WARNINGS), cursor });
  });
  const counts = { ...NOTHING, ...written, warnings };
  if (error) return { name, outcome: "failed", ...counts, error };
  return { name, outcome: written ? "synced" : "unchanged", ...counts };
}

/** The last cursor, or one that asks for everything. */
function chooseCursor(stream: Stream, pass: Pass, last: Cursor, { hash }: SyncOptions): Cursor {
  const settings = hash("secret", JSON.stringify([VERSION, stream]));
  const isDue = stream.type !== "files" && pass.now - (last.fullAt ?? 0) >= FULL_EVERY_MS;
  // `import --replace` drops the records of every other source.
  const wasEmptied = last.hadRecords && !hasRecords(pass);
  const needsAll = pass.isForced || isDue || wasEmptied || settings !== last.settings;
  return needsAll ? { settings, fullAt: pass.now, shown: last.shown, sellable: last.sellable } : last;
}

function hasRecords({ store, source }: Pass): boolean {
  const { products, passages } = readHoldings(store, source);
  return products + passages > 0;
}

function recordFailure(
  stream: Stream,
  credentials: Credentials,
  database: Database.Database,
  fault: unknown,
): SyncResult {
  const message = fault instanceof InputError ? fault.message : `It could not be synced: ${errorMessage(fault)}.`;
  let error = redactMessage(message, stream, credentials);
  try {
    saveSyncState(database, stream.id, { ...readSyncState(toStoreReader(database), stream.id), error });
  } catch (unsaved) {
    error += ` This could not be recorded either: ${errorMessage(unsaved)}.`;
  }
  return { name: stream.name, outcome: "failed", ...NOTHING, error };
}

async function takeLock(lock: Database.Database, deadline: number): Promise<boolean> {
  while (true) {
    try {
      lock.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
      return true;
    } catch (error) {
      if (!isBusy(error)) throw error;
      if (Date.now() >= deadline) return false;
      await sleep(POLL_MS);
    }
  }
}
