// The first half of an import: every source is read to its end before the database is locked, so that a slow
// site or a long file keeps no other writer waiting. Contacts are hashed here, before anything is set aside.

import type { Product } from "../../../tools/catalog/records.ts";
import { cut, printable } from "../../../tools/text/cut.ts";
import { emailHashes, type Hash, phoneHashes, secretFingerprint } from "../../config/secret.ts";
import type { Entry, OrderEntry, Reading, Source } from "../entries.ts";
import type { ImportOptions } from "../import.ts";
import { MAX_LABEL_LENGTH } from "../limits.ts";
import type { OrderRecord } from "../records/match-orders.ts";
import { productKey } from "../records/match-products.ts";
import type { Spool } from "../spool.ts";

export type GatheredEntry = Exclude<Entry, OrderEntry>;

export interface GatheredReading extends Omit<Reading, "entries"> {
  name: string;
  count: number;
  hasPrices: boolean;
  entries(): Iterable<GatheredEntry>;
}

export interface Gathered {
  source: Source;
  readings: GatheredReading[];
  /** Of every product that it has a row for, published or not. */
  productKeys: Set<string>;
  /** A row could not be tied to a record, so nothing may be dropped for being absent. */
  isIncomplete: boolean;
  /** Whether the products, or the pages, that it does not list are known to be gone. */
  isWhole: { catalog: boolean; policy: boolean };
}

export async function gather(source: Source, spool: Spool<GatheredEntry>, options: ImportOptions): Promise<Gathered> {
  const { hash, onProgress } = options;
  const secretCheck = secretFingerprint(hash);
  const readings: GatheredReading[] = [];
  const productKeys = new Set<string>();
  let isIncomplete = false;
  let done = 0;
  for await (const { kind, name = source.name, note, entries } of source.read()) {
    const key = `${readings.length} ${source.id}`;
    const reading: GatheredReading = { kind, name, note, count: 0, hasPrices: false, entries: () => spool.values(key) };
    readings.push(reading);
    for await (const read of entries) {
      const entry = read.type === "order" ? hashContacts(read, hash, secretCheck) : rejectNameless(read);
      spool.add(key, entry);
      reading.count++;
      if (entry.type === "product") {
        productKeys.add(copyKey(entry.product.id));
        reading.hasPrices ||= isPriced(entry.product);
      } else if (entry.type === "unpublished" || entry.type === "bad_row") {
        if (kind === "catalog" && entry.id) productKeys.add(copyKey(entry.id));
        else if (kind !== "orders") isIncomplete = true;
      }
      onProgress?.({ step: "reading", name: source.name, done: ++done });
    }
  }
  const listsAll = (kind: Reading["kind"]): boolean => !isIncomplete && !source.keeps?.includes(kind);
  const isWhole = { catalog: listsAll("catalog"), policy: listsAll("policy") };
  return { source, readings, productKeys, isIncomplete, isWhole };
}

/** Nothing else is kept of an order's emails and phones. */
function hashContacts(entry: OrderEntry, hash: Hash, secretCheck: string): GatheredEntry {
  const { order, aliases, emails, phones } = entry;
  const hashes = [
    ...emails.flatMap((email) => emailHashes(email, hash)),
    ...phones.flatMap((phone) => phoneHashes(phone, hash)),
  ];
  const items = order.items.map((item) => ({ ...item, title: cut(item.title, MAX_LABEL_LENGTH) }));
  const record: OrderRecord = {
    order: { ...order, items },
    aliases,
    contacts: [...new Set(hashes)],
    secretCheck,
    // Left out when false, since a store may have half a million of these.
    withholdsContacts: entry.withholdsContacts || undefined,
    isStatusImplied: entry.isStatusImplied || undefined,
    isPartial: entry.isPartial || undefined,
  };
  return { type: "order_record", record };
}

/** A name can be only markup, such as "&nbsp;", or characters that do not show. */
function rejectNameless(entry: GatheredEntry): GatheredEntry {
  if (entry.type !== "product" || printable(entry.product.title) !== "") return entry;
  const { id } = entry.product;
  return { type: "bad_row", where: `product ${id}`, cause: "it has no name", id };
}

/** An id may be a slice of a long stretch of its file, all of which V8 keeps for as long as the slice lives. */
function copyKey(id: string): string {
  return structuredClone(productKey(id));
}

export function isPriced({ variants }: Product): boolean {
  return variants.some(({ priceE4, breaks }) => priceE4 || breaks.length > 0);
}
