// Writes what one reader yields, and keeps the count.

import { InputError } from "../input-error.ts";
import type { Document } from "./documents.ts";
import type { Entry, Kind, Reading } from "./entries.ts";
import { putOrder } from "./write/orders.ts";
import { putPage } from "./write/passages.ts";
import type { Writer } from "./writer.ts";

const MAX_WARNINGS = 100;

export interface Summary {
  source: string;
  kind: Kind;
  /** What shoppers can see, priced or not. */
  products: number;
  variants: number;
  orders: number;
  passages: number;
  /** Unpublished products. */
  skipped: number;
  /** Orders with no email or phone. */
  unprovable: number;
  warnings: string[];
}

export interface Loaded {
  summary: Summary;
  /** A row could not be tied to a record, so nothing may be dropped for being absent. */
  isIncomplete: boolean;
  /** What the merchant's config or page still has to supply. */
  lacks: Set<"currency" | "site" | "page_address">;
}

export function load(writer: Writer, document: Document, readings: Reading[]): Loaded[] {
  const loaded = readings.map((reading) => loadReading(writer, document, reading));
  const summaries = loaded.map(({ summary }) => summary);
  if (summaries.some(({ products, orders, passages, skipped }) => products + orders + passages + skipped > 0))
    return loaded;
  const [fault] = summaries.flatMap(({ warnings }) => warnings);
  throw new InputError("no_good_rows", `No row of ${document.name} could be read. The first fault: ${fault}`);
}

function loadReading(writer: Writer, document: Document, { kind, entries }: Reading): Loaded {
  const counts = { products: 0, variants: 0, orders: 0, passages: 0, skipped: 0, unprovable: 0 };
  const summary: Summary = { source: document.name, kind, ...counts, warnings: [] };
  const loaded: Loaded = { summary, isIncomplete: false, lacks: new Set() };
  for (const entry of entries) write(writer, document, entry, loaded);
  const unsaid = summary.warnings.splice(MAX_WARNINGS).length;
  if (unsaid > 0) summary.warnings.push(`${document.name}: ${unsaid} more rows were skipped.`);
  return loaded;
}

function write(writer: Writer, { source, name }: Document, entry: Entry, loaded: Loaded): void {
  const { summary, lacks } = loaded;
  switch (entry.type) {
    case "product": {
      const { product } = entry;
      const isKept = entry.isPartial && writer.keepProduct(source, product.id);
      if (!isKept) writer.putProduct(source, product);
      summary.products++;
      summary.variants += product.variants.length;
      if (!product.currency) lacks.add("currency");
      if (product.url?.startsWith("/")) lacks.add("site");
      return;
    }
    case "unpublished":
      writer.dropProduct(entry.id);
      summary.skipped++;
      return;
    case "order":
      if (!putOrder(writer.run, source, entry)) summary.unprovable++;
      summary.orders++;
      return;
    case "page":
      putPage(writer.run, source, entry.page);
      summary.passages += entry.page.passages.length;
      if (!entry.page.url) lacks.add("page_address");
      if (entry.page.url?.startsWith("/")) lacks.add("site");
      return;
    case "bad_row":
      if (summary.kind === "catalog" && entry.id) writer.keepProduct(source, entry.id);
      else if (summary.kind !== "orders") loaded.isIncomplete = true;
      summary.warnings.push(`${name}, ${entry.where} was skipped: ${entry.cause}.`);
      return;
    case "warning":
      summary.warnings.push(`${name}: ${entry.text}`);
  }
}
