// Wix's product CSV. Its "cost" column is not mapped, so it is never read.

import type { Product, Variant } from "../../../tools/catalog/records.ts";
import { createVariant } from "../entries.ts";
import { descriptionLines } from "../formats/pages/description.ts";
import { applySale, percentOff } from "../formats/prices.ts";
import type { Group, Row, Table, TableFormat } from "../formats/table/format.ts";
import { cellsWithRole, hasAll, readOptionCells, rolesBy, zipOptions } from "../formats/table/rows.ts";
import { readStock, readYesNo } from "../formats/table/values.ts";
import { normalizeKey, parseLink, splitList } from "../words.ts";
import { readProductRows } from "./product-rows.ts";

const COLUMNS = {
  handle: "handleId, handle",
  rowType: "fieldType",
  title: "name",
  description: "description, plainDescription",
  image: "productImageUrl, media",
  category: "collection",
  brand: "brand",
  sku: "sku",
  barcode: "barcode",
  price: "price",
  formerPrice: "strikethroughPrice",
  surcharge: "surcharge",
  discountMode: "discountMode",
  discount: "discountValue",
  published: "visible",
  stock: "inventory",
};
type Field = keyof typeof COLUMNS;

/** The export names a picture by its file on Wix's own host. */
const MEDIA = "https://static.wixstatic.com/media/";

export const wixProducts: TableFormat<Field> = {
  name: "a Wix product export",
  kind: "catalog",
  columns: COLUMNS,
  findRoles: rolesBy({
    optionName: /^product.?Option.?Name.?\d+$/i,
    optionValue: /^product.?Option.?(?:Description|Choices).?\d+$/i,
    infoTitle: /^additional.?Info.?Title.?\d+$/i,
    info: /^additional.?Info.?Description.?\d+$/i,
  }),
  fits: ({ at }) => hasAll(at, "handle", "rowType"),
  lacks: ({ at }) => (hasAll(at, "title") ? undefined : "title"),
  amounts: ["price", "formerPrice", "surcharge", "discount"],
  readKey: ({ handle }) => handle,
  keyField: "handle",
  *read(table) {
    for (const group of table.groups()) {
      const [main = group.rows[0]] = rowsOfType(group, "product");
      const variantRows = rowsOfType(group, "variant");
      yield* readProductRows(group, table, { main, variantRows, isPublished, readVariant, describe });
    }
  },
};

function rowsOfType({ rows }: Group<Field>, type: string): Row<Field>[] {
  return rows.filter(({ cells }) => normalizeKey(cells.rowType) === type);
}

function isPublished({ published }: Record<Field, string>): boolean {
  return readYesNo(published, "visible value") !== false;
}

function describe(main: Row<Field>, group: Group<Field>): Partial<Product> {
  const [category = null, ...tags] = splitList(main.cells.category, ";");
  const [image] = group.rows.flatMap(({ cells }) => splitList(cells.image, ";"));
  const sections = zipOptions(cellsWithRole(main, "infoTitle"), cellsWithRole(main, "info"));
  // A product whose stock is not kept by variant lists its choices in one cell.
  const choices = rowsOfType(group, "variant").length > 0 ? [] : readOptionCells(main, main);
  const lines = [
    ...descriptionLines(main.cells.description),
    ...sections.flatMap(({ name, value }) => [name, ...descriptionLines(value)]),
    ...choices.map(({ name, value }) => `${name}: ${splitList(value, ";").map(withoutSwatch).join(", ")}`),
  ];
  return {
    lines,
    brand: main.cells.brand || null,
    category,
    tags,
    image: image && (parseLink(image) ?? MEDIA + image),
  };
}

/** "#b81616:Red" */
function withoutSwatch(choice: string): string {
  return choice.replace(/^(?:#\w+|rgba?\([^)]*\)):/, "");
}

function readVariant(row: Row<Field>, main: Row<Field>, table: Table<Field>): Variant {
  const { cells } = row;
  const options = row === main ? [] : readOptionCells(main, row);
  const baseE4 = table.amount(cells.price || main.cells.price, "price");
  const surchargeE4 = table.amount(cells.surcharge.replace(/^-/, ""), "surcharge") ?? 0;
  const regularE4 =
    baseE4 === null ? null : Math.max(0, baseE4 + (cells.surcharge.startsWith("-") ? -1 : 1) * surchargeE4);
  const prices = applySale(regularE4, regularE4 && discounted(regularE4, main, table));
  // A variant that is switched off is still shown on the product's page, as one that cannot be bought.
  const isOff = !isPublished(cells);
  return createVariant({
    sku: cells.sku,
    barcode: cells.barcode,
    options: options.map(({ name, value }) => ({ name, value: withoutSwatch(value) })),
    priceE4: prices.priceE4,
    formerPriceE4: prices.formerPriceE4 ?? table.amount(cells.formerPrice, "strikethrough price"),
    stock: isOff ? "sold_out" : readStock(cells.stock || main.cells.stock),
  });
}

function discounted(regularE4: number, { cells }: Row<Field>, table: Table<Field>): number {
  const discountE4 = table.amount(cells.discount, "discount") ?? 0;
  if (discountE4 === 0 || !/^percent$/i.test(cells.discountMode)) return Math.max(0, regularE4 - discountE4);
  return percentOff(regularE4, discountE4);
}
