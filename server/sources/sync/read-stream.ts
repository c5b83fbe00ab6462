// Hands each kind of stream to the code that reads it.

import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type Database from "better-sqlite3";
import type { SupplierEntry } from "../../config/source-schema.ts";
import type { Report } from "../commit.ts";
import { siteSource } from "../crawl/source.ts";
import type { Entry, Kind, Reading, Source } from "../entries.ts";
import { type ImportOptions, importFrom, importSources, sourcesAt } from "../import.ts";
import { type Holdings, readHoldings } from "../records/holdings.ts";
import { putSupplierNews } from "../records/supplier-orders.ts";
import type { Cursor, Pass, StorePart } from "../vendors/connector.ts";
import { supplierProducts } from "../vendors/promostandards/catalog.ts";
import { connectSupplier } from "../vendors/promostandards/client.ts";
import { supplierOrders } from "../vendors/promostandards/orders.ts";
import { readShopify } from "../vendors/shopify/connector.ts";
import { readWooCommerce } from "../vendors/woocommerce/connector.ts";
import { forgetDigests } from "./cursor.ts";
import type { Stream } from "./streams.ts";

const KINDS: Record<StorePart, Kind> = { products: "catalog", orders: "orders", pages: "policy" };

export interface Written {
  products: number;
  orders: number;
  passages: number;
  /** Products that shoppers no longer see. */
  dropped: number;
  warnings: string[];
}

export const NOTHING: Written = { products: 0, orders: 0, passages: 0, dropped: 0, warnings: [] };

interface Writing extends Pick<ImportOptions, "folder" | "hash" | "advice" | "onProgress"> {
  database: Database.Database;
}

/** Null when nothing has changed. */
export async function readStream(stream: Stream, pass: Pass, writing: Writing): Promise<Written | null> {
  const { folder, hash, advice, onProgress, database } = writing;
  if (stream.type === "promostandards" && stream.part === "orders") return joinOrders(stream.entry, pass, writing);
  const columns = "columns" in stream ? stream.columns : undefined;
  const options: ImportOptions = { folder, hash, advice, onProgress, columns, now: pass.now, isUnattended: true };
  const shownBefore = pass.cursor.shown;
  const report = await importStream(stream, pass, options, () => forgetDigests(database, stream.id));
  if (!report) return null;
  // A connector knows a product that has only changed its handle, and does not count it as gone.
  const dropped = shownBefore ? countGone(shownBefore, pass.cursor.shown) : report.changes.products.dropped.count;
  return { ...writtenBy(report), dropped };
}

async function joinOrders(entry: SupplierEntry, pass: Pass, { database, hash }: Writing): Promise<Written | null> {
  const { news, warnings } = await supplierOrders(connectSupplier(entry, pass.access), entry, pass);
  const orders = putSupplierNews(database, pass.source, news);
  const digest = hash("secret", warnings.join());
  const isSame = orders === 0 && digest === pass.cursor.digests?.[0];
  pass.cursor.digests = [digest];
  return isSame ? null : { ...NOTHING, orders, warnings };
}

async function importStream(
  stream: Stream,
  pass: Pass,
  options: ImportOptions,
  beforeWriting: () => void,
): Promise<Report | null> {
  if (stream.type === "files") return importFiles(stream.location, pass, options);
  const changes = { cursor: pass.cursor, dropsRepeats: pass.cursor.since !== undefined, beforeWriting };
  if (stream.type !== "download") {
    const source = sourceOf(stream, pass, options.folder);
    return importChanges(
      [watchForFailure(source, readHoldings(pass.store, stream.id), pass.onFailure)],
      options,
      changes,
    );
  }
  // It may be a zip, and a file may have left it.
  return importChanges(await sourcesAt(stream.location, options), { ...options, within: [stream.id + sep] }, changes);
}

async function importFiles(path: string, { cursor }: Pass, options: ImportOptions): Promise<Report | null> {
  // Taken first, so that a file which is still being written is read again next time.
  const stamp = stampFiles(path);
  if (cursor.digests?.[0] === stamp) return null;
  cursor.digests = [stamp];
  return importSources([path], options);
}

function sourceOf(stream: Stream, pass: Pass, folder: string): Source {
  const { id, name } = stream;
  const site = { folder, now: pass.now, isAfresh: pass.isForced };
  const listing = (part: StorePart, entries: AsyncIterable<Entry>): Source => ({
    id,
    name,
    isPartial: pass.cursor.since !== undefined,
    async *read() {
      yield { kind: KINDS[part], entries };
    },
  });
  switch (stream.type) {
    case "shopify":
      return listing(stream.part, readShopify(stream.entry, stream.part, pass));
    case "woocommerce":
      if (stream.part !== "pages") return listing(stream.part, readWooCommerce(stream.entry, stream.part, pass));
      return Object.assign(siteSource(stream.entry.url, { ...site, only: "policy" }), { id, name });
    case "promostandards":
      return listing("products", supplierProducts(connectSupplier(stream.entry, pass.access), stream.entry, pass));
    default:
      return siteSource(stream.location, site);
  }
}

function countGone(before: Cursor["shown"] = {}, after: Cursor["shown"] = {}): number {
  return Object.entries(before).filter(([key, id]) => id !== null && !after[key]).length;
}

function writtenBy({ loaded }: Report): Omit<Written, "dropped"> {
  const summaries = loaded.map(({ summary }) => summary);
  const total = (key: "products" | "orders" | "passages"): number => summaries.reduce((sum, one) => sum + one[key], 0);
  const warnings = summaries.flatMap((summary) => summary.warnings);
  return { products: total("products"), orders: total("orders"), passages: total("passages"), warnings };
}

// Imports sources only if they say something that they did not say last time.

const DIGEST_LENGTH = 12;

interface Changes {
  cursor: Cursor;
  /** The source lists changes, and asks a little further back than it must. What it repeats is left out. */
  dropsRepeats: boolean;
  beforeWriting(): void;
}

/** Stops an import after the reading and before the writing. */
class NothingNew extends Error {}

/** Null when nothing was new. */
export async function importChanges(
  sources: Source[],
  options: ImportOptions,
  changes: Changes,
): Promise<Report | null> {
  const { cursor, dropsRepeats, beforeWriting } = changes;
  const earlier = new Set(cursor.digests);
  const digests = new Set<string>();
  let hasNew = false;

  async function* noted(entries: Reading["entries"]): AsyncGenerator<Entry> {
    for await (const entry of entries) {
      // Keyed, since an order's entry has its email.
      const digest = options.hash("secret", JSON.stringify(entry)).slice(0, DIGEST_LENGTH);
      digests.add(digest);
      hasNew ||= !earlier.has(digest);
      if (!dropsRepeats || !earlier.has(digest)) yield entry;
    }
  }

  async function* read(source: Source): AsyncGenerator<Reading> {
    for await (const reading of source.read()) yield { ...reading, entries: noted(reading.entries) };
    if (source !== sources.at(-1)) return;
    const isSame = !hasNew && (dropsRepeats || digests.size === cursor.digests?.length);
    cursor.digests = [...digests];
    if (isSame) throw new NothingNew();
    beforeWriting();
  }

  // Not a copy, since a source says only after its reading whether that was whole.
  const watched = sources.map((source): Source => Object.assign(Object.create(source), { read: () => read(source) }));
  return importFrom(watched, options).catch((error: unknown) => {
    if (error instanceof NothingNew) return null;
    throw error;
  });
}

// A site can answer, and give its policy pages, while it refuses its list of products. That sync has failed.

/** Gives the same source, which calls `onFailure` at the end of a reading that could not get at one kind of record. */
export function watchForFailure(source: Source, before: Holdings, onFailure: (cause: string) => void): Source {
  const causes: Partial<Record<Kind, string>> = {};
  const lastWarnings: Partial<Record<Kind, string>> = {};
  const found = new Set<Kind>();

  async function* watched({ kind, entries }: Reading): AsyncGenerator<Entry> {
    for await (const entry of entries) {
      if (entry.type !== "warning") found.add(kind);
      else if (entry.isFailure) causes[kind] ??= entry.text;
      else lastWarnings[kind] = entry.text;
      yield entry;
    }
  }

  function findCause(kind: Kind): string | undefined {
    const isAllLost = !found.has(kind) && (kind === "catalog" ? before.products : before.passages) > 0;
    return causes[kind] ?? (isAllLost ? lastWarnings[kind] : undefined);
  }

  async function* read(): AsyncGenerator<Reading> {
    for await (const reading of source.read()) yield { ...reading, entries: watched(reading) };
    const cause = source.keeps?.map(findCause).find(Boolean);
    if (cause) onFailure(cause);
  }

  // Not a copy, since a source says only after its reading whether that was whole.
  return Object.assign(Object.create(source), { read });
}

/** Ours, for when the exports share the store's folder, and those that no import reads. */
const NOT_EXPORTS = /^\.|^node_modules$|\.sqlite(?:-\w+)?$|^sync\.lock$/;
/** Deeper than an import goes, so that it is the import that refuses a folder which links to itself. */
const MAX_DEPTH = 8;

/** Changes whenever the file does, or any file in the folder. Reads none of them. */
export function stampFiles(path: string): string {
  const hash = createHash("sha256");
  for (const line of describeFiles(path, 0)) hash.update(`${line}\n`);
  return hash.digest("base64url");
}

function* describeFiles(path: string, depth: number): Generator<string> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory() || depth > MAX_DEPTH) {
    // A copy can keep a file's size and modified time, but not the time of its last change.
    yield `${path} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
    return;
  }
  const names = readdirSync(path).filter((name) => !NOT_EXPORTS.test(name));
  for (const name of names.sort()) yield* describeFiles(join(path, name), depth + 1);
}
