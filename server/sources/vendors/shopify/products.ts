// Shopify's products: its CSV under the older and the newer headers, and its JSON. "Cost per item" is not mapped, so it
// is never read.

import { z } from "zod";
import type { Option, Product, Stock, Variant } from "../../../../tools/catalog/records.ts";
import { createProduct, createVariant, type Entry } from "../../entries.ts";
import { amountE4, badRecord, count, flag, getField, id, list, name, part, text } from "../../formats/json.ts";
import { descriptionLines } from "../../formats/pages/description.ts";
import { findVisibilityRole } from "../../formats/sheets/headers.ts";
import type { Candidate, Group, Row, Table, TableFormat } from "../../formats/table/format.ts";
import { badCell, hasAll, hasAny, PriceCells, zipOptions } from "../../formats/table/rows.ts";
import { readCount, readYesNo } from "../../formats/table/values.ts";
import { lastCategory, parseLink, splitList, stockFlagged } from "../../words.ts";
import { readProductRows } from "../product-rows.ts";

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
  readKey: ({ handle }) => handle,
  keyField: "handle",
  *read(table) {
    for (const group of table.groups()) {
      // One row has the product's own fields and its option names. The others add a variant, or only a picture.
      const main = group.rows.find(({ cells }) => cells.title) ?? group.rows[0];
      const variantRows = group.rows.filter(({ cells }) => cells.price || cells.option1Value);
      yield* readProductRows(group, table, { main, variantRows, isPublished: isRowPublished, readVariant, describe });
    }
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
  return !unread.some(
    (cell) => findVisibilityRole(cell) || /\b(?:sale|stock|qty|quantity|link|currency)\b|^url$/i.test(cell),
  );
}

function isRowPublished({ published, status }: Cells): boolean {
  if (/^(?:draft|archived|unlisted)$/i.test(status)) return false;
  if (readYesNo(published, "Published value") === false) return false;
  if (!/^(?:active)?$/i.test(status)) throw badCell("status", status, "is not active, draft, archived or unlisted");
  return true;
}

function describe({ cells }: Row<Field>, { rows }: Group<Field>): Partial<Product> {
  return {
    platform: "shopify",
    lines: descriptionLines(cells.description),
    brand: cells.brand || null,
    category: cells.type || lastCategory(cells.category),
    tags: splitList(cells.tags),
    url: `/products/${encodeURIComponent(cells.handle)}`,
    image: cells.image || rows.map((row) => row.cells.image).find(Boolean),
  };
}

function readVariant(row: Row<Field>, { cells: main }: Row<Field>, table: Table<Field>): Variant {
  const { cells } = row;
  const priceCells = new PriceCells(table);
  const priceE4 = priceCells.read(cells.price, "price");
  const formerPriceE4 = priceCells.read(cells.formerPrice, "compare-at price");
  priceCells.settle(row, priceE4 !== null);
  const isTracked = table.headers.tracker === undefined || cells.tracker !== "";
  return createVariant({
    // Only export apps write this column, and a spreadsheet may have rounded it to 4.6E+13.
    id: /^\d+$/.test(cells.variantId) ? cells.variantId : null,
    sku: cells.sku,
    barcode: cells.barcode,
    options: toOptions(
      [main.option1Name, main.option2Name, main.option3Name],
      [cells.option1Value, cells.option2Value, cells.option3Value],
    ),
    priceE4,
    formerPriceE4,
    stock: shopifyStock(isTracked, isTracked ? readCount(cells.stock, "inventory quantity") : null, cells.whenSoldOut),
    image: cells.variantImage,
  });
}

function toOptions(names: string[], values: string[]): Option[] {
  return zipOptions(names, values).filter(({ value }) => !/^default title$/i.test(value));
}

/** A store with several locations exports no quantity. */
export function shopifyStock(isTracked: boolean, quantity: number | null, whenSoldOut: string): Stock {
  if (!isTracked) return "in_stock";
  if (quantity === null) return "unknown";
  if (quantity > 0) return "in_stock";
  return /^(?:continue|true)$/i.test(whenSoldOut) ? "backorder" : "sold_out";
}

/** An object in most replies, and the bare value in /products/HANDLE.js. */
const valueOr = (field: string) => z.preprocess((value) => getField(value, field) ?? value, text);

const variantJson = z.object({
  id: text,
  sku: text,
  barcode: text,
  option1: text,
  option2: text,
  option3: text,
  price: amountE4,
  compare_at_price: amountE4,
  available: flag,
  inventory_management: z.string().nullish(),
  inventory_quantity: count,
  inventory_policy: text,
  image_id: text,
  featured_image: part({ src: text }),
});

const productJson = z.object({
  handle: id,
  title: name,
  body_html: text,
  description: text,
  vendor: text,
  product_type: text,
  tags: z.preprocess((tags) => (typeof tags === "string" ? splitList(tags) : tags), list(text)),
  price_min: count,
  options: list(valueOr("name")),
  images: list(
    z.preprocess((image) => (typeof image === "string" ? { src: image } : image), part({ id: text, src: text })),
  ),
  variants: list(variantJson),
});

/** A product from a Shopify store's public products.json, or from the Admin REST API. */
export function shopifyProductEntry(json: unknown, currency: string | null = null): Entry {
  const handle = text.parse(getField(json, "handle"));
  if (handle && !isPublished(json)) return { type: "unpublished", id: handle };
  const { data, error } = productJson.safeParse(json);
  if (error) return badRecord("product", json, "handle", error);
  const variants = data.variants.map((variant) => toVariant(variant, data));
  const hasCartIds = variants.length > 0 && variants.every((variant) => /^\d+$/.test(variant.id ?? ""));
  const product = createProduct({
    id: data.handle,
    platform: hasCartIds ? "shopify" : undefined,
    title: data.title,
    lines: descriptionLines(data.body_html || data.description),
    brand: data.vendor || null,
    category: data.product_type || null,
    tags: data.tags.filter(Boolean),
    url: `/products/${encodeURIComponent(data.handle)}`,
    image: parseLink(data.images[0]?.src ?? ""),
    currency,
    variants: variants.length > 0 ? variants : [createVariant({})],
  });
  return { type: "product", product };
}

function isPublished(json: unknown): boolean {
  const publishedAt = getField(json, "published_at");
  if (publishedAt === null || publishedAt === "" || getField(json, "published") === false) return false;
  return /^(?:active)?$/i.test(text.parse(getField(json, "status")));
}

function toVariant(variant: z.infer<typeof variantJson>, product: z.infer<typeof productJson>): Variant {
  const image = product.images.find((one) => one.id && one.id === variant.image_id) ?? variant.featured_image;
  const isTracked = variant.inventory_management !== null;
  // Only /products/HANDLE.js has price_min, and its prices are in hundredths, whatever the currency.
  const divisor = product.price_min === null ? 1 : 100;
  return createVariant({
    id: variant.id,
    sku: variant.sku,
    barcode: variant.barcode,
    options: toOptions(product.options, [variant.option1, variant.option2, variant.option3]),
    priceE4: variant.price && Math.round(variant.price / divisor),
    formerPriceE4: variant.compare_at_price && Math.round(variant.compare_at_price / divisor),
    stock:
      stockFlagged(variant.available) ?? shopifyStock(isTracked, variant.inventory_quantity, variant.inventory_policy),
    image: parseLink(image.src),
  });
}
