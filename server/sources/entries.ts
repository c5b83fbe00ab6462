// What every reader yields, and blank records for it to fill in. A vendor's own shape stops at its reader.

import type { Product, Variant } from "../../tools/catalog/records.ts";
import type { Order } from "../../tools/orders/records.ts";
import type { Passage } from "../../tools/policy/records.ts";
import type { OrderRecord } from "./records/match-orders.ts";
import { readBarcode } from "./words.ts";

export type Kind = "catalog" | "orders" | "policy";

export interface Page {
  title: string;
  url: string | null;
  passages: Omit<Passage, "page" | "url">[];
}

export interface OrderEntry {
  type: "order";
  order: Order;
  /** Other numbers that a shopper may know it by. */
  aliases: string[];
  /** The writer hashes these, and stores nothing else of them. */
  emails: string[];
  phones: string[];
  /** The source may not show contacts, so those that another source gave for this order stay. */
  withholdsContacts?: boolean;
  /** The source has no status, and this one is only what its tracking numbers or dates suggest. */
  isStatusImplied?: boolean;
  isPartial?: boolean;
}

/** A partial record lost a bad row. It is stored only when there is no earlier record to keep. */
export type Entry =
  /** `switchedOff` counts the variants that the store has disabled, and that `product` leaves out. */
  | { type: "product"; product: Product; isPartial?: boolean; switchedOff?: number; isRowNumber?: boolean }
  /** Where an id may be only a row's number, the name tells which product is meant. */
  | { type: "unpublished"; id: string; title?: string; isRowNumber?: boolean }
  | OrderEntry
  /** An order once its contacts are hashed. An upload is kept so. */
  | { type: "order_record"; record: OrderRecord }
  | { type: "page"; page: Page }
  /** `id` is null when there is no telling which record the row was, and then the source drops nothing. */
  | { type: "bad_row"; where: string; cause: string; id: string | null }
  /** `isFailure`: the source refused or failed to give a list that it has. */
  | { type: "warning"; text: string; isFailure?: boolean };

/** One kind of record from one source. */
export interface Reading {
  kind: Kind;
  /** For messages, where it is only a part of its source, such as one sheet. */
  name?: string;
  /** How it was understood, for the summary. */
  note?: string;
  entries: Iterable<Entry> | AsyncIterable<Entry>;
}

/** Anything that lists records: a file, a store's site or a connector. */
export interface Source {
  /** What makes a later import the same source. */
  id: string;
  /** As the merchant knows it, for messages. */
  name: string;
  /** Each reading's entries are taken in full before the next reading is asked for. */
  read(): AsyncIterable<Reading>;
  /** Kinds that are not listed whole, of which nothing is dropped for being absent. `read` may set it. */
  keeps?: Kind[];
  /** Set by `read` for a file in a folder that is no export. Unless it once was, the import goes on without it. */
  passedOver?: Error;
  /** What can be said of it only once every source has been read. */
  warnings?(): string[];
  /** A file, unlike an API, cannot say that it is complete. */
  isFile?: boolean;
  /** When a file was saved. What has no such time is true as of its reading. */
  times?: FileTimes;
  /** Set by `read` for a file. */
  contents?: FileContents;
}

export interface FileTimes {
  savedAt: number;
  /** For a file in a zip, whose `savedAt` is the zip's. It names no time zone, and only orders the files of one zip. */
  savedBeforeZipAt?: number;
}

/** What a file's bytes say of whether it is whole. */
export interface FileContents {
  fingerprint: string;
  endsWithNewline: boolean;
  /** Its last row stops inside an amount. */
  endsInAmount: boolean;
}

/** The id of the source that holds the founder's own answers. They stay through `--replace`, and beside the demo. */
export const FOUNDERS_ANSWERS = "console:answers";

/** An upload has no path, so its source's id starts with this. */
export const UPLOAD_PREFIX = "upload:";
const BEFORE_UPLOAD_NAME = /^upload:(?:@\w+\/)?/;

/** Each batch makes sources of its own, so that removing a wrong file brings back the one of that name before it. */
export function uploadSourceId(name: string, batch?: string): string {
  return UPLOAD_PREFIX + (batch ? `@${batch}/${name}` : name);
}

/** A source's id as a merchant knows it. */
export function sourceLabel(id: string): string {
  return id.replace(BEFORE_UPLOAD_NAME, "");
}

export function createProduct(known: Pick<Product, "id" | "title" | "variants"> & Partial<Product>): Product {
  return {
    lines: [],
    brand: null,
    category: null,
    tags: [],
    url: null,
    currency: null,
    minimumQuantity: 1,
    charges: [],
    leadTime: null,
    ...known,
    title: known.title.replace(/\s+/g, " "),
    image: known.image || known.variants.find(({ image }) => image)?.image || null,
  };
}

export function createVariant({ barcode, ...known }: Partial<Variant>): Variant {
  return {
    options: [],
    breaks: [],
    stock: "unknown",
    ...known,
    id: known.id || null,
    sku: known.sku || null,
    barcode: readBarcode(barcode),
    // Most platforms write zero where no price was entered, and that must not read as free.
    priceE4: known.priceE4 || null,
    formerPriceE4: known.formerPriceE4 || null,
    image: known.image || null,
  };
}

export function createOrder(known: Pick<Order, "number" | "status"> & Partial<Order>): Order {
  return {
    platformId: null,
    statusText: null,
    placedAt: null,
    shippedAt: null,
    deliveredAt: null,
    items: [],
    shipments: [],
    currency: null,
    totalE4: null,
    refundedE4: null,
    paid: null,
    ...known,
  };
}

export function warning(text: string): Entry {
  return { type: "warning", text };
}
