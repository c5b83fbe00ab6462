// What the connectors share: the pass that each is handed, the cursor that it leaves for the next, and following a
// platform's catalog from one pass to the next.

import type { StoreReader } from "../../../tools/store.ts";
import { InputError } from "../../errors.ts";
import { pluralize } from "../../format.ts";
import { DAY_MS, MINUTE_MS } from "../../time.ts";
import { type Entry, warning } from "../entries.ts";
import type { Credentials } from "./send.ts";

/** A change can be stamped a little before a platform's search shows it. */
const OVERLAP_MS = 5 * MINUTE_MS;

export const STORE_PARTS = ["products", "orders", "pages"] as const;

export type StorePart = (typeof STORE_PARTS)[number];

/** One reading of one stream, as a connector sees it. */
export interface Pass {
  source: string;
  now: number;
  /** A person asked for everything to be read again. */
  isForced: boolean;
  credentials: Credentials;
  store: StoreReader;
  /** A copy to write on. It is kept only if the pass succeeds. */
  cursor: Cursor;
}

export interface Cursor {
  /** A digest of the stream's config, the release and the secret. When one changes, everything is read again. */
  settings?: string;
  /** When everything was last read. */
  fullAt?: number;
  /** Changes are asked for from this time. Without it, everything is. */
  since?: string;
  /** Each product that the platform has, by its key there: our id for it, or null if shoppers cannot see it. */
  shown?: Record<string, string | null>;
  /** A digest of each entry of the last reading, or for files one of their sizes and times. */
  digests?: string[];
  /** Shopify would not show the emails on orders. */
  lackedContacts?: boolean;
  hadRecords?: boolean;
  /** How many products a supplier last listed. */
  sellable?: number;
  /** A supplier lists all its products each time. Those changed since then are read again, and so are the unread. */
  supplierSince?: string;
  unread?: string[];
  /** Where the round of a supplier's stock calls goes on from. */
  stockFrom?: number;
}

/** From when the next pass asks for changes, if this one began at `time`. */
export function withOverlap(time: number): string {
  return inSeconds(time - OVERLAP_MS);
}

export function daysBefore(time: number, days: number): string {
  return inSeconds(time - days * DAY_MS);
}

function inSeconds(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}

/** Our id for each of the platform's products, by its key there, or null if shoppers cannot see it. */
type Shown = Map<string, string | null>;

export interface Catalog {
  /** Every product, or those changed since then. */
  products(since: string | undefined): AsyncIterable<{ key: string; entry: Entry }>;
  /** Of all that `products` would list. */
  count(): Promise<number>;
  keys(): AsyncIterable<string>;
}

/** A list of changes does not show what was deleted, so each pass also counts. */
export async function* followCatalog(catalog: Catalog, pass: Pass): AsyncGenerator<Entry> {
  const { since } = pass.cursor;
  const before = new Map(Object.entries(pass.cursor.shown ?? {}));
  const shown: Shown = new Map(since ? before : []);
  for await (const { key, entry } of catalog.products(since)) {
    shown.set(key, shownId(entry, before.get(key)));
    yield entry;
  }
  if ((await catalog.count()) !== shown.size) {
    const keys = await listKeys(catalog);
    const missed = [...keys].filter((key) => !shown.has(key));
    // One new product may have been made while the pages were turning. A whole listing drops what it lacks.
    if (!since && (missed.length > 1 || missed.some((key) => before.has(key))))
      throw cutShortError(shown.size, keys.size);
    if (missed.length > 0) pass.cursor.fullAt = undefined;
    for (const key of shown.keys()) if (!keys.has(key)) shown.delete(key);
  }
  yield* withdrawGone(before, shown, pass);
}

/** A record that could not be read leaves the earlier one on show. */
function shownId(entry: Entry, earlier: string | null | undefined): string | null {
  if (entry.type === "product") return entry.product.id;
  return entry.type === "unpublished" ? null : (earlier ?? null);
}

/** Withdraws what was deleted, or now goes by another id, and notes the rest for the next pass. */
function* withdrawGone(before: Shown, shown: Shown, pass: Pass): Generator<Entry> {
  const ids = new Set([...shown.values()].filter((id) => id !== null));
  const gone = [...before.values()].filter((id) => id !== null).filter((id) => !ids.has(id));
  if (ids.size === 0 && gone.length > 0) {
    throw new InputError(
      "empty_catalog",
      `It now shows no product at all, so its ${pluralize(gone.length, "product")} from the last sync stayed. ` +
        "If that is meant, take it out of sources and import your catalog with --replace.",
    );
  }
  if (ids.size === 0 && shown.size > 0) {
    yield warning("No product is published to the online store, or the store is behind a password.");
  }
  for (const id of gone) yield { type: "unpublished", id };
  pass.cursor.shown = Object.fromEntries(shown);
}

export function cutShortError(listed: number, count: number): InputError {
  const found = `It has ${pluralize(count, "record")} but listed ${listed.toLocaleString("en")}`;
  return new InputError("cut_short", `${found}, so the listing was not used.`);
}

async function listKeys(catalog: Catalog): Promise<Set<string>> {
  const keys = new Set<string>();
  for await (const key of catalog.keys()) keys.add(key);
  const count = await catalog.count();
  if (keys.size < count) throw cutShortError(keys.size, count);
  return keys;
}
