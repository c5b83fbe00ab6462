import type { z } from "zod";
import { InputError, messageOf } from "../../input-error.ts";
import type { Entry, Reading } from "../entries.ts";
import { readPage } from "../pages/read.ts";
import { toOrderEntry, toProduct } from "./records.ts";
import { feed, feedOrder, feedPage, feedProduct, label } from "./schema.ts";

export function readFeed(name: string, text: string): Reading[] {
  const { currency = null, products, orders, pages } = parseFeed(name, text);
  const readings: Reading[] = [];
  if (products) readings.push({ kind: "catalog", entries: readProducts(products, currency) });
  if (orders) readings.push({ kind: "orders", entries: readOrders(orders, currency) });
  if (pages) readings.push({ kind: "policy", entries: readPages(pages) });
  return readings;
}

function parseFeed(name: string, text: string): z.infer<typeof feed> {
  const json = parseJson(name, text);
  if (typeof json !== "object" || json === null || !("floorwalker" in json)) {
    throw new InputError(
      "unknown_format",
      `${name} is JSON, but not a feed: it has no "floorwalker": 1. See docs/feed.md.`,
    );
  }
  const parsed = feed.safeParse(json);
  if (!parsed.success) throw new InputError("bad_feed", `${name}: ${causeOf(parsed.error)}.`);
  const { products = [], orders = [], pages = [] } = parsed.data;
  if (products.length + orders.length + pages.length > 0) return parsed.data;
  throw new InputError("no_rows", `${name} lists no products, orders or pages.`);
}

function parseJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const line = position ? `, line ${text.slice(0, Number(position)).split("\n").length},` : "";
    throw new InputError("bad_json", `${name}${line} is not valid JSON: ${messageOf(error)}.`, { cause: error });
  }
}

function causeOf({ issues: [issue] }: z.ZodError): string {
  const message = issue?.message.replace(/^Invalid \w+: /, "");
  return issue?.path.length ? `${issue.path.join(".")}: ${message}` : `${message}`;
}

function fieldOf(record: unknown, field: string): unknown {
  return typeof record === "object" && record !== null ? (record as Record<string, unknown>)[field] : undefined;
}

/** Checks each record by itself. One that fails, or repeats an id, becomes a warning. */
function* checked<Schema extends z.ZodType>(
  records: unknown[],
  { noun, idField, schema }: { noun: string; idField: string; schema: Schema },
  toEntry: (record: z.infer<Schema>) => Entry,
): Generator<Entry> {
  const seen = new Set<string | null>();
  for (const [index, record] of records.entries()) {
    const id = label.safeParse(fieldOf(record, idField)).data ?? null;
    const where = `${noun} ${index + 1}${id ? ` (${id})` : ""}`;
    const parsed = schema.safeParse(record);
    if (!parsed.success) yield { type: "bad_row", where, id, cause: causeOf(parsed.error) };
    else if (seen.has(id)) yield { type: "bad_row", where, id, cause: `an earlier ${noun} has the same ${idField}` };
    else yield toEntry(parsed.data);
    seen.add(id);
  }
}

function readProducts(records: unknown[], currency: string | null): Iterable<Entry> {
  return checked(records, { noun: "product", idField: "id", schema: feedProduct }, (record) =>
    record.published === false
      ? { type: "unpublished", id: record.id }
      : { type: "product", product: toProduct(record, currency) },
  );
}

function readOrders(records: unknown[], currency: string | null): Iterable<Entry> {
  const list = { noun: "order", idField: "number", schema: feedOrder };
  return checked(records, list, (record) => toOrderEntry(record, currency));
}

function readPages(records: unknown[]): Iterable<Entry> {
  return checked(records, { noun: "page", idField: "title", schema: feedPage }, ({ title, url, format, body }) => {
    try {
      const page = readPage("its body", format, body, title);
      return { type: "page", page: { ...page, title, url: url ?? page.url } };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { type: "bad_row", where: `page (${title})`, id: title, cause: error.message.replace(/\.$/, "") };
    }
  });
}
