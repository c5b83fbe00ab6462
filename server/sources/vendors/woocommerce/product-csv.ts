// WooCommerce's product CSV. "Cost of goods", "Purchase note" and meta data are not mapped, so they are never read.

import type { Variant } from "../../../../tools/catalog/records.ts";
import { createVariant, type Entry } from "../../entries.ts";
import { readSalePrices } from "../../formats/prices.ts";
import { findVisibilityRole } from "../../formats/sheets/headers.ts";
import type { Candidate, Group, Row, Table, TableFormat } from "../../formats/table/format.ts";
import {
  BadRow,
  cellsWithRole,
  hasAll,
  hasAny,
  isOnShow,
  PriceCells,
  readRow,
  readRows,
  zipOptions,
} from "../../formats/table/rows.ts";
import { readStock, readYesNo } from "../../formats/table/values.ts";
import { decodeEntities, isPrivate, lastCategory, parseLink, slugify, splitList } from "../../words.ts";
import { attributeRoles, COLUMNS, type Field, locateColumns, PRODUCT_TYPE } from "./columns.ts";
import { toWooProduct, type WooProduct } from "./product.ts";

type Cells = Record<Field, string>;

/** Variations are set aside under their Parent cell, which is their product's SKU or "id:" and its ID. */
const VARIATIONS = "variations of ";

export const wooProducts: TableFormat<Field> = {
  name: "a WooCommerce product export",
  kind: "catalog",
  columns: COLUMNS,
  locate: locateColumns,
  findRoles: attributeRoles,
  fits,
  lacks: ({ at }) => (hasAny(at, "price", "salePrice") ? undefined : "price"),
  amounts: ["price", "salePrice"],
  dates: ["saleStarts", "saleEnds"],
  serials: ["id"],
  readKey: (cells) =>
    /variation/i.test(cells.type) ? VARIATIONS + cells.parent : cells.id || cells.sku || slugify(cells.title),
  keyField: "id",
  *read(table) {
    const claimed = new Set<string>();
    for (const group of table.groups((key) => !key.startsWith(VARIATIONS))) {
      const { id = "", sku = "" } = group.rows[0]?.cells ?? {};
      const keys = [id && `id:${id}`, sku].filter(Boolean).map((parent) => VARIATIONS + parent);
      const variations = keys.map(table.group);
      for (const { key, rows, isPartial } of variations) if (rows.length > 0 || isPartial) claimed.add(key);
      yield* readProduct(group, variations, table);
    }
    for (const { key, rows } of table.groups((key) => key.startsWith(VARIATIONS) && !claimed.has(key))) {
      const parent = key.slice(VARIATIONS.length);
      const cause = parent ? `its parent product, ${parent}, is not in the file` : "it is a variation with no parent";
      for (const { where } of rows) yield { type: "bad_row", where, cause, id: key };
    }
  },
};

/** Other sheets have a Type and a Name too, but not these types. */
function fits({ at, header, below }: Candidate<Field>): boolean {
  if (!hasAll(at, "title")) return false;
  if (hasAll(at, "visibility", "published")) return true;
  const hasTypes = below.some((row) => PRODUCT_TYPE.test(row[at.type ?? -1]?.trim() ?? ""));
  // An export that marks its drafts in some other way is read as any other sheet.
  return (
    hasTypes && (hasAny(at, "published", "visibility") || (hasAny(at, "id", "sku") && !header.some(findVisibilityRole)))
  );
}

function* readProduct(group: Group<Field>, variationGroups: Group<Field>[], table: Table<Field>): Generator<Entry> {
  const { key: id, rows } = group;
  const [main, ...repeats] = rows;
  if (!main) return;
  for (const { where } of repeats) {
    yield { type: "bad_row", where, id, cause: `${main.where} is the same product, ${id}` };
  }
  // WooCommerce's own importer makes a draft of a product whose cell is blank.
  const isBlank = table.headers.published !== undefined && main.cells.published === "";
  if (isBlank || !(yield* isOnShow(main, isPublished))) return yield { type: "unpublished", id };
  const allRows = variationGroups.flatMap(({ rows }) => rows);
  const fields = yield* readRow(main, id, () => productFields(id, main, allRows.length > 0, table));
  if (!fields) return;

  const variationRows: Row<Field>[] = [];
  for (const row of allRows) if (yield* isOnShow(row, isPublished)) variationRows.push(row);
  const variations = yield* readRows(variationRows, id, (_, row) => readVariation(row, table));
  const isPartial =
    variations.length < variationRows.length || [group, ...variationGroups].some((one) => one.isPartial);
  yield {
    type: "product",
    product: toWooProduct({ ...fields, variations }),
    isPartial,
    switchedOff: allRows.length - variationRows.length,
  };
}

/** 1 is published, 0 is private, and -1 is a draft or the like. */
function isPublished({ published, visibility, type }: Cells): boolean {
  if (/^(?:[-−–(]|(?:2|draft|private|pending)$)/i.test(published)) return false;
  if (/^hidden$/i.test(visibility) && !/variation/i.test(type)) return false;
  return /^publish(?:ed)?$/i.test(published) || readYesNo(published, "Published value") !== false;
}

function productFields(
  id: string,
  row: Row<Field>,
  hasVariations: boolean,
  table: Table<Field>,
): Omit<WooProduct, "variations"> {
  const { cells } = row;
  if (!cells.title) throw new BadRow(`the product ${id} has no name`);
  const visible = cellsWithRole(row, "attributeVisible");
  const values = cellsWithRole(row, "attributeValues");
  const type = splitList(cells.type.toLowerCase())[0] ?? "simple";
  const attributes = cellsWithRole(row, "attributeName").map((name, index) => ({
    name,
    values: splitValues(values[index] ?? ""),
    isVisible: !/^(?:0|false|no)$/i.test(visible[index] ?? "") && !isPrivate(name.replace(/\bnet(?:to)?\b/i, "")),
  }));
  return {
    id,
    type,
    name: cells.title,
    descriptions: [cells.summary, cells.description].map(withLineBreaks),
    brands: splitValues(cells.brand),
    categories: splitValues(cells.category).flatMap((path) => lastCategory(path) ?? []),
    tags: splitValues(cells.tags),
    attributes,
    // The export has no address, and WordPress redirects this one to the product's own.
    url: /^\d+$/.test(cells.id) ? `/?post_type=product&p=${cells.id}` : null,
    image: readImage(cells),
    currency: null,
    own: readOffer(row, table, hasVariations),
  };
}

function readVariation(row: Row<Field>, table: Table<Field>): Variant {
  const names = cellsWithRole(row, "attributeName");
  const options = zipOptions(names, cellsWithRole(row, "attributeValues"));
  const offer = readOffer(row, table);
  return {
    ...offer,
    id: options.length < names.filter(Boolean).length ? null : offer.id,
    options: options.map(({ name, value }) => ({ name, value: decodeEntities(value.replaceAll("\\,", ",")) })),
    image: readImage(row.cells),
  };
}

function readOffer(row: Row<Field>, table: Table<Field>, isPricedElsewhere = false): Variant {
  const { id, sku, barcode, price, salePrice, saleStarts: starts, saleEnds: ends, inStock, stock } = row.cells;
  const priceCells = new PriceCells(table);
  const regularE4 = priceCells.read(price, "regular price");
  const saleE4 = priceCells.read(salePrice, "sale price");
  const prices = readSalePrices({ regularE4, saleE4, starts, ends }, table);
  priceCells.settle(row, isPricedElsewhere || prices.priceE4 !== null);
  return createVariant({ id, sku, barcode, ...prices, stock: readStock(inStock || stock) });
}

function readImage({ image }: Cells): string | null {
  return parseLink(splitList(image, /,\s*(?=https?:|\/)/)[0] ?? "");
}

/** A list is joined by commas, and a comma within a value is written "\,". */
function splitValues(cell: string): string[] {
  return splitList(cell, /(?<!\\),/).map((value) => value.replaceAll("\\,", ","));
}

/** A line break is written as a backslash and an n, and those two characters with one more backslash. */
function withLineBreaks(description: string): string {
  const text = description.replace(/\\?\\n/g, (mark) => (mark.length === 2 ? "\n" : "\\n"));
  // WordPress turns line breaks between words into paragraphs only when it shows the page.
  return /[<&]/.test(text) && !/<(?:p|div|table)\b/i.test(text) ? text.replaceAll("\n", "<br>") : text;
}
