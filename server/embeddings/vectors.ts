// The vectors of the store's texts, in a cache that is keyed by the text. Deleting its file loses nothing, and no
// shopper's message is ever put in it.

import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import type { Encoder } from "./encoder.ts";
import { MODEL } from "./model.ts";

/** A unit vector's numbers are all but never above 0.4, so this many times each fits in a byte. */
const SCALE = 300;

export type Vector = Int8Array;

export interface VectorCache {
  /** Made and kept, if the text is new. */
  get(text: string): Promise<Vector>;
  /** Deletes the vectors that have not been asked for since the last call. */
  dropUnused(): void;
}

export function cosine(query: Float32Array, vector: Vector): number {
  let sum = 0;
  for (let at = 0; at < MODEL.dimensions; at++) sum += (query[at] as number) * (vector[at] as number);
  return sum / SCALE;
}

export function toFloats(vector: Vector): Float32Array {
  return Float32Array.from(vector, (value) => value / SCALE);
}

export function openVectorCache(folder: string, encoder: Encoder): VectorCache {
  const database = openOrReplace(join(folder, "vectors.sqlite"));
  const read = database.prepare("SELECT vector FROM vectors WHERE key = ?").pluck();
  const write = database.prepare("INSERT OR REPLACE INTO vectors VALUES (?, ?)");
  const markUsed = database.prepare("INSERT OR IGNORE INTO used VALUES (?)");
  return {
    async get(text) {
      const key = createHash("sha256").update(MODEL.revision).update(text).digest().subarray(0, 16);
      markUsed.run(key);
      const kept = read.get(key) as Buffer | undefined;
      if (kept?.length === MODEL.dimensions) return new Int8Array(kept);
      const toByte = (value: number): number => Math.max(-127, Math.min(127, Math.round(value * SCALE)));
      const vector = Int8Array.from(await encoder.encode(text), toByte);
      write.run(key, Buffer.from(vector.buffer));
      return vector;
    },
    dropUnused: () => database.exec("DELETE FROM vectors WHERE key NOT IN used; DELETE FROM used"),
  };
}

function openOrReplace(file: string): Database.Database {
  try {
    return open(file);
  } catch (error) {
    if (!/^SQLITE_(?:CORRUPT|NOTADB)/.test((error as { code?: string }).code ?? "")) throw error;
    for (const ending of ["", "-wal", "-shm"]) rmSync(file + ending, { force: true });
    return open(file);
  }
}

function open(file: string): Database.Database {
  const database = new Database(file);
  // The check reads every page, so that damage anywhere shows now and not in a shopper's turn.
  const isSound = database.pragma("quick_check(1)", { simple: true }) === "ok";
  if (!isSound) throw Object.assign(new Error(`${file} is damaged`), { code: "SQLITE_CORRUPT" });
  database.exec(`
    PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -2000; PRAGMA temp.cache_size = -2000;
    CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL);
    CREATE TEMP TABLE used (key BLOB PRIMARY KEY) WITHOUT ROWID`);
  return database;
}
