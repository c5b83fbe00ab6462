// BigCommerce's product CSV, in its current layout and its older ones. A product's row is followed by those of its
// variants, pictures and rules. "Cost Price" is not mapped, so it is never read.

import type { Option, Product, Stock, Variant } from "../../../tools/catalog/records.ts";
import { createVariant } from "../entries.ts";
import { descriptionLines } from "../formats/pages/description.ts";
import { applySale, percentOff, readShownPrice } from "../formats/prices.ts";
import type { Candidate, Group, Row, Table, TableFormat } from "../formats/table/format.ts";
import { hasAll, hasAny } from "../formats/table/rows.ts";
import { readStock, readYesNo, yesOrNo } from "../formats/table/values.ts";
import { createLookup, decodeEntities, lastCategory, parseLink, slugify, splitList } from "../words.ts";
import { readProductRows } from "./product-rows.ts";

const COLUMNS = {
  rowType: "Item Type, Item",
  id: "Product ID, ID",
  title: "Product Name, Name",
  sku: "Product Code/SKU, SKU, Code",
  options: "Options",
  brand: "Brand Name, Brand",
  description: "Product Description, Description",
  price: "Price, Calculated Price",
  salePrice: "Sale Price",
  published: "Product Visible?, Is Visible",
  isForSale: "Allow Purchases?",
  tracking: "Track Inventory, Inventory Tracking, Product Inventoried",
  stock: "Current Stock Level, Current Stock, Stock Level",
  category: "Category, Categories",
  tags: "Search Keywords",
  url: "Product URL",
  barcode: "Product UPC/EAN, UPC/EAN",
  gtin: "GPS Global Trade Item Number, Global Trade Number",
  minimum: "Minimum Purchase Quantity",
  image: "Product Image URL - 1, Internal Image URL (Export), Image URL (Import), Product Image File - 1",
  variantImage: "Variant Image URL",
};
type Field = keyof typeof COLUMNS;
type Cells = Record<Field, string>;

const rowKind = createLookup({ product: "product", variant: "sku, variant", rule: "rule", media: "image, video" });

export const bigcommerceProducts: TableFormat<Field> = {
  name: "a BigCommerce product export",
  kind: "catalog",
  columns: COLUMNS,
  fits,
  amounts: ["price", "salePrice"],
  serials: ["id"],
  readKey: ({ rowType, id, sku, title }, previousKey) =>
    isProductRow(rowType) ? id || sku || slugify(title) : previousKey,
  keyField: "id",
  *read(table) {
    for (const group of table.groups()) {
      const rules = group.rows.map(({ cells }) => cells).filter(({ rowType }) => rowKind(rowType) === "rule");
      yield* readProductRows(group, table, {
        main: group.rows.find(({ cells }) => isProductRow(cells.rowType)),
        variantRows: group.rows.filter(({ cells }) => rowKind(cells.rowType) === "variant"),
        isPublished: ({ published }) => readYesNo(published, "visible value") !== false,
        readVariant: (row, main) => readVariant(row.cells, main.cells, rules, table),
        describe,
      });
    }
  },
};

/** People's own sheets have an "Item" and an "Item Type" too, but not these words under them. */
function fits({ at, header, below }: Candidate<Field>): boolean {
  if (!hasAll(at, "title", "price")) return false;
  if (!hasAll(at, "rowType"))
    return /^product.?visible/i.test(header[at.published ?? -1] ?? "") && hasAny(at, "isForSale", "tracking");
  const types = below.map((row) => row[at.rowType ?? -1]?.trim() ?? "");
  const known = types.flatMap((type) => rowKind(type) ?? []);
  return known.includes("product") && known.length >= types.filter(Boolean).length * 0.75;
}

/** A row of no known kind opens a product, so that the variants under it never join the one above. */
function isProductRow(rowType: string): boolean {
  return (rowKind(rowType) ?? "product") === "product";
}

function describe({ cells }: Row<Field>, { rows }: Group<Field>): Partial<Product> {
  // The current layout gives only the categories' numbers.
  const paths = splitList(cells.category, ";").filter((path) => !/^\d+$/.test(path));
  const [category = null, ...others] = paths.flatMap(
    (path) => lastCategory(path.replace(/(?<!\\)\//g, ">").replaceAll("\\", "")) ?? [],
  );
  return {
    title: decodeEntities(cells.title),
    lines: descriptionLines(cells.description),
    brand: cells.brand || null,
    category,
    tags: [...new Set([...splitList(cells.tags), ...others])],
    url: parseLink(cells.url),
    image: rows.map((row) => parseLink(row.cells.image)).find(Boolean),
    minimumQuantity: Math.max(1, Number(/^\d{1,6}$/.exec(cells.minimum))),
  };
}

function readVariant(cells: Cells, main: Cells, allRules: Cells[], table: Table<Field>): Variant {
  const options = cells === main ? [] : readOptions(cells);
  const rules = allRules.filter((rule) => isRuleFor(rule, cells.sku, options));
  // A variant with a price of its own does not take the product's sale.
  const priced = /[1-9]/.test(cells.price) ? cells : main;
  const priceWithRules = (cell: string, column: string): number | null => {
    const baseE4 = readShownPrice(cell, column, table);
    return baseE4 && rules.reduce((priceE4, rule) => applyRule(priceE4, rule.price, table), baseE4);
  };
  const saleCell = /[1-9]/.test(cells.salePrice) ? cells.salePrice : priced.salePrice;
  const isOff = [main, cells, ...rules].some(({ isForSale }) => yesOrNo(isForSale) === "no");
  return createVariant({
    sku: cells.sku,
    barcode: cells.barcode || cells.gtin,
    options,
    ...applySale(priceWithRules(priced.price, "price"), priceWithRules(saleCell, "sale price")),
    stock: isOff ? "sold_out" : readBigCommerceStock(cells, main),
    image: parseLink(cells.variantImage),
  });
}

/** "Type=Swatch|Name=Color|Value=Red[#f00]Type=Radio|…" under Options, or "[CS]Color=Red:#f00,[RB]Size=L" as the name. */
function readOptions({ options, title }: Cells): Option[] {
  const written = options ? splitList(options, /Type=[^|=]*\|Name=/) : splitList(title, /(?:^|,)\s*\[[A-Z]{1,2}\]/);
  return written.flatMap((option) => {
    const [name = "", ...rest] = option.split(options ? "|Value=" : "=");
    const value = rest.join("=").replace(/\[(?:#|https?:)[^[\]]*\]$|:(?:#|https?:).*$/, "");
    return value ? { name: name.trim(), value: value.trim() } : [];
  });
}

/** A rule names a variant by its SKU, or by some of its options. Two values of one option mean either. */
function isRuleFor(rule: Cells, sku: string, options: Option[]): boolean {
  if (rule.sku) return rule.sku === sku;
  const conditions = readOptions(rule);
  const isMet = ({ name, value }: Option): boolean => options.some((one) => one.name === name && one.value === value);
  return (
    conditions.length > 0 && conditions.every(({ name }) => conditions.some((one) => one.name === name && isMet(one)))
  );
}

/** "[FIXED]25", "[ADD]5" or "[REMOVE]10%". */
function applyRule(priceE4: number, rule: string, table: Table<Field>): number {
  const [, verb = "FIXED", size = "", percent] = /^(?:\[(ADD|REMOVE|FIXED)\])?(.*?)(%?)$/s.exec(rule) ?? [];
  const sizeE4 = readShownPrice(size, "rule's price", table);
  if (!sizeE4) return priceE4;
  if (verb === "FIXED") return sizeE4;
  const offE4 = verb === "REMOVE" ? sizeE4 : -sizeE4;
  return percent ? percentOff(priceE4, offE4) : Math.max(0, priceE4 - offE4);
}

function readBigCommerceStock(cells: Cells, main: Cells): Stock {
  if (/^none$/i.test(main.tracking) || yesOrNo(main.tracking) === "no") return "in_stock";
  return readStock(/product/i.test(main.tracking) ? main.stock : cells.stock);
}
