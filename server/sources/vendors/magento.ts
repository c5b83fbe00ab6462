// Magento's product CSV. Each product is a row, and a configurable or grouped one names the rows that are its variants.

import type { Option, Product, Stock, Variant } from "../../../tools/catalog/records.ts";
import { createProduct, createVariant, type Entry, warning } from "../entries.ts";
import { descriptionLines } from "../formats/pages/description.ts";
import { HUNDRED_PERCENT_E4, percentOff, readSalePrices, readShownPrice } from "../formats/prices.ts";
import { isDetail } from "../formats/sheets/product-columns.ts";
import type { Group, Row, Table, TableFormat } from "../formats/table/format.ts";
import { BadRow, badCell, hasAll, hasAny, isOnShow, readRow } from "../formats/table/rows.ts";
import { yesOrNo } from "../formats/table/values.ts";
import { decodeEntities, lastCategory, parseLink, splitIntoWords, splitList } from "../words.ts";

const COLUMNS = {
  sku: "sku",
  storeView: "store_view_code",
  attributeSet: "attribute_set_code",
  type: "product_type",
  title: "name",
  description: "description",
  summary: "short_description",
  category: "categories",
  published: "product_online, status",
  visibility: "visibility",
  price: "price",
  salePrice: "special_price",
  saleStarts: "special_price_from_date, special_from_date",
  saleEnds: "special_price_to_date, special_to_date",
  // Only to tell whether the file writes the day or the month first.
  createdAt: "created_at",
  handle: "url_key",
  image: "base_image, image",
  brand: "manufacturer, brand",
  barcode: "gtin, ean, upc, barcode",
  attributes: "additional_attributes",
  stock: "qty",
  inStock: "is_in_stock",
  managesStock: "manage_stock",
  backorders: "allow_backorders",
  minimum: "min_cart_qty",
  variations: "configurable_variations",
  members: "associated_skus",
};
type Field = keyof typeof COLUMNS;
type Cells = Record<Field, string>;

/** The export writes these labels in the admin's language. */
const ONLY_AS_A_VARIANT = /^1$|individu|einzeln|afzonderlijk|singolarmente/i;
const VISIBLE = /^[234]?$|^(?:[ck]at[aá]log|search|suche|recherche|b[uú]s|ricerca|zoek)/i;

interface Child {
  sku: string;
  options: Option[];
}

export const magentoProducts: TableFormat<Field> = {
  name: "a Magento product export",
  kind: "catalog",
  columns: COLUMNS,
  fits: ({ at, header }) =>
    hasAll(at, "sku", "title", "price") &&
    (hasAny(at, "storeView", "attributeSet", "variations") || header.includes("product_online")),
  amounts: ["price", "salePrice"],
  dates: ["saleStarts", "saleEnds", "createdAt"],
  serials: ["published", "visibility", "inStock", "managesStock", "backorders"],
  readKey: ({ sku }) => sku,
  keyField: "sku",
  *read(table) {
    const variantSkus = new Set<string>();
    const unshown = new Map<string, string>();
    for (const group of table.groups()) {
      const main = findDefaultRow(group);
      if (!main) continue;
      const id = main.cells.handle || group.key;
      const isShown = yield* isOnShow(main, (cells) => isEnabled(cells) && isVisibleAlone(cells));
      if (!isShown) {
        unshown.set(group.key, id);
        continue;
      }
      const children = listChildren(main.cells);
      for (const { sku } of children) variantSkus.add(sku);
      yield* readProduct({ ...group, key: id }, main, children, table);
    }
    for (const [sku, id] of unshown) if (!variantSkus.has(sku)) yield { type: "unpublished", id };
  },
};

/** The other rows of a SKU hold what one store view changes, such as a translated name. */
function findDefaultRow({ rows }: Group<Field>): Row<Field> | undefined {
  return rows.find(({ cells }) => cells.storeView === "") ?? rows[0];
}

function isEnabled({ published }: Cells): boolean {
  if (/^(?:|enabled)$/i.test(published) || yesOrNo(published) === "yes") return true;
  if (/^(?:2|disabled)$/i.test(published) || yesOrNo(published) === "no") return false;
  throw badCell("product_online", published, "is neither 1 nor 2");
}

function isVisibleAlone({ visibility }: Cells): boolean {
  if (ONLY_AS_A_VARIANT.test(visibility)) return false;
  if (VISIBLE.test(visibility)) return true;
  throw badCell("visibility", visibility, "is not one of Magento's");
}

/** "sku=A,color=Blue|sku=B,color=Rust" for a configurable product, and "A=1.0000,B=0.0000" for a grouped one. */
function listChildren({ variations, members }: Cells): Child[] {
  const configured = splitList(variations, "|").map((variation) => {
    const pairs = readPairs(variation);
    const options = [...pairs].filter(([code]) => !/^(?:sku|price|display|image|default)$/.test(code));
    return { sku: pairs.get("sku") ?? "", options: options.map(([code, value]) => ({ name: toLabel(code), value })) };
  });
  return [...configured, ...splitList(members).map((member) => ({ sku: member.replace(/=[\d.]*$/, ""), options: [] }))];
}

/** "color=Blue,size=L". A value may hold commas, and may be quoted. */
function readPairs(cell: string): Map<string, string> {
  const pairs = splitList(cell, /,(?=\w+=)/).map((pair): [string, string] => {
    const [code = "", ...value] = pair.split("=");
    return [code, value.join("=").replaceAll('"', "").trim()];
  });
  return new Map(pairs);
}

function toLabel(code: string): string {
  return code.replaceAll("_", " ").replace(/^\w/, (letter) => letter.toUpperCase());
}

function* readProduct(group: Group<Field>, main: Row<Field>, children: Child[], table: Table<Field>): Generator<Entry> {
  const id = group.key;
  const own = yield* readRow(main, id, (cells) => {
    if (!cells.title) throw new BadRow(`the product ${cells.sku} has no name`);
    return readVariant(cells, table);
  });
  if (!own) return;
  const read: (Variant | null | undefined)[] = [];
  for (const child of children) read.push(yield* readChild(child, main, id, table));
  const variants = read.flatMap((variant) => variant ?? []);
  // A parent that is out of stock cannot be bought, whatever its variants hold.
  const offered = own.stock === "sold_out" ? variants.map((variant) => ({ ...variant, stock: own.stock })) : variants;
  const isAllOff = read.length > 0 && read.every((variant) => variant === null);
  yield {
    type: "product",
    product: toProduct(id, main.cells, offered.length > 0 ? offered : [isAllOff ? { ...own, stock: "sold_out" } : own]),
    isPartial: group.isPartial || read.includes(undefined),
    switchedOff: read.filter((variant) => variant === null).length,
  };
}

/** Null for one that is switched off or is not in the file, and undefined for a bad row. */
function* readChild(
  { sku, options }: Child,
  parent: Row<Field>,
  id: string,
  table: Table<Field>,
): Generator<Entry, Variant | null | undefined> {
  const group = table.group(sku);
  const row = findDefaultRow(group);
  if (!row && group.isPartial) return undefined;
  if (!row) yield warning(`${parent.where}: its variant ${sku} is not in the file.`);
  if (!row || !(yield* isOnShow(row, isEnabled))) return null;
  const named = options.length > 0 ? options : [{ name: "Option", value: row.cells.title || sku }];
  return yield* readRow(row, id, (cells) => ({ ...readVariant(cells, table), options: named }));
}

function readVariant(cells: Cells, table: Table<Field>): Variant {
  const regularE4 = readShownPrice(cells.price, "price", table);
  const specialE4 = readShownPrice(cells.salePrice, "special price", table);
  // A bundle's special price is the percentage of its price that is left to pay.
  const isShare = cells.type === "bundle" && specialE4 !== null;
  const saleE4 = isShare ? percentOff(regularE4 ?? 0, HUNDRED_PERCENT_E4 - specialE4) : specialE4;
  return createVariant({
    sku: cells.sku,
    barcode: cells.barcode || findAttribute(cells, /^(?:gtin|ean|upc|barcode|isbn)\d*$/),
    ...readSalePrices({ regularE4, saleE4, starts: cells.saleStarts, ends: cells.saleEnds }, table),
    stock: readMagentoStock(cells),
    image: pictureAddress(cells),
  });
}

function readMagentoStock({ type, stock, inStock, managesStock, backorders }: Cells): Stock {
  if (yesOrNo(inStock) === "no") return "sold_out";
  // A product that is made of others has a quantity of zero.
  const isCounted = stock !== "" && managesStock !== "0" && !/^(?:configurable|grouped|bundle)$/.test(type);
  if (!isCounted) return inStock ? "in_stock" : "unknown";
  if (/^[^-]*[1-9]/.test(stock)) return "in_stock";
  return /^[12]$/.test(backorders) ? "backorder" : "sold_out";
}

function findAttribute({ attributes }: Cells, code: RegExp): string | undefined {
  return [...readPairs(attributes)].find(([one]) => code.test(one))?.[1];
}

function toProduct(id: string, cells: Cells, variants: Variant[]): Product {
  // A cost or a supplier is an attribute too, so only those that a product's page would show are read.
  const details = [...readPairs(cells.attributes)].filter(([code]) => isDetail(splitIntoWords(code)));
  const paths = splitList(cells.category).filter((path) => path !== "Default Category");
  const [category = null, ...tags] = new Set(paths.flatMap((path) => lastCategory(path.replaceAll("/", ">")) ?? []));
  const lines = [
    ...[cells.summary, cells.description].flatMap((html) => descriptionLines(html.replace(/\{\{[^{}]*\}\}/g, ""))),
    ...details.map(([code, value]) => `${toLabel(code)}: ${value.replaceAll("|", ", ")}`),
  ];
  return createProduct({
    id,
    title: decodeEntities(cells.title),
    lines: [...new Set(lines)],
    brand: cells.brand || findAttribute(cells, /^(?:manufacturer|brand)$/) || null,
    category,
    tags,
    // The suffix is Magento's default, and the export does not give the store's own.
    url: cells.handle ? `/${encodeURIComponent(cells.handle)}.html` : null,
    image: pictureAddress(cells),
    minimumQuantity: Math.max(1, Math.ceil(Number(/^\d{1,6}(?:\.\d+)?$/.exec(cells.minimum)))),
    variants,
  });
}

function pictureAddress({ image }: Cells): string | null {
  return image.startsWith("/") ? `/media/catalog/product${image}` : parseLink(image);
}
