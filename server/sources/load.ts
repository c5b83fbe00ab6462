// Writes what one reader yields, and keeps the count.

import { printable } from "../../tools/text/cut.ts";
import { InputError } from "../errors.ts";
import type { Advice } from "./advice.ts";
import type { Entry, Kind, Source } from "./entries.ts";
import type { Gathered, GatheredReading } from "./gather.ts";
import { slugOf } from "./words.ts";
import { putOrder } from "./write/orders.ts";
import { putPage } from "./write/passages.ts";
import type { Writer } from "./writer.ts";

const MAX_WARNINGS = 100;

export interface Summary {
  source: string;
  kind: Kind;
  /** What shoppers can see, priced or not. */
  products: number;
  /** Those that are switched off, and never shown, count too. */
  variants: number;
  orders: number;
  passages: number;
  /** Unpublished products. */
  skipped: number;
  /** Products that are shown without a price. */
  unpriced: number;
  /** Orders with no email or phone. */
  unprovable: number;
  /** How the file was understood. */
  note?: string;
  warnings: string[];
}

export interface Loaded {
  summary: Summary;
  /** A row could not be tied to a record, so nothing may be dropped for being absent. */
  isIncomplete: boolean;
  /** What the merchant's config or page still has to supply. */
  lacks: Set<"currency" | "site" | "page_address">;
}

export function load(writer: Writer, { source, readings }: Gathered, advice: Advice, onEntry: () => void): Loaded[] {
  const loaded = readings.map((reading) => loadReading(writer, source, reading, advice, onEntry));
  const summaries = loaded.map(({ summary }) => summary);
  const hasRecords = summaries.some((one) => one.products + one.orders + one.passages + one.skipped > 0);
  if (hasRecords || !source.isFile) return loaded;
  const [fault] = summaries.flatMap(({ warnings }) => warnings);
  if (!fault) throw new InputError("no_rows", `${source.name} lists no products, orders or pages.`);
  throw new InputError("no_good_rows", `No row of ${source.name} could be read. The first fault: ${fault}`);
}

function loadReading(
  writer: Writer,
  source: Source,
  reading: GatheredReading,
  advice: Advice,
  onEntry: () => void,
): Loaded {
  const counts = { products: 0, variants: 0, orders: 0, passages: 0, skipped: 0, unpriced: 0, unprovable: 0 };
  const summary: Summary = { source: reading.name, kind: reading.kind, ...counts, note: reading.note, warnings: [] };
  const loaded: Loaded = { summary, isIncomplete: false, lacks: new Set() };
  let unsaid = 0;
  for (const read of reading.entries) {
    const entry = unlessNameless(read);
    write(writer, source.id, source.isFile ? withOwnId(writer, source, entry, summary) : entry, loaded, advice);
    unsaid += summary.warnings.splice(MAX_WARNINGS).length;
    onEntry();
  }
  if (unsaid > 0) summary.warnings.push(`${reading.name}: ${unsaid} more rows were skipped.`);
  return loaded;
}

/** Two sheets of a workbook may each number their products from 1, and neither must replace the other's. */
function withOwnId(writer: Writer, source: Source, entry: Entry, { source: name, warnings }: Summary): Entry {
  if (entry.type !== "product") return entry;
  const { product } = entry;
  const taken = writer.titleJustListed(source.id, product.id);
  if (taken === undefined) return entry;
  if (taken !== product.title) {
    return { ...entry, product: { ...product, id: `${product.id}~${slugOf(product.title)}` } };
  }
  warnings.push(`${name}: ${product.id} is listed twice, and the later listing is the one shown.`);
  return entry;
}

/** A name can be only markup, such as "&nbsp;", or characters that do not show. */
function unlessNameless(entry: Entry): Entry {
  if (entry.type !== "product" || printable(entry.product.title) !== "") return entry;
  const { id } = entry.product;
  return { type: "bad_row", where: `product ${id}`, cause: "it has no name", id };
}

function write(writer: Writer, source: string, entry: Entry, loaded: Loaded, advice: Advice): void {
  const { summary, lacks } = loaded;
  const name = summary.source;
  switch (entry.type) {
    case "product": {
      const { product } = entry;
      const isKept = entry.isPartial && writer.keepProduct(source, product.id);
      if (!isKept) writer.putProduct(source, product);
      summary.products++;
      summary.variants += product.variants.length + (entry.switchedOff ?? 0);
      if (product.variants.every(({ priceE4, breaks }) => !priceE4 && breaks.length === 0)) summary.unpriced++;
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
      summary.warnings.push(`${name}, ${entry.where} was skipped: ${withAdvice(entry, advice)}.`);
      return;
    case "warning": {
      const text = entry.adviceCode ? entry.text.replace(/\.$/, `; ${advice[entry.adviceCode]}.`) : entry.text;
      // A warning about one of a site's pages may open with its address, which already says whose it is.
      summary.warnings.push(text.startsWith(name) ? text : `${name}: ${text}`);
    }
  }
}

function withAdvice({ cause, adviceCode }: Extract<Entry, { type: "bad_row" }>, advice: Advice): string {
  return adviceCode ? `${cause}; ${advice[adviceCode]}` : cause;
}
