// Hands each kind of stream to the code that reads it.

import { readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import type Database from "better-sqlite3";
import type { Hash } from "../../config/secret.ts";
import type { SupplierEntry } from "../../config/source-schema.ts";
import { InputError } from "../../errors.ts";
import { ADVICE } from "../advice.ts";
import { siteSource } from "../crawl/source.ts";
import type { Entry, Kind, Source } from "../entries.ts";
import { nullOn } from "../errors.ts";
import type { Gathered, GatheredEntry } from "../import/gather.ts";
import { type ImportOptions, importFrom, importSources } from "../import.ts";
import { MAX_FOLDER_DEPTH } from "../limits.ts";
import { startRun } from "../records/run.ts";
import { type Holdings, readHoldings } from "../records/sources.ts";
import { putSupplierUpdates } from "../records/supplier-orders.ts";
import type { Report } from "../report.ts";
import type { Cursor, Pass, StorePart } from "../vendors/connector.ts";
import { readSupplierProducts } from "../vendors/promostandards/catalog.ts";
import { readSupplierOrders } from "../vendors/promostandards/orders.ts";
import { readShopify } from "../vendors/shopify/connector.ts";
import { readWooCommerce } from "../vendors/woocommerce/connector.ts";
import type { Stream } from "./streams.ts";
import type { SyncOptions } from "./sync.ts";

const KINDS: Record<StorePart, Kind> = { products: "catalog", orders: "orders", pages: "policy" };
const DIGEST_LENGTH = 12;
/** Ours, for when the exports share the store's folder, and those that no import reads. */
const NOT_EXPORTS = /^\.|^node_modules$|\.sqlite(?:-\w+)?$|^sync\.lock$/;

export interface Written {
  products: number;
  orders: number;
  passages: number;
  /** Products that shoppers no longer see. */
  dropped: number;
  warnings: string[];
}

export const NOTHING: Written = { products: 0, orders: 0, passages: 0, dropped: 0, warnings: [] };

export interface StreamPass extends Pass {
  stream: Stream;
  options: SyncOptions;
  database: Database.Database;
  /** Set when part of the source could not be read, and the rest was still written. */
  failure?: string;
}

/** Null when nothing has changed. */
export async function readStream(pass: StreamPass): Promise<Written | null> {
  const { stream, cursor } = pass;
  if (stream.type === "promostandards" && stream.part === "orders") return addSupplierUpdates(stream.entry, pass);
  const shownBefore = cursor.shown;
  const report = await importStream(pass).catch(nullOn("unchanged"));
  if (!report) return null;
  const total = (key: keyof Holdings): number => report.summaries.reduce((sum, one) => sum + one[key], 0);
  // A connector knows a product that has only changed its handle, and does not count it as gone.
  const gone = shownBefore && Object.entries(shownBefore).filter(([key, id]) => id !== null && !cursor.shown?.[key]);
  const dropped = gone?.length ?? report.changes.products.dropped.count;
  const warnings = report.summaries.flatMap((summary) => summary.warnings);
  return { products: total("products"), orders: total("orders"), passages: total("passages"), dropped, warnings };
}

async function addSupplierUpdates(entry: SupplierEntry, pass: StreamPass): Promise<Written | null> {
  const { database, source } = pass;
  const { updates, warnings } = await readSupplierOrders(entry, pass);
  const orders = database.transaction(() => putSupplierUpdates(startRun(database), source, updates)).immediate();
  const hasNewWarnings = noteIfChanged(pass, warnings.join());
  return orders > 0 || hasNewWarnings ? { ...NOTHING, orders, warnings } : null;
}

/** Whether this text differs from the one that the last sync noted. */
function noteIfChanged({ cursor, options }: StreamPass, text: string): boolean {
  const [last] = cursor.digests ?? [];
  cursor.digests = [options.hash("secret", text)];
  return cursor.digests[0] !== last;
}

async function importStream(pass: StreamPass): Promise<Report | null> {
  const { stream, now } = pass;
  const { folder, hash, onProgress } = pass.options;
  const columns = "columns" in stream ? stream.columns : undefined;
  const options: ImportOptions = { folder, hash, onProgress, columns, now, advice: ADVICE, isUnattended: true };
  if (stream.type === "files") {
    // Noted first, so that a file which is still being written is read again next time.
    return noteIfChanged(pass, stampFiles(stream.location, 0)) ? importSources([stream.location], options) : null;
  }
  const listsChanges = pass.cursor.since !== undefined;
  options.beforeCommit = (gathered) => {
    if (!listsChanges && gathered[0]) pass.failure = findFailure(gathered[0], pass);
    if (pass.failure && pass.options.isAllOrNothing) throw new InputError("partly_read", pass.failure);
    if (!keepWhatIsNew(gathered, pass.cursor, listsChanges, hash)) throw new InputError("unchanged", "");
    // Until the cursor is saved again, its digests may not be those of the stored records.
    pass.database.prepare("UPDATE syncs SET cursor = json_remove(cursor, '$.digests') WHERE source = ?").run(stream.id);
  };
  if (stream.type !== "download") return importFrom([toSource(pass)], options);
  // It may have been a zip, and a file may have left it.
  return importSources([stream.location], { ...options, within: [stream.id + sep] });
}

function toSource(pass: StreamPass): Source {
  const { stream } = pass;
  const { id, name } = stream;
  const site = { folder: pass.options.folder, now: pass.now, isAfresh: pass.isForced };
  const listing = (part: StorePart, entries: AsyncIterable<Entry>): Source => ({
    id,
    name,
    keeps: pass.cursor.since === undefined ? [] : ["catalog", "policy"],
    async *read() {
      yield { kind: KINDS[part], entries };
    },
  });
  if ("location" in stream) return siteSource(stream.location, site);
  if (stream.type === "shopify") return listing(stream.part, readShopify(stream.entry, stream.part, pass));
  if (stream.type === "promostandards") return listing("products", readSupplierProducts(stream.entry, pass));
  if (stream.part !== "pages") return listing(stream.part, readWooCommerce(stream.entry, stream.part, pass));
  return Object.assign(siteSource(stream.entry.url, { ...site, only: "policy" }), { id, name });
}

/** False when the reading says what the last one did. A list of changes overlaps the last, and loses its repeats. */
function keepWhatIsNew(gathered: Gathered[], cursor: Cursor, listsChanges: boolean, hash: Hash): boolean {
  const toDigest = (entry: GatheredEntry): string => hash("secret", JSON.stringify(entry)).slice(0, DIGEST_LENGTH);
  const [earlier, digests] = [new Set(cursor.digests), new Set<string>()];
  for (const reading of gathered.flatMap(({ readings }) => readings)) {
    const { entries } = reading;
    for (const entry of entries()) digests.add(toDigest(entry));
    if (listsChanges) reading.entries = () => [...entries()].filter((entry) => !earlier.has(toDigest(entry)));
  }
  const hasSameCount = digests.size === cursor.digests?.length;
  cursor.digests = [...digests];
  return cursor.digests.some((digest) => !earlier.has(digest)) || !(listsChanges || hasSameCount);
}

/** A site can answer, and give its policy pages, while it refuses its list of products. That sync has failed. */
function findFailure({ source, readings }: Gathered, { store }: Pass): string | undefined {
  for (const { kind, count, entries } of readings.filter(({ kind }) => source.keeps?.includes(kind))) {
    const warnings: Extract<Entry, { type: "warning" }>[] = [];
    for (const entry of entries()) if (entry.type === "warning") warnings.push(entry);
    const isAllLost =
      warnings.length === count && readHoldings(store, source.id)[kind === "catalog" ? "products" : "passages"] > 0;
    const cause = warnings.find(({ isFailure }) => isFailure) ?? (isAllLost ? warnings.at(-1) : undefined);
    if (cause) return cause.text;
  }
}

/** Changes whenever the file does, or any file in the folder. Reads none of them. */
function stampFiles(path: string, depth: number): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  // Deeper than an import goes, so that it is the import that refuses a folder which links to itself.
  if (stats?.isDirectory() && depth <= MAX_FOLDER_DEPTH + 2) {
    const names = readdirSync(path).filter((name) => !NOT_EXPORTS.test(name));
    return names
      .sort()
      .map((name) => stampFiles(join(path, name), depth + 1))
      .join("\n");
  }
  // A copy can keep a file's size and modified time, but not the time of its last change.
  return `${path} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}
