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
import type { Gathered, GatheredEntry } from "../gather.ts";
import { type ImportOptions, importFrom, importSources } from "../import.ts";
import { MAX_FOLDER_DEPTH } from "../limits.ts";
import { startRun } from "../records/run.ts";
import { type Holdings, readHoldings } from "../records/sources.ts";
import { putSupplierUpdates } from "../records/supplier-orders.ts";
import type { Report } from "../report.ts";
import type { Cursor, Pass, StorePart } from "../vendors/connector.ts";
import { supplierProducts } from "../vendors/promostandards/catalog.ts";
import { connectSupplier } from "../vendors/promostandards/client.ts";
import { supplierOrders } from "../vendors/promostandards/orders.ts";
import { readShopify } from "../vendors/shopify/connector.ts";
import { readWooCommerce } from "../vendors/woocommerce/connector.ts";
import type { Stream } from "./streams.ts";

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

interface Writing extends Pick<ImportOptions, "folder" | "hash" | "onProgress"> {
  database: Database.Database;
  /** Part of the source could not be read. The rest is still written, unless this throws. */
  onFailure(cause: string): void;
}

/** Null when nothing has changed. */
export async function readStream(stream: Stream, pass: Pass, writing: Writing): Promise<Written | null> {
  if (stream.type === "promostandards" && stream.part === "orders") return joinOrders(stream.entry, pass, writing);
  const shownBefore = pass.cursor.shown;
  const report = await importStream(stream, pass, writing);
  if (!report) return null;
  const { summaries } = report;
  const total = (key: keyof Holdings): number => summaries.reduce((sum, one) => sum + one[key], 0);
  // A connector knows a product that has only changed its handle, and does not count it as gone.
  const gone =
    shownBefore && Object.entries(shownBefore).filter(([key, id]) => id !== null && !pass.cursor.shown?.[key]);
  const dropped = gone?.length ?? report.changes.products.dropped.count;
  const warnings = summaries.flatMap((summary) => summary.warnings);
  return { products: total("products"), orders: total("orders"), passages: total("passages"), dropped, warnings };
}

async function joinOrders(entry: SupplierEntry, pass: Pass, { database, hash }: Writing): Promise<Written | null> {
  const { updates, warnings } = await supplierOrders(connectSupplier(entry, pass.credentials), entry, pass);
  const orders = database.transaction(() => putSupplierUpdates(startRun(database), pass.source, updates)).immediate();
  const digest = hash("secret", warnings.join());
  const isSame = orders === 0 && digest === pass.cursor.digests?.[0];
  pass.cursor.digests = [digest];
  return isSame ? null : { ...NOTHING, orders, warnings };
}

async function importStream(stream: Stream, pass: Pass, writing: Writing): Promise<Report | null> {
  const { folder, hash, onProgress, database, onFailure } = writing;
  const { cursor } = pass;
  const columns = "columns" in stream ? stream.columns : undefined;
  const options: ImportOptions = {
    folder,
    hash,
    onProgress,
    columns,
    advice: ADVICE,
    now: pass.now,
    isUnattended: true,
  };
  if (stream.type === "files") {
    // Taken first, so that a file which is still being written is read again next time.
    const stamp = hash("secret", stampFiles(stream.location, 0));
    if (cursor.digests?.[0] === stamp) return null;
    cursor.digests = [stamp];
    return importSources([stream.location], options);
  }
  const listsChanges = cursor.since !== undefined;
  options.beforeCommit = (gathered) => {
    const cause = !listsChanges && gathered[0] && findFailure(gathered[0], pass);
    if (cause) onFailure(cause);
    if (!keepWhatIsNew(gathered, cursor, listsChanges, hash)) throw new InputError("unchanged", "");
    // Until the cursor is saved again, its digests may not be those of the stored records.
    database.prepare("UPDATE syncs SET cursor = json_remove(cursor, '$.digests') WHERE source = ?").run(stream.id);
  };
  const imported =
    stream.type === "download"
      ? // It may have been a zip, and a file may have left it.
        importSources([stream.location], { ...options, within: [stream.id + sep] })
      : importFrom([toSource(stream, pass, folder)], options);
  return imported.catch(nullOn("unchanged"));
}

function toSource(stream: Stream, pass: Pass, folder: string): Source {
  const { id, name } = stream;
  const site = { folder, now: pass.now, isAfresh: pass.isForced };
  const listing = (part: StorePart, entries: AsyncIterable<Entry>): Source => ({
    id,
    name,
    keeps: pass.cursor.since === undefined ? [] : ["catalog", "policy"],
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
      return listing("products", supplierProducts(connectSupplier(stream.entry, pass.credentials), stream.entry, pass));
    default:
      return siteSource(stream.location, site);
  }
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
