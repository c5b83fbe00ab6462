// Any sheet of products: one that a person made, Etsy's listings, or a Google Merchant feed.

import type { Entry } from "../entries.ts";
import type { Candidate, Group, Positions, Row, Table, TableFormat } from "../table/format.ts";
import { BadRow, hasAll, hasAny, isOnShow, readRows } from "../table/rows.ts";
import { slugOf } from "../words.ts";
import { gateOf, tellingWords } from "./headers.ts";
import { isPublished, optionsOf, readOffer } from "./offer.ts";
import { MAX_NAME_LENGTH, toProduct } from "./product.ts";
import { COLUMNS, type Field, productRoles } from "./product-columns.ts";

type Cells = Record<Field, string>;

/** Any sheet may count its rows so. A longer number is a barcode, or a platform's own id. */
const ROW_NUMBER = /^\d{1,6}(?:~|$)/;

export const productSheet: TableFormat<Field> = {
  name: "a sheet of products",
  kind: "catalog",
  columns: COLUMNS,
  tellingWords,
  decisive: ["price", "salePrice"],
  locate: locateStatus,
  rolesOf: productRoles,
  fits: (candidate) =>
    isNamed(candidate) && !hasAll(candidate.at, "customer") && (isPriced(candidate) || isDescribed(candidate)),
  lacks: (candidate) => (isPriced(candidate) ? undefined : "price"),
  amounts: ["price", "listPrice", "salePrice", "formerPrice", "discountAmount", "break", "tierPrice"],
  dates: ["saleStarts", "saleEnds"],
  ticks: ["published"],
  keyOf,
  keyField: "title",
  *read(table) {
    for (const group of table.groups()) {
      const products = productsIn(group);
      for (const [index, rows] of products.entries()) {
        const id = index === 0 ? group.key : `${group.key}~${index + 1}`;
        yield* readProduct({ ...group, key: id, rows }, table);
      }
    }
  },
};

/** Such as "Web status". As the status, a word in it that we do not know hides its product. */
function locateStatus({ header }: Candidate<Field>): Positions<Field> {
  const position = header.findIndex((cell) => /status/i.test(cell) && gateOf(cell) === "shownIf");
  return position < 0 ? {} : { status: position };
}

/** A price list often has only a code and a description, which is then the name. */
function isNamed({ at, below }: Candidate<Field>): boolean {
  if (hasAll(at, "title")) return true;
  const areShort = below.every((row) => (row[at.description ?? -1] ?? "").length < MAX_NAME_LENGTH);
  return hasAll(at, "description") && hasAny(at, "sku", "id") && !hasAny(at, "group", "url", "image") && areShort;
}

function isPriced({ at, roles }: Candidate<Field>): boolean {
  return hasAny(at, "price", "listPrice", "salePrice") || roles.includes("break") || roles.includes("tierPrice");
}

function isDescribed({ at, chosen }: Candidate<Field>): boolean {
  return chosen.includes("price") || (hasAll(at, "title", "description") && hasAny(at, "sku", "image", "brand"));
}

function keyOf(cells: Cells, previousKey: string): string | null {
  const code = cells.group || cells.id || cells.sku;
  const name = cells.title || cells.description;
  const hasOptions = Boolean(cells.color || cells.size || cells.option);
  if (!code && !name && !hasOptions && !cells.price) return null;
  // A merged cell leaves the name on its first row alone.
  if (!name && !cells.group && hasOptions) return previousKey;
  return code || slugOf(name);
}

/** Rows under one key are one product's, unless they have other names or nothing to tell them apart as variants. */
function productsIn({ rows }: Group<Field>): Row<Field>[][] {
  const products = new Map<string, Row<Field>[]>();
  let name = "";
  for (const row of rows) {
    const { group, id, sku, title, minimum } = row.cells;
    const isVariant = Boolean(id || sku || minimum) || optionsOf(row).length > 0;
    if (title && !group) name = isVariant ? title : row.where;
    products.set(name, [...(products.get(name) ?? []), row]);
  }
  return [...products.values()];
}

function* readProduct({ key: id, rows, isPartial }: Group<Field>, table: Table<Field>): Generator<Entry> {
  const main = rows.find(({ cells }) => cells.title) ?? rows[0];
  if (!main) return;
  if (isHeading(rows, table)) {
    return yield { type: "warning", text: `${main.where} has only one cell filled, so it was taken for a heading.` };
  }
  const shownRows: Row<Field>[] = [];
  for (const row of rows) if (yield* isOnShow(row, () => isShown(row, main, table))) shownRows.push(row);
  const isRowNumber = ROW_NUMBER.test(id);
  const title = main.cells.title || main.cells.description;
  if (shownRows.length === 0) return yield { type: "unpublished", id, title, isRowNumber };
  const offers = yield* readRows(shownRows, id, (cells, row) => {
    const hasName = main.cells.title || (table.headers.title === undefined && cells.description);
    if (!hasName) throw new BadRow("it has no product name");
    return readOffer(row, table);
  });
  if (offers.length === 0) return;
  const product = toProduct(id, main, offers, table);
  yield { type: "product", product, isPartial: isPartial || offers.length < shownRows.length, isRowNumber };
}

/** Rows that only add a variant leave the product's own status blank, and take it from `main`. */
function isShown(row: Row<Field>, main: Row<Field>, table: Table<Field>): boolean {
  if (table.isTickList("published") && !row.cells.published && !main.cells.published) return false;
  const hasStatus = ({ cells }: Row<Field>): boolean => Boolean(cells.status || cells.published);
  const standsAlone = row.cells.title !== "" && (hasStatus(row) || !hasStatus(main));
  return isPublished(row, table) && (standsAlone || isPublished(main, table));
}

/** A line such as "DRINKWARE" or "Prices as of May", with nothing beside it. */
function isHeading(rows: Row<Field>[], { headers }: Table<Field>): boolean {
  const filled = rows.flatMap(({ cells, others }) => [...Object.values(cells), ...others.map(({ cell }) => cell)]);
  const [only = "", ...others] = filled.filter(Boolean);
  const hasCodes = headers.sku !== undefined || headers.id !== undefined;
  return others.length === 0 && (hasCodes || /^[\p{Lu}\s&]+$|:$/u.test(only));
}
