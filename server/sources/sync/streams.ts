// A stream is the part of a `sources` entry that succeeds or fails alone: a store that will not show its orders can
// still show its products.

import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type Database from "better-sqlite3";
import type { StoreReader } from "../../../tools/store.ts";
import { cut } from "../../../tools/text/cut.ts";
import type { ShopifyEntry, SourceEntry, SupplierEntry, WooEntry } from "../../config/source-schema.ts";
import { isHomeAddress, toSourceId, withoutQuery } from "../crawl/addresses.ts";
import { type Cursor, STORE_PARTS, type StorePart } from "../vendors/connector.ts";
import type { Credentials } from "../vendors/send.ts";

const MAX_MESSAGE_LENGTH = 1000;

export type Stream = {
  /** The source that its records are stored under. */
  id: string;
  /** For people. It never holds a credential, nor an address's query, where one may be. */
  name: string;
} & (
  | { type: "files" | "download" | "site"; location: string; columns?: Record<string, string> }
  | { type: "shopify"; entry: ShopifyEntry; part: StorePart }
  | { type: "woocommerce"; entry: WooEntry; part: StorePart }
  | { type: "promostandards"; entry: SupplierEntry; part: "products" | "orders" }
);

export function listStreams(entries: SourceEntry[], folder: string): Stream[] {
  const streams = entries.flatMap((entry) => toStreams(entry, folder));
  const distinct = [...new Map(streams.map((stream) => [stream.id, stream])).values()];
  // Suppliers go last: they are slow, and they add to the store's own products and orders.
  return distinct.sort((a, b) => Number(a.type === "promostandards") - Number(b.type === "promostandards"));
}

/** A message about a stream, fit for a log. */
export function redactMessage(message: string, stream: Stream, credentials: Credentials): string {
  const text = "location" in stream ? message.replace(/https?:\/\/\S+[^\s.,:]/gi, withoutQuery) : message;
  // Cut last, so that no half of a secret is left to go unrecognised.
  return cut(credentials.withoutSecrets(text), MAX_MESSAGE_LENGTH);
}

function toStreams(entry: SourceEntry, folder: string): Stream[] {
  if (typeof entry === "string") return [toLocationStream(entry, folder)];
  if (entry.type === "file") return [{ ...toLocationStream(entry.path, folder), columns: entry.columns }];
  if (entry.type === "site") return [{ ...toLocationStream(entry.url, folder), type: "site" }];
  if (entry.type === "promostandards") {
    const { productData, orderStatus, shipments } = entry.endpoints;
    const isServed = { products: productData, orders: orderStatus ?? shipments };
    const parts = (["products", "orders"] as const).filter((part) => isServed[part]);
    return parts.map((part) => ({ ...nameStream("Supplier", entry.name, part), type: entry.type, entry, part }));
  }
  return STORE_PARTS.filter((part) => entry[part]).map((part) =>
    entry.type === "shopify"
      ? { ...nameStream("Shopify", entry.shop, part), type: entry.type, entry, part }
      : { ...nameStream("WooCommerce", entry.url, part), type: entry.type, entry, part },
  );
}

function nameStream(platform: string, where: string, part: StorePart): { id: string; name: string } {
  const place = withoutQuery(where).replace(/^https?:\/\/|\/$/gi, "");
  return { id: `${platform.toLowerCase()}:${place}:${part}`, name: `${platform} ${place}, ${part}` };
}

function toLocationStream(written: string, folder: string): Extract<Stream, { location: string }> {
  if (/^https?:\/\//i.test(written)) {
    const type = isHomeAddress(written) ? "site" : "download";
    return { id: toSourceId(new URL(written)), name: withoutQuery(written), type, location: written };
  }
  const location = resolve(folder, written);
  return { id: existsSync(location) ? realpathSync(location) : location, name: written, type: "files", location };
}

/** What one sync of a stream leaves for the next. */
interface SyncState {
  readAt: string | null;
  error: string | null;
  warnings: string[];
  cursor: Cursor;
}

export function readSyncState(store: StoreReader, source: string): SyncState {
  const sql = "SELECT read_at AS readAt, error, warnings, cursor FROM syncs WHERE source = ?";
  const row = store.get<Record<keyof SyncState, string | null>>(sql, source);
  if (!row) return { readAt: null, error: null, warnings: [], cursor: {} };
  return { ...row, warnings: JSON.parse(row.warnings ?? "[]"), cursor: JSON.parse(row.cursor ?? "{}") };
}

/** It is saved after the records are, so a sync that is killed in between only reads the same changes again. */
export function saveSyncState(database: Database.Database, source: string, state: SyncState): void {
  const row = [source, state.readAt, state.error, JSON.stringify(state.warnings), JSON.stringify(state.cursor)];
  database.prepare("INSERT OR REPLACE INTO syncs VALUES (?, ?, ?, ?, ?)").run(row);
}
