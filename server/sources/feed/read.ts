import type { z } from "zod";
import { InputError } from "../../errors.ts";
import type { Entry, Reading } from "../entries.ts";
import { causeOf } from "../json/faults.ts";
import { fieldOf } from "../json/values.ts";
import { PrivateTextError } from "../pages/private-text.ts";
import { readPage } from "../pages/read.ts";
import { toOrderEntry, toProduct } from "./records.ts";
import { feed, feedOrder, feedPage, feedProduct, label, unpublishedProduct } from "./schema.ts";

/** `outline` is the feed with its three lists emptied, and `recordsOf` gives what each held. */
export function readFeed(name: string, outline: unknown, recordsOf: (list: string) => Iterable<unknown>): Reading[] {
  const parsed = feed.safeParse(outline);
  if (!parsed.success) throw new InputError("bad_feed", `${name}: ${causeOf(parsed.error)}.`);
  const { currency = null, products, orders, pages } = parsed.data;
  const readings: Reading[] = [];
  if (products) readings.push({ kind: "catalog", entries: readProducts(recordsOf("products"), currency) });
  if (orders) readings.push({ kind: "orders", entries: readOrders(recordsOf("orders"), currency) });
  if (pages) readings.push({ kind: "policy", entries: readPages(recordsOf("pages")) });
  return readings;
}

interface List<Schema extends z.ZodType> {
  noun: string;
  idField: string;
  schemaFor(record: unknown): Schema;
}

/** Checks each record by itself. One that fails, or repeats an id, becomes a warning. */
function* checked<Schema extends z.ZodType>(
  records: Iterable<unknown>,
  { noun, idField, schemaFor }: List<Schema>,
  toEntry: (record: z.infer<Schema>) => Entry,
): Generator<Entry> {
  const seen = new Set<string | null>();
  let number = 0;
  for (const record of records) {
    const id = label.safeParse(fieldOf(record, idField)).data ?? null;
    const where = `${noun} ${++number}${id ? ` (${id})` : ""}`;
    const parsed = schemaFor(record).safeParse(record);
    if (!parsed.success) yield { type: "bad_row", where, id, cause: causeOf(parsed.error) };
    else if (seen.has(id)) yield { type: "bad_row", where, id, cause: `an earlier ${noun} has the same ${idField}` };
    else yield toEntry(parsed.data);
    seen.add(id);
  }
}

function readProducts(records: Iterable<unknown>, currency: string | null): Iterable<Entry> {
  const schemaFor = (record: unknown): typeof unpublishedProduct | typeof feedProduct =>
    fieldOf(record, "published") === false ? unpublishedProduct : feedProduct;
  return checked(records, { noun: "product", idField: "id", schemaFor }, (record) =>
    "title" in record
      ? { type: "product", product: toProduct(record, currency) }
      : { type: "unpublished", id: record.id },
  );
}

function readOrders(records: Iterable<unknown>, currency: string | null): Iterable<Entry> {
  const list = { noun: "order", idField: "number", schemaFor: () => feedOrder };
  return checked(records, list, (record) => toOrderEntry(record, currency));
}

function readPages(records: Iterable<unknown>): Iterable<Entry> {
  const list = { noun: "page", idField: "title", schemaFor: () => feedPage };
  return checked(records, list, ({ title, url, format, body }) => {
    try {
      const page = readPage("its body", format, body, title);
      return { type: "page", page: { ...page, title, url: url ?? page.url } };
    } catch (error) {
      if (error instanceof PrivateTextError) {
        return { type: "warning", text: `the page "${title}" was left out: ${error.reason}.` };
      }
      if (!(error instanceof InputError)) throw error;
      return { type: "bad_row", where: `page (${title})`, id: title, cause: error.message.replace(/\.$/, "") };
    }
  });
}
