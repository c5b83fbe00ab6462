// Reads JSON as a stream, tells from its first records whose it is, and hands them to that vendor's reader.

import { pipeline } from "node:stream/promises";
import Assembler from "stream-json/Assembler.js";
import Parser from "stream-json/Parser.js";
import Verifier from "stream-json/utils/Verifier.js";
import { errorMessage, InputError } from "../../errors.ts";
import type { ReadContext } from "../choices.ts";
import type { Entry, Kind, Reading } from "../entries.ts";
import { megabytes, overLimit } from "../errors.ts";
import { readFeed } from "../formats/feed.ts";
import { type SourceFile, streamText } from "../formats/file.ts";
import { getField, isObject, text } from "../formats/json.ts";
import type { Cell, Grid } from "../formats/table/format.ts";
import { MAX_COLUMNS, MAX_NESTING, MAX_RECORD_BYTES } from "../limits.ts";
import { Spool } from "../spool.ts";
import { shopifyOrderEntry } from "../vendors/shopify/orders.ts";
import { shopifyProductEntry } from "../vendors/shopify/products.ts";
import { wooOrderEntry } from "../vendors/woocommerce/order-json.ts";
import { wooProductEntry, wooStoreProductEntry } from "../vendors/woocommerce/product-json.ts";
import { recogniseTable, unknownTable } from "./recognise-table.ts";

interface Vendor {
  name: string;
  kind: Kind;
  /** A record is this vendor's when it has all the fields of any one of these. */
  marks: string[];
  toEntry(record: unknown, variations: unknown[]): Entry | null;
}

const VENDORS: Vendor[] = [
  { name: "Shopify products", kind: "catalog", marks: ["handle variants"], toEntry: (one) => shopifyProductEntry(one) },
  { name: "Shopify orders", kind: "orders", marks: ["name line_items"], toEntry: shopifyOrderEntry },
  { name: "WooCommerce orders", kind: "orders", marks: ["id status line_items"], toEntry: wooOrderEntry },
  { name: "WooCommerce products", kind: "catalog", marks: ["id name prices"], toEntry: wooStoreProductEntry },
  {
    name: "WooCommerce products",
    kind: "catalog",
    marks: ["id name permalink regular_price", "id name catalog_visibility", "id name price stock_status"],
    toEntry: wooProductEntry,
  },
];
const RECORDS_FOR_VENDOR = 200;

export async function* readJson(file: SourceFile, context: ReadContext): AsyncGenerator<Reading> {
  const spool = new Spool<unknown>();
  const lists = new Set<string>();
  const add = (list: string, record: unknown): void => {
    // Pages of an API, saved one after another in a list.
    const page = list === "" && (Array.isArray(record) ? record : getField(record, "products"));
    const records = Array.isArray(page) && !getField(record, "id") ? page : [record];
    for (const one of records) spool.add(findVariationKey(one) ?? list, one);
    lists.add(list);
    context.onRow();
  };
  try {
    const rest = await streamLists(file, add);
    if (getField(rest, "floorwalker") !== undefined) {
      return yield* readFeed(file.name, rest, (list) => spool.values(list));
    }
    const single = getField(rest, "product") ?? getField(rest, "order") ?? rest;
    if (findVendor(single)) spool.add("single", single);
    const named = findVendor(single) ? ["single"] : [...lists];
    if (named.length === 0) throw nothingListed(file.name, rest);
    for (const list of named) yield readList(file.name, list, spool, context);
  } finally {
    spool.close();
  }
}

/** WooCommerce lists variations as records of their own, which are set aside under their product. */
function findVariationKey(record: unknown): string | undefined {
  const parent = text.parse(getField(record, "parent_id") ?? getField(record, "parent"));
  return getField(record, "type") === "variation" && parent ? `variations of ${parent}` : undefined;
}

function findVendor(record: unknown): Vendor | undefined {
  const has = (fields: string): boolean => fields.split(" ").every((field) => getField(record, field) !== undefined);
  return VENDORS.find(({ marks }) => marks.some(has));
}

function readList(name: string, list: string, spool: Spool<unknown>, context: ReadContext): Reading {
  const opening: unknown[] = [];
  for (const record of spool.values(list)) if (opening.push(record) === RECORDS_FOR_VENDOR) break;
  const vendor = opening.map(findVendor).find(Boolean);
  if (vendor) return { kind: vendor.kind, note: `Read as ${vendor.name}.`, entries: toEntries(vendor, list, spool) };
  const grid = toGrid(name, () => spool.values(list));
  const table = recogniseTable([grid], context);
  if (table) return table;
  throw unknownTable(name, [grid], context);
}

function* toEntries(vendor: Vendor, list: string, spool: Spool<unknown>): Generator<Entry> {
  for (const record of spool.values(list)) {
    const entry = vendor.toEntry(record, spool.all(`variations of ${text.parse(getField(record, "id"))}`));
    if (entry) yield entry;
  }
}

/** Anyone else's records are a table, with their fields for columns. */
function toGrid(name: string, records: () => Iterable<unknown>): Grid {
  // A field such as "draft" may first appear in the last record.
  const fields = new Set<string>();
  for (const record of records()) {
    if (fields.size >= MAX_COLUMNS) break;
    if (isObject(record)) for (const field of Object.keys(record)) fields.add(field);
  }
  const header = [...fields].slice(0, MAX_COLUMNS);
  function* rows(): Generator<Cell[]> {
    yield header;
    for (const record of records()) yield header.map((field) => toCell(getField(record, field)));
  }
  return { name, rowNoun: "record", opening: [header], rows };
}

function toCell(value: unknown): Cell {
  if (typeof value === "number") return value;
  if (Array.isArray(value)) return value.filter((item) => typeof item === "string").join(", ");
  return isObject(value) ? "" : String(value ?? "");
}

function nothingListed(name: string, json: unknown): InputError {
  const isEmptyList = [json, getField(json, "products"), getField(json, "orders")].some(Array.isArray);
  if (isEmptyList) return new InputError("no_rows", `${name} lists no products, orders or pages.`);
  const needs = 'it has no list of products or orders, and no "floorwalker": 1. See docs/feed.md.';
  return new InputError("unknown_format", `${name} is JSON, but not a feed: ${needs}`);
}

/** The paths at which a list of records may stand. The empty one is a file that is itself a list. */
const LIST = /^(?:(?:data\.)?(?:products|orders|pages|items|results|records)|data|)$/;

/** Gives what is left of the file's value, in which those lists are empty. */
async function streamLists(file: SourceFile, onRecord: (list: string, record: unknown) => void): Promise<unknown> {
  const { name } = file;
  const assembler = new Assembler();
  const parser = new Parser({ streamValues: false });
  let sinceLastRecord = 0;
  parser.on("data", (token) => {
    const { depth, current } = assembler.consume(token);
    if (depth > MAX_NESTING) parser.destroy(new InputError("too_deep", `${name} nests more than ${MAX_NESTING} deep.`));
    if (depth > 3 || depth === 0 || !Array.isArray(current) || current.length === 0) return;
    const path = [assembler.path].flat().join(".");
    if (!LIST.test(path)) return;
    onRecord(path.replace(/^data\./, ""), current.pop());
    sinceLastRecord = 0;
  });
  async function* withinLimit(): AsyncGenerator<string> {
    for await (const chunk of streamText(file)) {
      sinceLastRecord += chunk.length;
      if (sinceLastRecord > MAX_RECORD_BYTES) throw overLimit(`${name} has a record over`, megabytes(MAX_RECORD_BYTES));
      yield chunk;
    }
  }
  try {
    await pipeline(withinLimit(), parser);
    return assembler.current;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const fault = errorMessage(error).replace(/^Parser (?:cannot parse input: )?/, "");
    const message = `${name}${await locateSyntaxError(file)} is not valid JSON, or was cut short: ${fault}.`;
    throw new InputError("bad_json", message, { cause: error });
  }
}

/** The parser does not say where it stopped, so the file is gone through again by a checker that does. */
function locateSyntaxError(file: SourceFile): Promise<string> {
  return pipeline(streamText(file), new Verifier()).then(
    () => "",
    ({ line }) => (line ? `, line ${line},` : ""),
  );
}
