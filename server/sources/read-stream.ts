// Hands each kind of stream to the code that reads it.

import { sep } from "node:path";
import type Database from "better-sqlite3";
import type { SupplierEntry } from "../config/source-schema.ts";
import { connect } from "./connectors/promostandards/client.ts";
import { supplierOrders } from "./connectors/promostandards/orders.ts";
import { supplierProducts } from "./connectors/promostandards/products.ts";
import { readShopify } from "./connectors/shopify/connector.ts";
import { readWooCommerce } from "./connectors/woocommerce/connector.ts";
import type { Entry, Kind, Source } from "./entries.ts";
import { type ImportOptions, importSources, type Report, sourcesAt } from "./import.ts";
import { siteSource } from "./site/source.ts";
import { importChanges } from "./sync/changes.ts";
import { type Cursor, forgetDigests } from "./sync/cursor.ts";
import { watchForFailure } from "./sync/failure.ts";
import { stampOf } from "./sync/files.ts";
import { holdingsOf } from "./sync/holdings.ts";
import type { Pass } from "./sync/pass.ts";
import type { StorePart, Stream } from "./sync/streams.ts";
import { putSupplierNews } from "./write/supplier-orders.ts";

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
  const { news, warnings } = await supplierOrders(connect(entry, pass.access), entry, pass);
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
      [watchForFailure(source, holdingsOf(pass.store, stream.id), pass.onFailure)],
      options,
      changes,
    );
  }
  // It may be a zip, and a file may have left it.
  return importChanges(await sourcesAt(stream.location, options), { ...options, within: [stream.id + sep] }, changes);
}

async function importFiles(path: string, { cursor }: Pass, options: ImportOptions): Promise<Report | null> {
  // Taken first, so that a file which is still being written is read again next time.
  const stamp = stampOf(path);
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
      return listing("products", supplierProducts(connect(stream.entry, pass.access), stream.entry, pass));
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
