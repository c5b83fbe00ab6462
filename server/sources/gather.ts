// The first half of an import: every source is read to its end before the database is locked, so that a slow
// site or a long file keeps no other writer waiting. Contacts are hashed here, before anything is set aside.

import type { Product } from "../../tools/catalog/records.ts";
import { printable } from "../../tools/text/cut.ts";
import { secretFingerprint } from "../config/secret.ts";
import type { Entry, OrderEntry, Reading, Source } from "./entries.ts";
import type { ImportOptions } from "./import.ts";
import { toOrderRecord } from "./records/listings.ts";
import { productKey } from "./records/match-products.ts";
import type { Spool } from "./spool.ts";

export type GatheredEntry = Exclude<Entry, OrderEntry>;

export interface GatheredReading extends Omit<Reading, "entries"> {
  name: string;
  count: number;
  hasPrices: boolean;
  /** A row could not be tied to a record, so nothing may be dropped for being absent. */
  isIncomplete: boolean;
  entries(): Iterable<GatheredEntry>;
}

export interface Gathered {
  source: Source;
  readings: GatheredReading[];
  /** Of every product that it has a row for, published or not. */
  productKeys: Set<string>;
}

export async function gather(source: Source, spool: Spool<GatheredEntry>, options: ImportOptions): Promise<Gathered> {
  const { hash, onProgress } = options;
  const gathered: Gathered = { source, readings: [], productKeys: new Set() };
  const secretCheck = secretFingerprint(hash);
  let done = 0;
  for await (const { kind, name = source.name, note, entries } of source.read()) {
    const key = `${gathered.readings.length} ${source.id}`;
    const findings = { count: 0, hasPrices: false, isIncomplete: false };
    const reading: GatheredReading = { kind, name, note, ...findings, entries: () => spool.values(key) };
    for await (const read of entries) {
      const entry: GatheredEntry =
        read.type === "order"
          ? { type: "order_record", record: toOrderRecord(read, hash, secretCheck) }
          : unlessNameless(read);
      spool.add(key, entry);
      noteEntry(entry, reading, gathered.productKeys);
      onProgress?.({ step: "reading", name: source.name, done: ++done });
    }
    gathered.readings.push(reading);
  }
  return gathered;
}

/** A name can be only markup, such as "&nbsp;", or characters that do not show. */
function unlessNameless(entry: GatheredEntry): GatheredEntry {
  if (entry.type !== "product" || printable(entry.product.title) !== "") return entry;
  const { id } = entry.product;
  return { type: "bad_row", where: `product ${id}`, cause: "it has no name", id };
}

function noteEntry(entry: GatheredEntry, reading: GatheredReading, productKeys: Set<string>): void {
  reading.count++;
  if (entry.type === "product") {
    productKeys.add(copyKey(entry.product.id));
    reading.hasPrices ||= isPriced(entry.product);
  } else if (entry.type === "unpublished" || entry.type === "bad_row") {
    if (reading.kind === "catalog" && entry.id) productKeys.add(copyKey(entry.id));
    else if (reading.kind !== "orders") reading.isIncomplete = true;
  }
}

/** An id may be a slice of a long stretch of its file, all of which V8 keeps for as long as the slice lives. */
function copyKey(id: string): string {
  return structuredClone(productKey(id));
}

export function isPriced({ variants }: Product): boolean {
  return variants.some(({ priceE4, breaks }) => priceE4 || breaks.length > 0);
}

/** Whether what it does not list, of this kind, is known to be gone. */
export function isWhole({ source, readings }: Gathered, kind: Reading["kind"]): boolean {
  return !source.keeps?.includes(kind) && readings.every(({ isIncomplete }) => !isIncomplete);
}
