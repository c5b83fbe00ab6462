// A stream is the part of a `sources` entry that succeeds or fails alone: a store that will not show its orders can
// still show its products.

import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { cut } from "../../../tools/text/cut.ts";
import type { ShopifyEntry, SourceEntry, SupplierEntry, WooEntry } from "../../config/source-schema.ts";
import { isHomeAddress, toSourceId, withoutQuery } from "../crawl/addresses.ts";
import { type Credentials, STORE_PARTS, type StorePart } from "../vendors/connector.ts";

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
export function redactMessage(message: string, stream: Stream, access: Credentials): string {
  const text = "location" in stream ? message.replace(/https?:\/\/\S+[^\s.,:]/gi, withoutQuery) : message;
  // Cut last, so that no half of a secret is left to go unrecognised.
  return cut(access.withoutSecrets(text), MAX_MESSAGE_LENGTH);
}

function toStreams(entry: SourceEntry, folder: string): Stream[] {
  if (typeof entry === "string") return [locationStream(entry, folder)];
  switch (entry.type) {
    case "file":
      return [locationStream(entry.path, folder, entry.columns)];
    case "site":
      return [addressStream("site", entry.url)];
    case "shopify":
      return partsOf(entry).map((part) => ({ ...named("Shopify", entry.shop, part), type: entry.type, entry, part }));
    case "woocommerce":
      return partsOf(entry).map((part) => ({
        ...named("WooCommerce", entry.url, part),
        type: entry.type,
        entry,
        part,
      }));
    case "promostandards": {
      const { productData, orderStatus, shipments } = entry.endpoints;
      const isServed = { products: productData, orders: orderStatus ?? shipments };
      const parts = (["products", "orders"] as const).filter((part) => isServed[part]);
      return parts.map((part) => ({ ...named("Supplier", entry.name, part), type: entry.type, entry, part }));
    }
  }
}

function partsOf(entry: ShopifyEntry | WooEntry): StorePart[] {
  return STORE_PARTS.filter((part) => entry[part]);
}

function named(platform: string, where: string, part: StorePart): { id: string; name: string } {
  const place = withoutQuery(where).replace(/^https?:\/\/|\/$/gi, "");
  return { id: `${platform.toLowerCase()}:${place}:${part}`, name: `${platform} ${place}, ${part}` };
}

function locationStream(written: string, folder: string, columns?: Record<string, string>): Stream {
  if (isHomeAddress(written)) return addressStream("site", written);
  if (/^https?:\/\//i.test(written)) return addressStream("download", written, columns);
  const location = resolve(folder, written);
  return {
    id: existsSync(location) ? realpathSync(location) : location,
    name: written,
    type: "files",
    location,
    columns,
  };
}

function addressStream(type: "site" | "download", location: string, columns?: Record<string, string>): Stream {
  return { id: toSourceId(new URL(location)), name: withoutQuery(location), type, location, columns };
}
