// Uploads are kept in the state database, as records with their contacts hashed, so that every instance can import
// them. Order exports hold names and addresses, so the files themselves are never saved.

import { randomBytes } from "node:crypto";
import type { State, StateDb } from "../db/state.ts";
import type { ChoicesByInput } from "./choices.ts";
import type { Reading, Source } from "./entries.ts";
import type { Forgotten } from "./forget.ts";
import type { Gathered, GatheredEntry } from "./import/gather.ts";
import { type ImportOptions, importUploads, type Upload } from "./import.ts";
import type { Report } from "./report.ts";

/** Of one row of `upload_records`. A move or a backup of the state holds 500 rows in memory. */
const CHUNK_LENGTH = 64 * 1024;
const CHUNKS_PER_READ = 20;

/** All that is kept of a file beside its records. */
interface Description extends Pick<Source, "name" | "times" | "contents"> {
  readings: Omit<Reading, "entries">[];
  choices: ChoicesByInput;
  replace: boolean;
}

export interface Preview {
  batch: string;
  report: Report;
}

interface StoredBatch {
  sources: Source[];
  options: Pick<ImportOptions, "now" | "replace" | "rememberedChoices">;
}

/** Reads the files and keeps their records. No shopper sees any until the batch is published. */
export async function previewUploads(state: State, files: Upload[], options: ImportOptions): Promise<Preview> {
  // Where all else about two files is equal, the greater id counts as the fresher, so it starts with the time.
  const batch = Date.now().toString(36) + randomBytes(3).toString("hex");
  async function onPreview(gathered: Gathered[], choices: ChoicesByInput): Promise<void> {
    const people = await state.db.selectFrom("forgotten").selectAll().execute();
    const forgotten = new Map(people.map(({ person, forgotten_at }) => [person, forgotten_at]));
    for (const one of gathered.filter(({ source }) => !source.passedOver)) {
      const { name, times, contents } = one.source;
      const readings = one.readings.map(({ kind, name }) => ({ kind, name }));
      const replace = options.replace ?? false;
      const description = JSON.stringify({ name, times, contents, readings, choices, replace } satisfies Description);
      const row = { source: one.source.id, batch, description, created_at: options.now, published_at: null };
      await state.db.insertInto("uploads").values(row).execute();
      await saveRecords(state.db, one, forgotten);
    }
  }
  return { batch, report: await importUploads(files, { ...options, onPreview }, batch) };
}

/** A statement for each chunk, so that no shopper's turn waits long for the database. */
async function saveRecords(db: StateDb, { source, readings }: Gathered, forgotten: Map<string, number>): Promise<void> {
  let position = 0;
  for (const [reading, { entries }] of readings.entries()) {
    for (const chunk of toChunks(entries(), forgotten)) {
      const row = { source: source.id, position: position++, reading, entries: chunk };
      await db.insertInto("upload_records").values(row).execute();
    }
  }
}

function* toChunks(entries: Iterable<GatheredEntry>, forgotten: Map<string, number>): Generator<string> {
  let chunk = "";
  for (const entry of entries) {
    // The words of a warning or a bad row can quote a cell, and were for the preview alone.
    if (entry.type === "warning") continue;
    const kept = entry.type === "bad_row" ? { ...entry, where: "a row", cause: "it could not be read" } : entry;
    chunk += (chunk ? "," : "") + JSON.stringify(withoutForgotten(kept, forgotten));
    if (chunk.length < CHUNK_LENGTH) continue;
    yield `[${chunk}]`;
    chunk = "";
  }
  if (chunk) yield `[${chunk}]`;
}

/** `forgotten` has, for each person, the time up to which their orders are no longer theirs. */
function withoutForgotten(entry: GatheredEntry, forgotten: Map<string, number>): GatheredEntry {
  if (entry.type !== "order_record") return entry;
  const { record } = entry;
  const placedAt = record.order.placedAt ? Date.parse(record.order.placedAt) : 0;
  const isTheirs = record.contacts.some((hash) => placedAt <= (forgotten.get(hash) ?? -1));
  return isTheirs ? { ...entry, record: { ...record, contacts: [], isForgotten: true } } : entry;
}

/** Every order that was uploaded before now is covered, whatever its date. */
export async function forgetInUploads(db: StateDb, { hash }: Forgotten): Promise<void> {
  const forgotten = new Map([[hash, Number.POSITIVE_INFINITY]]);
  const rows = await db.selectFrom("upload_records").selectAll().where("entries", "like", `%${hash}%`).execute();
  for (const { source, position, entries } of rows) {
    const kept = (JSON.parse(entries) as GatheredEntry[]).map((entry) => withoutForgotten(entry, forgotten));
    const chunk = db.updateTable("upload_records").where("source", "=", source).where("position", "=", position);
    await chunk.set({ entries: JSON.stringify(kept) }).execute();
  }
}

export async function readBatchState(db: StateDb, batch: string): Promise<"preview" | "published" | "gone"> {
  const row = await db.selectFrom("uploads").select("published_at").where("batch", "=", batch).executeTakeFirst();
  if (!row) return "gone";
  return row.published_at === null ? "preview" : "published";
}

/** Returns how many files this call published, which is none the second time. */
export async function publishBatch(db: StateDb, batch: string, now: number): Promise<number> {
  const waiting = db.updateTable("uploads").where("batch", "=", batch).where("published_at", "is", null);
  return (await waiting.set({ published_at: now }).returning("source").execute()).length;
}

export async function discardBatch(db: StateDb, batch: string): Promise<void> {
  await db.deleteFrom("uploads").where("batch", "=", batch).where("published_at", "is", null).execute();
}

export async function discardPreviewsBefore(db: StateDb, time: number): Promise<void> {
  await db.deleteFrom("uploads").where("published_at", "is", null).where("created_at", "<", time).execute();
}

/** Oldest first. */
export function listPublished(db: StateDb): Promise<{ source: string; batch: string }[]> {
  const published = db.selectFrom("uploads").where("published_at", "is not", null);
  return published.select(["source", "batch"]).orderBy("published_at").orderBy("batch").execute();
}

/** Undefined if it has been removed meanwhile. It is dated by its publishing, so every instance dates it alike. */
export async function readBatch(db: StateDb, batch: string): Promise<StoredBatch | undefined> {
  const rows = await db.selectFrom("uploads").selectAll().where("batch", "=", batch).orderBy("source").execute();
  const [first] = rows;
  if (!first?.published_at) return undefined;
  const { choices, replace }: Description = JSON.parse(first.description);
  const sources = rows.map(({ source: id, description }): Source => {
    const { name, times, contents, readings }: Description = JSON.parse(description);
    async function* read(): AsyncGenerator<Reading> {
      for (const [index, reading] of readings.entries()) yield { ...reading, entries: readRecords(db, id, index) };
    }
    return { id, name, isFile: true, times, contents, read };
  });
  return { sources, options: { now: first.published_at, replace, rememberedChoices: choices } };
}

async function* readRecords(db: StateDb, source: string, reading: number): AsyncGenerator<GatheredEntry> {
  const chunks = db.selectFrom("upload_records").where("source", "=", source).where("reading", "=", reading);
  for (let after = -1; ; ) {
    const next = chunks.where("position", ">", after).orderBy("position").limit(CHUNKS_PER_READ);
    const rows = await next.select(["position", "entries"]).execute();
    if (rows.length === 0) return;
    for (const { position, entries } of rows) {
      after = position;
      yield* JSON.parse(entries) as GatheredEntry[];
    }
  }
}
