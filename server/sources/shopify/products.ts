// Shopify's product CSV, under its older and its newer headers. "Cost per item" is not mapped, so it is never read.

import type { Option, Product, Variant } from "../../../tools/catalog/records.ts";
import { productWith, variantWith } from "../blanks.ts";
import type { Entry } from "../entries.ts";
import { descriptionLines } from "../pages/description.ts";
import { gateOf } from "../sheets/headers.ts";
import type { Candidate, Group, Row, Table, TableFormat } from "../table/format.ts";
import { PriceCells } from "../table/price-cells.ts";
import { BadRow, badCell, hasAll, hasAny, isOnShow, readRow, readRows } from "../table/rows.ts";
import { readCount, readYesNo } from "../table/values.ts";
import { leafOf, listOf } from "../words.ts";
import { shopifyStock } from "./stock.ts";

const COLUMNS = {
  handle: "Handle, URL handle",
  title: "Title",
  description: "Body (HTML), Body, Description",
  brand: "Vendor",
  type: "Type, Custom Product Type",
  category: "Product Category, Standard Product Type, Standardized Product Type",
  tags: "Tags",
  published: "Published, Published on online store",
  status: "Status",
  option1Name: "Option1 Name",
  option1Value: "Option1 Value",
  option2Name: "Option2 Name",
  option2Value: "Option2 Value",
  option3Name: "Option3 Name",
  option3Value: "Option3 Value",
  variantId: "Variant ID",
  sku: "Variant SKU, SKU",
  barcode: "Variant Barcode, Variant Barcodes, Barcode",
  price: "Variant Price, Price",
  formerPrice: "Variant Compare At Price, Compare-at price",
  tracker: "Variant Inventory Tracker, Inventory tracker",
  stock: "Variant Inventory Qty, Inventory quantity",
  whenSoldOut: "Variant Inventory Policy, Continue selling when out of stock",
  image: "Image Src, Product image URL",
  variantImage: "Variant Image, Variant image URL",
};
type Field = keyof typeof COLUMNS;
type Cells = Record<Field, string>;

export const shopifyProducts: TableFormat<Field> = {
  name: "a Shopify product export",
  kind: "catalog",
  columns: COLUMNS,
  fits,
  amounts: ["price", "formerPrice"],
  keyOf: ({ handle }) => handle,
  keyField: "handle",
  *read(table) {
    for (const group of table.groups()) yield* readProduct(group, table);
  },
};

function fits({ at, header }: Candidate<Field>): boolean {
  // Without a price column it is Shopify's inventory export, which would wipe every price.
  if (!hasAll(at, "handle", "title", "price")) return false;
  if (hasAny(at, "option1Value", "tracker", "whenSoldOut") || /variant/i.test(header[at.price ?? -1] ?? "")) {
    return true;
  }
  // People's own sheets have those three too, beside columns that Shopify's reader would miss.
  const unread = header.filter((_, position) => !Object.values(at).includes(position));
  return !unread.some((cell) => gateOf(cell) || /\b(?:sale|stock|qty|quantity|link|currency)\b|^url$/i.test(cell));
}

/** One row has the product's own fields and its option names. The others add a variant, or only a picture. */
function* readProduct({ key: id, rows, isPartial }: Group<Field>, table: Table<Field>): Generator<Entry> {
  const main = rows.find((row) => row.cells.title) ?? rows[0];
  if (!main) return;
  if (!(yield* isOnShow(main, isPublished))) return yield { type: "unpublished", id };
  const fields = yield* readRow(main, id, productFields);
  if (!fields) return;

  const offers = rows.filter(({ cells }) => cells.price || cells.option1Value);
  const variantRows = offers.length > 0 ? offers : [main];
  const variants = yield* readRows(variantRows, id, (_, row) => readVariant(row, main.cells, table));
  if (variants.length === 0) return;
  const image = [main, ...rows].map(({ cells }) => cells.image).find(Boolean);
  const platform = variants.every((variant) => variant.id) ? "shopify" : undefined;
  const product = productWith({ ...fields, platform, image, variants });
  yield { type: "product", product, isPartial: isPartial || variants.length < variantRows.length };
}

function isPublished({ published, status }: Cells): boolean {
  if (/^(?:draft|archived|unlisted)$/i.test(status)) return false;
  if (readYesNo(published, "Published value") === false) return false;
  if (!/^(?:active)?$/i.test(status)) throw badCell("status", status, "is not active, draft, archived or unlisted");
  return true;
}

function productFields(cells: Cells): Pick<Product, "id" | "title"> & Partial<Product> {
  if (!cells.title) throw new BadRow(`no row of the product ${cells.handle} has a title`);
  return {
    id: cells.handle,
    title: cells.title,
    lines: descriptionLines(cells.description),
    brand: cells.brand || null,
    category: cells.type || leafOf(cells.category),
    tags: listOf(cells.tags),
    url: `/products/${encodeURIComponent(cells.handle)}`,
  };
}

function readVariant(row: Row<Field>, main: Cells, table: Table<Field>): Variant {
  const { cells } = row;
  const priceCells = new PriceCells(table);
  const priceE4 = priceCells.read(cells.price, "price");
  const formerPriceE4 = priceCells.read(cells.formerPrice, "compare-at price");
  priceCells.settle(row, priceE4 !== null);
  const isTracked = table.headers.tracker === undefined || cells.tracker !== "";
  return variantWith({
    // Only export apps write this column, and a spreadsheet may have rounded it to 4.6E+13.
    id: /^\d+$/.test(cells.variantId) ? cells.variantId : null,
    sku: cells.sku,
    barcode: cells.barcode,
    options: optionsOf(cells, main),
    priceE4,
    formerPriceE4,
    stock: shopifyStock(isTracked, isTracked ? readCount(cells.stock, "inventory quantity") : null, cells.whenSoldOut),
    image: cells.variantImage,
  });
}

function optionsOf(cells: Cells, main: Cells): Option[] {
  const options = ([1, 2, 3] as const).map((position) => ({
    name: main[`option${position}Name`] || "Option",
    value: cells[`option${position}Value`],
  }));
  return options.filter(({ value }) => value && !/^default title$/i.test(value));
}
