// What every reader yields. A vendor's own shape stops at its reader.

import type { Product } from "../../tools/catalog/records.ts";
import type { Order } from "../../tools/orders/records.ts";
import type { Passage } from "../../tools/policy/records.ts";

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
  isPartial?: boolean;
}

/** A partial record lost a bad row. It is stored only when there is no earlier record to keep. */
export type Entry =
  | { type: "product"; product: Product; isPartial?: boolean }
  | { type: "unpublished"; id: string }
  | OrderEntry
  | { type: "page"; page: Page }
  /** `id` is null when there is no telling which record the row was, and then the source drops nothing. */
  | { type: "bad_row"; where: string; cause: string; id: string | null }
  | { type: "warning"; text: string };

/** One kind of record from one file. */
export interface Reading {
  kind: Kind;
  entries: Iterable<Entry>;
}
