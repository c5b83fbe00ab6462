// Brings the store database up to date with the configured sources. Each stream is its own transaction.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import type { Environment } from "../../config/read.ts";
import type { SourceEntry } from "../../config/source-schema.ts";
import { isBusy } from "../../db/sqlite.ts";
import { openStoreForWriting, toStoreReader } from "../../db/store.ts";
import { errorMessage, InputError } from "../../errors.ts";
import { VERSION } from "../../package.ts";
import { DAY_MS, MINUTE_MS } from "../../time.ts";
import { ADVICE, withAdviceInWords } from "../advice.ts";
import { readHeldFiles } from "../import/held-files.ts";
import type { ImportOptions } from "../import.ts";
import { changeRecords } from "../records/derive.ts";
import { confirmOrders } from "../records/listings.ts";
import { confirmSources, isWithin, readHoldings } from "../records/sources.ts";
import type { Cursor } from "../vendors/connector.ts";
import { Credentials } from "../vendors/send.ts";
import { NOTHING, readStream, type StreamPass, type Written } from "./read-stream.ts";
import { listStreams, readSyncState, redactMessage, type Stream, saveSyncState } from "./streams.ts";

/** A platform does not report every change, so each day everything is read. */
const FULL_EVERY_MS = DAY_MS;
const LOCK_WAIT_MS = 5 * MINUTE_MS;
const POLL_MS = 100;
const MAX_WARNINGS = 100;

export interface SyncOptions extends Pick<ImportOptions, "folder" | "hash" | "advice" | "onProgress"> {
  environment: Environment;
  now(): number;
  /** Read everything again, changed or not. */
  full?: boolean;
  /** How long to wait for another sync of this folder to end. */
  lockWaitMs?: number;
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
  // One sync at a time. The lock is SQLite's own on a file, so it ends with its process, however that ends.
  const lock = new Database(join(options.folder, "sync.lock"), { timeout: 0 });
  try {
    const isOurs = await takeLock(lock, Date.now() + (options.lockWaitMs ?? LOCK_WAIT_MS));
    if (isOurs) return await syncStreams(streams, database, options);
    return streams.map(({ name }) => ({ name, outcome: "waiting", ...NOTHING }));
  } finally {
    lock.close();
    database.close();
  }
}

async function syncStreams(
  streams: Stream[],
  database: Database.Database,
  options: SyncOptions,
): Promise<SyncResult[]> {
  const credentials = new Credentials(options.environment, options.hash, options.wait);
  const store = toStoreReader(database);
  const shared = { options, database, store, credentials, isForced: options.full ?? false };
  const inWords = (text: string): string => withAdviceInWords(text, options.advice);
  const results: SyncResult[] = [];
  const confirmed: string[] = [];
  let now = 0;
  for (const stream of streams) {
    now = options.now();
    const pass: StreamPass = { ...shared, stream, source: stream.id, now, cursor: {} };
    const result = await syncStream(pass).catch((fault: unknown) => recordFailure(pass, fault));
    const held = readHeldFiles(store, stream.id).map(({ reason }) => `${reason} It waits for you. ${ADVICE.file_held}`);
    if (stream.type !== "files" && !result.error && held.length === 0) confirmed.push(stream.id);
    result.warnings = [...result.warnings, ...held].map(inWords);
    result.error &&= inWords(result.error);
    results.push(result);
  }
  if (confirmed.length > 0) confirmAll(database, confirmed, new Date(now).toISOString());
  return results;
}

/** All at one time, so that two sources of one product do not take turns at being the fresher. */
function confirmAll(database: Database.Database, streams: string[], now: string): void {
  try {
    changeRecords(database, (run) => confirmSources(run, (id) => streams.some((stream) => isWithin(id, stream)), now));
  } catch (error) {
    // An import holds the database. The next sync confirms them.
    if (!isBusy(error)) throw error;
  }
}

async function syncStream(pass: StreamPass): Promise<SyncResult> {
  const { stream, store, database } = pass;
  const { id, name } = stream;
  const last = readSyncState(store, id);
  pass.cursor = chooseCursor(pass, last.cursor);
  const listsChanges = pass.cursor.since !== undefined;
  const written = await readStream(pass);

  const redact = (text: string): string => redactMessage(text, stream, pass.credentials);
  const error = pass.failure && redact(pass.failure);
  const warnings = (written?.warnings ?? []).map(redact);
  // Unless everything was written anew, what the last sync found still stands.
  const addsToLast = listsChanges || !written;
  const standing = addsToLast ? [...new Set([...warnings, ...last.warnings])] : warnings;
  const now = new Date(pass.now).toISOString();
  const cursor = { ...pass.cursor, hadRecords: hasRecords(pass) };
  changeRecords(database, (run) => {
    // A file that has not changed is as old as it was. A server that reports no change vouches for its orders.
    const isVouchedFor = stream.type !== "files" && addsToLast && readHeldFiles(run, id).length === 0;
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
function chooseCursor(pass: StreamPass, last: Cursor): Cursor {
  const settings = pass.options.hash("secret", JSON.stringify([VERSION, pass.stream]));
  const isDue = pass.stream.type !== "files" && pass.now - (last.fullAt ?? 0) >= FULL_EVERY_MS;
  // `import --replace` drops the records of every other source.
  const wasEmptied = last.hadRecords && !hasRecords(pass);
  const needsAll = pass.isForced || isDue || wasEmptied || settings !== last.settings;
  return needsAll ? { settings, fullAt: pass.now, shown: last.shown, sellable: last.sellable } : last;
}

function hasRecords({ store, source }: StreamPass): boolean {
  const { products, passages } = readHoldings(store, source);
  return products + passages > 0;
}

function recordFailure({ stream, credentials, store, database }: StreamPass, fault: unknown): SyncResult {
  const message = fault instanceof InputError ? fault.message : `It could not be synced: ${errorMessage(fault)}.`;
  let error = redactMessage(message, stream, credentials);
  try {
    saveSyncState(database, stream.id, { ...readSyncState(store, stream.id), error });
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
