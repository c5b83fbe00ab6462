// Hands each kind of stream to the code that reads it.

import type Database from "better-sqlite3";
import { readShopify } from "../connectors/shopify/connector.ts";
import { readWooCommerce } from "../connectors/woocommerce/connector.ts";
import type { Entry, Kind, Source } from "../entries.ts";
import { type ImportOptions, importSources, type Report } from "../import.ts";
import { siteSource } from "../site/source.ts";
import { importChanges } from "./changes.ts";
import { type Cursor, forgetDigests } from "./cursor.ts";
import { stampOf } from "./files.ts";
import type { Pass } from "./pass.ts";
import type { StorePart, Stream } from "./streams.ts";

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

interface Writing extends Pick<ImportOptions, "folder" | "hash" | "onProgress"> {
  database: Database.Database;
  full?: boolean;
}

/** Null when nothing has changed. */
export async function readStream(stream: Stream, pass: Pass, writing: Writing): Promise<Written | null> {
  const { folder, hash, onProgress, database } = writing;
  const options: ImportOptions = { folder, hash, onProgress, now: pass.now, isUnattended: true };
  const shownBefore = pass.cursor.shown;
  const dropsRepeats = pass.cursor.since !== undefined;
  const changes = { cursor: pass.cursor, dropsRepeats, beforeWriting: () => forgetDigests(database, stream.id) };
  const report =
    stream.type === "files" || stream.type === "download"
      ? await importFiles(stream.location, pass, options)
      : await importChanges(sourceOf(stream, pass, writing), options, changes);
  if (!report) return null;
  // The report counts only what was dropped for being absent, and a connector says outright what has gone.
  const dropped = "part" in stream ? countGone(shownBefore, pass.cursor.shown) : report.droppedProducts;
  return { ...writtenBy(report), dropped };
}

async function importFiles(path: string, { cursor }: Pass, options: ImportOptions): Promise<Report | null> {
  // Taken first, so that a file which is still being written is read again next time.
  const stamp = stampOf(path);
  if (cursor.digests?.[0] === stamp && !URL.canParse(path)) return null;
  cursor.digests = [stamp];
  return importSources([path], options);
}

function sourceOf(stream: Stream, pass: Pass, { folder, full }: Writing): Source {
  const { id, name } = stream;
  const site = { folder, now: pass.now, isAfresh: full };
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
      throw new Error("this release has no such connector");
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
