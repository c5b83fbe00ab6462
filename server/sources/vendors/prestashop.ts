// PrestaShop's products, under the headers of its import template or of its back office's list. "Wholesale price" and
// the supplier's columns are not mapped, so they are never read.

import type { Product, Stock, Variant } from "../../../tools/catalog/records.ts";
import { createVariant, warning } from "../entries.ts";
import { descriptionLines } from "../formats/pages/description.ts";
import { percentOff, readSalePrices, readShownPrice, toCoin } from "../formats/prices.ts";
import { findCurrency, findVisibilityRole } from "../formats/sheets/headers.ts";
import { tidyHeader } from "../formats/table/column-error.ts";
import type { Candidate, Row, Table, TableFormat } from "../formats/table/format.ts";
import { badCell, hasAll, hasAny } from "../formats/table/rows.ts";
import { readCount, readStock, readYesNo, yesOrNo } from "../formats/table/values.ts";
import { isPrivate, normalizeKey, parseLink, slugify, splitList } from "../words.ts";
import { readProductRows } from "./product-rows.ts";

const COLUMNS = {
  id: "Product ID, ID",
  published: "Active (0/1), Actif (0/1), Activo (0/1), Active, Status",
  title: "Name, Nom, Nombre",
  category: "Categories xyz, Category",
  price: "Price tax included, Price (tax incl.), Final price, Prix TTC, Precio impuestos incluidos",
  priceBeforeTax:
    "Price tax excluded, Price (tax excl.), Price tax excl. or Price tax incl., Base price, Prix HT, Price",
  discountAmount: "Discount amount",
  discount: "Discount percent",
  saleStarts: "Discount from (yyyy-mm-dd), Discount from",
  saleEnds: "Discount to (yyyy-mm-dd), Discount to",
  sku: "Reference, Référence, Referencia",
  brand: "Manufacturer, Brand",
  barcode: "EAN13, GTIN",
  upc: "UPC",
  stock: "Quantity, Quantité, Cantidad",
  whenSoldOut: "Action when out of stock, Out of stock action, Out of stock",
  minimum: "Minimal quantity",
  visibility: "Visibility",
  summary: "Summary, Short description",
  description: "Description",
  tags: "Tags xyz",
  isForSale: "Available for order (0 = No 1 = Yes), Available for order",
  showsPrice: "Show price (0 = No 1 = Yes), Show price",
  image: "Image URLs xyz, Image",
  features: "Feature (Name:Value:Position), Feature (Name:Value:Position:Customized)",
};
type Field = keyof typeof COLUMNS;
type Cells = Record<Field, string>;

export const prestashopProducts: TableFormat<Field> = {
  name: "a PrestaShop product export",
  kind: "catalog",
  columns: COLUMNS,
  fits,
  amounts: ["price", "priceBeforeTax", "discountAmount", "discount"],
  dates: ["saleStarts", "saleEnds"],
  serials: ["id", "whenSoldOut", "isForSale", "showsPrice"],
  readKey: ({ id, sku, title }) => id || sku || slugify(title),
  keyField: "id",
  *read(table) {
    if (/excl|HT/.test(table.headers.priceBeforeTax ?? "") && table.headers.price === undefined) {
      yield warning("its prices are before tax, and are shown so. Export the prices with tax if shoppers pay those.");
    }
    for (const group of table.groups()) {
      const [main, ...repeats] = group.rows;
      yield* repeats.map(({ where }) => warning(`${where} repeats the product ${group.key}, and was not read.`));
      yield* readProductRows(group, table, { main, isPublished, readVariant, describe });
    }
  },
};

/** The template marks its "Active" with (0/1). The list has both prices, and ends with each product's position. */
function fits({ at, header }: Candidate<Field>): boolean {
  if (!hasAll(at, "title") || !hasAny(at, "price", "priceBeforeTax") || header.map(tidyHeader).some(isForOtherSheets))
    return false;
  if (/0\W*1/.test(header[at.published ?? -1] ?? "")) return true;
  const isList = hasAll(at, "id", "sku", "price", "priceBeforeTax", "stock");
  return isList && /excl|base/i.test(header[at.priceBeforeTax ?? -1] ?? "");
}

/** Columns that only the reader of people's own sheets would heed. */
function isForOtherSheets(header: string): boolean {
  return (
    /^(?:sale|special|colou?r|size|currency|url$|link$)\b/i.test(header) ||
    (findVisibilityRole(header) !== undefined && !/^(?:status|active|visibility)$/i.test(header))
  );
}

function isPublished({ published, visibility }: Cells): boolean {
  if (readYesNo(published, "Active value") === false || normalizeKey(visibility) === "none") return false;
  if (/^(?:|both|catalog|search)$/.test(normalizeKey(visibility))) return true;
  throw badCell("visibility", visibility, "is not both, catalog, search or none");
}

function describe({ cells }: Row<Field>): Partial<Product> {
  const [category = null, ...others] = splitList(cells.category).filter(
    (name) => !/^(?:home|accueil|inicio|\d+)$/i.test(name),
  );
  return {
    lines: [...new Set([cells.summary, cells.description].flatMap(descriptionLines)), ...featureLines(cells.features)],
    brand: /^\d*$/.test(cells.brand) ? null : cells.brand,
    category,
    tags: [...new Set([...splitList(cells.tags), ...others])],
    currency: findCurrency(cells.price || cells.priceBeforeTax),
    // PrestaShop redirects this to the product's own address.
    url: /^\d+$/.test(cells.id) ? `/index.php?controller=product&id_product=${cells.id}` : null,
    image: parseLink(splitList(cells.image)[0] ?? ""),
    minimumQuantity: Math.max(1, readCount(cells.minimum, "minimal quantity") ?? 1),
  };
}

/** "Material:Oak:1,Height:40 cm:2" */
function featureLines(cell: string): string[] {
  const features = splitList(cell).map((feature) => feature.split(":"));
  return features.flatMap(([name = "", value]) => (value && !isPrivate(name) ? `${name}: ${value}` : []));
}

function readVariant({ cells }: Row<Field>, _main: Row<Field>, table: Table<Field>): Variant {
  const isPriceShown = yesOrNo(cells.showsPrice) !== "no";
  const regularE4 = isPriceShown ? readShownPrice(cells.price || cells.priceBeforeTax, "price", table) : null;
  const saleE4 = regularE4 && discounted(regularE4, cells, table);
  return createVariant({
    sku: cells.sku,
    barcode: cells.barcode || cells.upc,
    ...readSalePrices({ regularE4, saleE4, starts: cells.saleStarts, ends: cells.saleEnds }, table),
    stock: readPrestaShopStock(cells),
  });
}

/** Where a row has both, PrestaShop takes the amount. */
function discounted(regularE4: number, { discountAmount, discount }: Cells, table: Table<Field>): number | null {
  const amountE4 = table.amount(discountAmount, "discount amount");
  if (amountE4) return toCoin(Math.max(0, regularE4 - amountE4));
  const percentE4 = table.amount(discount.replace(/\s*%$/, ""), "discount percent");
  return percentE4 ? percentOff(regularE4, percentE4) : null;
}

function readPrestaShopStock({ isForSale, stock, whenSoldOut }: Cells): Stock {
  if (yesOrNo(isForSale) === "no") return "sold_out";
  const counted = readStock(stock);
  return counted === "sold_out" && whenSoldOut === "1" ? "backorder" : counted;
}
