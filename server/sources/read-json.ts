// Tells whose JSON a file is from its first record, and reads it.

import { InputError } from "../errors.ts";
import type { Context } from "./choices.ts";
import type { Entry, Kind, Reading } from "./entries.ts";
import { readFeed } from "./feed/read.ts";
import type { SourceFile } from "./files/file.ts";
import { takeLists } from "./json/lists.ts";
import { fieldOf, isObject, text as textJson } from "./json/values.ts";
import { MAX_COLUMNS } from "./limits.ts";
import { recogniseTable, unknownTable } from "./recognise-table.ts";
import { shopifyOrderEntry } from "./shopify/order-json.ts";
import { shopifyProductEntry } from "./shopify/product-json.ts";
import { Spool } from "./spool.ts";
import type { Cell, Grid } from "./table/format.ts";
import { wooOrderEntry } from "./woocommerce/order-json.ts";
import { wooProductEntry } from "./woocommerce/product-json.ts";
import { wooStoreProductEntry } from "./woocommerce/store-json.ts";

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

export async function* readJson(
  file: SourceFile,
  text: () => AsyncIterable<string>,
  context: Context,
): AsyncGenerator<Reading> {
  const spool = new Spool<unknown>();
  const lists = new Set<string>();
  const add = (list: string, record: unknown): void => {
    // Pages of an API, saved one after another in a list.
    const page = list === "" && (Array.isArray(record) ? record : fieldOf(record, "products"));
    const records = Array.isArray(page) && !fieldOf(record, "id") ? page : [record];
    for (const one of records) spool.add(parentOf(one) ?? list, one);
    lists.add(list);
    context.onRow();
  };
  try {
    const rest = await takeLists(file, text(), add);
    if (fieldOf(rest, "floorwalker") !== undefined) {
      return yield* readFeed(file.name, rest, (list) => spool.values(list));
    }
    const single = fieldOf(rest, "product") ?? fieldOf(rest, "order") ?? rest;
    if (vendorOf(single)) spool.add("single", single);
    const named = vendorOf(single) ? ["single"] : [...lists];
    if (named.length === 0) throw nothingListed(file.name, rest);
    for (const list of named) yield readList(file.name, list, spool, context);
  } finally {
    spool.close();
  }
}

/** WooCommerce lists variations as records of their own, which are set aside under their product. */
function parentOf(record: unknown): string | undefined {
  const parent = textJson.parse(fieldOf(record, "parent_id") ?? fieldOf(record, "parent"));
  return fieldOf(record, "type") === "variation" && parent ? `variations of ${parent}` : undefined;
}

function vendorOf(record: unknown): Vendor | undefined {
  const has = (fields: string): boolean => fields.split(" ").every((field) => fieldOf(record, field) !== undefined);
  return VENDORS.find(({ marks }) => marks.some(has));
}

function readList(name: string, list: string, spool: Spool<unknown>, context: Context): Reading {
  const opening: unknown[] = [];
  for (const record of spool.values(list)) if (opening.push(record) === RECORDS_FOR_VENDOR) break;
  const vendor = opening.map(vendorOf).find(Boolean);
  if (vendor) return { kind: vendor.kind, note: `Read as ${vendor.name}.`, entries: entriesOf(vendor, list, spool) };
  const grid = gridOf(name, () => spool.values(list));
  const table = recogniseTable([grid], context);
  if (table) return table;
  throw unknownTable(name, [grid], context);
}

function* entriesOf(vendor: Vendor, list: string, spool: Spool<unknown>): Generator<Entry> {
  for (const record of spool.values(list)) {
    const entry = vendor.toEntry(record, spool.all(`variations of ${textJson.parse(fieldOf(record, "id"))}`));
    if (entry) yield entry;
  }
}

/** Anyone else's records are a table, with their fields for columns. */
function gridOf(name: string, records: () => Iterable<unknown>): Grid {
  // A field such as "draft" may first appear in the last record.
  const fields = new Set<string>();
  for (const record of records()) {
    if (fields.size >= MAX_COLUMNS) break;
    if (isObject(record)) for (const field of Object.keys(record)) fields.add(field);
  }
  const header = [...fields].slice(0, MAX_COLUMNS);
  function* rows(): Generator<Cell[]> {
    yield header;
    for (const record of records()) yield header.map((field) => toCell(fieldOf(record, field)));
  }
  return { name, rowNoun: "record", opening: [header], rows };
}

function toCell(value: unknown): Cell {
  if (typeof value === "number") return value;
  if (Array.isArray(value)) return value.filter((item) => typeof item === "string").join(", ");
  return isObject(value) ? "" : String(value ?? "");
}

function nothingListed(name: string, json: unknown): InputError {
  const isEmptyList = [json, fieldOf(json, "products"), fieldOf(json, "orders")].some(Array.isArray);
  if (isEmptyList) return new InputError("no_rows", `${name} lists no products, orders or pages.`);
  const needs = 'it has no list of products or orders, and no "floorwalker": 1. See docs/feed.md.';
  return new InputError("unknown_format", `${name} is JSON, but not a feed: ${needs}`);
}
