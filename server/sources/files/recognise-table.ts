// Tells which format a table has, or what the merchant must say before it can be read.

import { InputError } from "../../errors.ts";
import { ADVICE } from "../advice.ts";
import type { ReadContext } from "../choices.ts";
import type { Kind, Reading } from "../entries.ts";
import { orderSheet } from "../formats/sheets/orders.ts";
import { productSheet } from "../formats/sheets/products.ts";
import { ambiguousColumn, listHeaders, missingColumn } from "../formats/table/column-error.ts";
import type { Grid, TableFormat } from "../formats/table/format.ts";
import { findLayout, isFigure, type Layout, labelColumns, listColumns } from "../formats/table/layout.ts";
import { readTable } from "../formats/table/read.ts";
import { hasAny } from "../formats/table/rows.ts";
import { bigcommerceProducts } from "../vendors/bigcommerce.ts";
import { magentoProducts } from "../vendors/magento.ts";
import { prestashopProducts } from "../vendors/prestashop.ts";
import { shopifyOrders } from "../vendors/shopify/orders.ts";
import { shopifyProducts } from "../vendors/shopify/products.ts";
import { squarespaceProducts } from "../vendors/squarespace.ts";
import { wixProducts } from "../vendors/wix.ts";
import { wooProducts } from "../vendors/woocommerce/product-csv.ts";

/** The first that fits is taken. Orders come before products, since a sheet of orders names products and prices too. */
const FORMATS: TableFormat[] = [
  shopifyOrders,
  wixProducts,
  squarespaceProducts,
  magentoProducts,
  prestashopProducts,
  bigcommerceProducts,
  wooProducts,
  shopifyProducts,
  orderSheet,
  productSheet,
];

export const FIELDS = new Set(FORMATS.flatMap(({ columns }) => Object.keys(columns)));

/** Null when no row near the top has the columns of a known format. */
export function recogniseTable(grids: Grid[], context: ReadContext, onlyKind?: Kind): Reading | null {
  for (const format of FORMATS) {
    const layout = findLayout(grids, format, context);
    if (!layout || !format.fits(layout)) continue;
    if (onlyKind && format.kind !== onlyKind) return null;
    checkHeader(layout);
    const { name } = layout.grid;
    for (const field of Object.keys(context.columns ?? {}).filter((field) => field in format.columns)) {
      context.onLookup(name, field, layout.chosen.includes(field));
    }
    return { kind: format.kind, name, note: describeLayout(layout), entries: readTable(layout, context) };
  }
  return null;
}

function checkHeader(layout: Layout): void {
  const { grid, header, format, ambiguous, chosen } = layout;
  refuseGarbled(grid.name, header);
  const [first] = ambiguous;
  if (first) throw ambiguousColumn(grid.name, first[0], header, first[1]);
  const lacking = format.lacks?.(layout);
  if (lacking && !chosen.includes(lacking)) {
    throw missingColumn("missing_column", grid.name, lacking, header, labelColumns(layout));
  }
}

/** The column that marks drafts could be the one whose name was lost. */
function refuseGarbled(name: string, header: string[]): void {
  const garbled = header.find((cell) => /\p{L}\ufffd|\ufffd[\p{L}\ufffd]/u.test(cell));
  if (garbled === undefined) return;
  const advice = 'Save the file as UTF-8 ("CSV UTF-8" in Excel) or as .xlsx, and import it again.';
  const message = `${name} has lost characters, so its column "${listHeaders([garbled])}" cannot be read. ${advice}`;
  throw new InputError("not_utf8", message);
}

/** For a sheet that people made, the merchant should see what each column was taken for. */
function describeLayout(layout: Layout): string {
  const { format } = layout;
  if (!format.significantWords) return `Read as ${format.name}.`;
  const columns = listColumns(layout);
  const fields = columns.filter(({ isField }) => isField).map(({ name, header }) => `${name}=${header}`);
  const unread = listHeaders(labelColumns(layout).filter((_, at) => !columns.some(({ position }) => position === at)));
  return `Read as ${format.name}, with ${fields.join(", ")}.${unread && ` Not read: ${unread}.`}`;
}

/** Asks for the column that the likelier of the two kinds of sheet is missing. */
export function unknownTable(name: string, grids: Grid[], context: ReadContext): InputError {
  const [products, orders] = [productSheet, orderSheet].map((format) => findLayout(grids, format, context));
  const fieldsIn = (one: Layout | undefined): number => Object.keys(one?.at ?? {}).length;
  const isOrders = fieldsIn(orders) > fieldsIn(products);
  const layout = isOrders ? orders : products;
  const header = layout && fieldsIn(layout) > 0 ? layout.header : guessHeader(grids);
  refuseGarbled(name, header);
  if (listHeaders(header) === "") {
    return new InputError("unknown_columns", `${name} has no named columns, so it is not an export that can be read.`);
  }
  const field = isOrders ? "number" : layout?.at.title === undefined ? "title" : "price";
  const isMissing = isOrders ? !hasAny(layout?.at ?? {}, "number", "id") : layout?.at[field] === undefined;
  const labels = layout?.header === header ? labelColumns(layout) : header;
  if (isMissing) return missingColumn("unknown_columns", name, field, header, labels);
  const needs =
    "A sheet of orders has order numbers, and emails or items. A sheet of products has names and prices, " +
    "and no column of customers.";
  const message = `${name} is not an export that can be read; its columns are ${listHeaders(header)}. ${needs}`;
  return new InputError("unknown_columns", `${message} ${ADVICE.customer_column}`);
}

/** The first row of the greatest width that at least half of the opening rows agree on. */
export function guessHeader(grids: Grid[]): string[] {
  const headers = grids.map(({ opening }) => {
    const rows = opening.filter((row) => row.some((cell) => cell.trim() !== ""));
    const agreeing = (width: number): number => rows.filter((row) => row.length === width).length;
    const full = rows.filter((row) => agreeing(row.length) >= Math.max(Math.min(2, rows.length), rows.length / 2));
    const first = full.find((row) => countFilled(row) > row.length / 2) ?? full[0] ?? [];
    // A header can have blank cells, or lack the separator that ends each row under it.
    const above = rows[rows.indexOf(first) - 1] ?? [];
    return countFilled(above) > 1 && (first.some(isFigure) || countFilled(above) >= countFilled(first)) ? above : first;
  });
  return headers.reduce((widest, header) => (header.length > widest.length ? header : widest), []);
}

function countFilled(row: string[]): number {
  return row.filter(Boolean).length;
}
