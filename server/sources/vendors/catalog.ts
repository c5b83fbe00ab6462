// Follows a platform's catalog. A list of changes does not show what was deleted, so each pass also counts.

import { InputError } from "../../errors.ts";
import { pluralize } from "../../format.ts";
import { type Entry, warning } from "../entries.ts";
import type { Pass } from "./connector.ts";

/** Our id for each of the platform's products, by its key there, or null if shoppers cannot see it. */
type Shown = Map<string, string | null>;

export interface Catalog {
  /** Every product, or those changed since then. */
  products(since: string | undefined): AsyncIterable<{ key: string; entry: Entry }>;
  /** Of all that `products` would list. */
  count(): Promise<number>;
  keys(): AsyncIterable<string>;
}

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
