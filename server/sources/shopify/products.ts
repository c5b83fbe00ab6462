// Shopify's product CSV, under its older and its newer headers. "Cost per item" is not mapped, so it is never read.

import type { Option, Product, Stock, Variant } from "../../../tools/catalog/records.ts";
import type { Entry } from "../entries.ts";
import { descriptionLines } from "../pages/description.ts";
import type { Table, TableFormat } from "../table/read.ts";
import { BadRow, badCell, cellsOf, type Group, groupRows, readRow, readRows } from "../table/rows.ts";
import { amountReader, readCount, readYesNo } from "../table/values.ts";

const COLUMNS = {
  handle: ["Handle", "URL handle"],
  title: ["Title"],
  description: ["Body (HTML)", "Description"],
  vendor: ["Vendor"],
  type: ["Type", "Custom Product Type"],
  category: ["Product Category", "Standard Product Type", "Standardized Product Type"],
  tags: ["Tags"],
  published: ["Published", "Published on online store"],
  status: ["Status"],
  option1Name: ["Option1 Name"],
  option1Value: ["Option1 Value"],
  option2Name: ["Option2 Name"],
  option2Value: ["Option2 Value"],
  option3Name: ["Option3 Name"],
  option3Value: ["Option3 Value"],
  sku: ["Variant SKU", "SKU"],
  price: ["Variant Price", "Price"],
  formerPrice: ["Variant Compare At Price", "Compare-at price"],
  tracker: ["Variant Inventory Tracker", "Inventory tracker"],
  quantity: ["Variant Inventory Qty", "Inventory quantity"],
  whenSoldOut: ["Variant Inventory Policy", "Continue selling when out of stock"],
  image: ["Image Src", "Product image URL"],
  variantImage: ["Variant Image", "Variant image URL"],
};
type Field = keyof typeof COLUMNS;
type Cells = Record<Field, string>;

export const shopifyProducts: TableFormat<Field> = {
  name: "A Shopify product export",
  kind: "catalog",
  columns: COLUMNS,
  // Without a price column it is Shopify's inventory export, which would wipe every price.
  required: ["handle", "title", "price"],
  *read(table) {
    const readVariant = variantReader(table);
    for (const group of yield* groupRows(table, "handle")) yield* readProduct(group, readVariant);
  },
};

type VariantReader = (cells: Cells, main: Cells) => Variant;

/** One row has the product's own fields and its option names. The others add a variant, or only a picture. */
function* readProduct({ id, rows, isPartial }: Group<Field>, readVariant: VariantReader): Generator<Entry> {
  const main = rows.find((row) => row.cells.title) ?? rows[0];
  if (!main) return;
  const fields = yield* readRow(main, id, (cells) => (isPublished(cells) ? productFields(cells) : null));
  if (fields === null) yield { type: "unpublished", id };
  if (!fields) return;

  const offers = rows.filter(({ cells }) => cells.price || cells.option1Value);
  const variantRows = offers.length > 0 ? offers : [main];
  const variants = yield* readRows(variantRows, id, (cells) => readVariant(cells, main.cells));
  if (variants.length === 0) return;
  const image = [main, ...rows].map(({ cells }) => cells.image).find(Boolean) ?? variants[0]?.image ?? null;
  const product = { ...fields, image, variants };
  yield { type: "product", product, isPartial: isPartial || variants.length < variantRows.length };
}

function isPublished({ published, status }: Cells): boolean {
  if (/^(?:draft|archived|unlisted)$/i.test(status)) return false;
  if (readYesNo(published, "Published value") === false) return false;
  if (!/^(?:active)?$/i.test(status)) throw badCell("status", status, "is not active, draft, archived or unlisted");
  return true;
}

function productFields(cells: Cells): Omit<Product, "image" | "variants"> {
  if (!cells.title) throw new BadRow(`no row of the product ${cells.handle} has a title`);
  return {
    id: cells.handle,
    title: cells.title.replace(/\s+/g, " "),
    lines: descriptionLines(cells.description),
    brand: cells.vendor || null,
    category: cells.type || cells.category.split(">").at(-1)?.trim() || null,
    tags: cells.tags.split(/\s*,\s*/).filter(Boolean),
    url: `/products/${encodeURIComponent(cells.handle)}`,
    currency: null,
    minimumQuantity: 1,
    charges: [],
    leadTime: null,
  };
}

function variantReader(table: Table<Field>): VariantReader {
  const readAmount = amountReader(cellsOf(table, ["price", "formerPrice"]));
  return (cells, main) => ({
    id: null,
    sku: cells.sku || null,
    options: optionsOf(cells, main),
    // Shopify writes 0.00 where no price was entered, and that must not read as free.
    priceE4: readAmount(cells.price, "price") || null,
    formerPriceE4: readAmount(cells.formerPrice, "compare-at price") || null,
    breaks: [],
    stock: stockOf(cells, table.headers.tracker !== undefined),
    image: cells.variantImage || null,
  });
}

function optionsOf(cells: Cells, main: Cells): Option[] {
  const options = ([1, 2, 3] as const).map((position) => ({
    name: main[`option${position}Name`] || "Option",
    value: cells[`option${position}Value`],
  }));
  return options.filter(({ value }) => value && !/^default title$/i.test(value));
}

function stockOf(cells: Cells, hasTrackerColumn: boolean): Stock {
  const isUntracked = hasTrackerColumn && cells.tracker === "";
  if (isUntracked) return "in_stock";
  // A store with several locations exports no quantity.
  const quantity = readCount(cells.quantity, "inventory quantity");
  if (quantity === null) return "unknown";
  if (quantity > 0) return "in_stock";
  return /^(?:continue|true)$/i.test(cells.whenSoldOut) ? "backorder" : "sold_out";
}
