// Wix's product CSV. Its "cost" column is not mapped, so it is never read.

import type { Variant } from "../../../tools/catalog/records.ts";
import { type Entry, productWith, variantWith } from "../entries.ts";
import { descriptionLines } from "../formats/pages/description.ts";
import { applySale, percentOff } from "../formats/prices.ts";
import type { Group, Row, Table, TableFormat } from "../formats/table/format.ts";
import { cellsWithRole, hasAll, isOnShow, readRows, rolesBy, zipOptions } from "../formats/table/rows.ts";
import { readStock, readYesNo } from "../formats/table/values.ts";
import { parseLink, splitList } from "../words.ts";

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
  rolesOf: rolesBy({
    optionName: /^product.?Option.?Name.?\d+$/i,
    optionValue: /^product.?Option.?(?:Description|Choices).?\d+$/i,
    infoTitle: /^additional.?Info.?Title.?\d+$/i,
    info: /^additional.?Info.?Description.?\d+$/i,
  }),
  fits: ({ at }) => hasAll(at, "handle", "rowType", "title"),
  amounts: ["price", "formerPrice", "surcharge", "discount"],
  keyOf: ({ handle }) => handle,
  keyField: "handle",
  *read(table) {
    for (const group of table.groups()) yield* readProduct(group, table);
  },
};

function* readProduct({ key: id, rows, isPartial }: Group<Field>, table: Table<Field>): Generator<Entry> {
  const ofType = (type: string): Row<Field>[] => rows.filter(({ cells }) => cells.rowType.toLowerCase() === type);
  const main = ofType("product")[0] ?? rows[0];
  if (!main) return;
  const isShown = yield* isOnShow(main, ({ published }) => readYesNo(published, "visible value") !== false);
  if (!isShown) return yield { type: "unpublished", id };
  if (!main.cells.title)
    return yield { type: "bad_row", where: main.where, id, cause: `no row of the product ${id} has a name` };

  const hasVariants = ofType("variant").length > 0;
  const variantRows = hasVariants ? ofType("variant") : [main];
  const variants = yield* readRows(variantRows, id, (_, row) => readVariant(row, main, table));
  if (variants.length === 0) return;
  const [category = null, ...tags] = splitList(main.cells.category, ";");
  const [image] = rows.flatMap(({ cells }) => splitList(cells.image, ";"));
  const product = productWith({
    id,
    title: main.cells.title,
    lines: [...descriptionLines(main.cells.description), ...infoLines(main), ...(hasVariants ? [] : choiceLines(main))],
    brand: main.cells.brand || null,
    category,
    tags,
    image: image && (parseLink(image) ?? MEDIA + image),
    variants,
  });
  yield { type: "product", product, isPartial: isPartial || variants.length < variantRows.length };
}

function infoLines(row: Row<Field>): string[] {
  const sections = zipOptions(cellsWithRole(row, "infoTitle"), cellsWithRole(row, "info"));
  return sections.flatMap(({ name, value }) => [name, ...descriptionLines(value)]);
}

/** A product whose stock is not kept by variant lists its choices in one cell. */
function choiceLines(row: Row<Field>): string[] {
  const options = zipOptions(cellsWithRole(row, "optionName"), cellsWithRole(row, "optionValue"));
  return options.map(({ name, value }) => `${name}: ${splitList(value, ";").map(withoutSwatch).join(", ")}`);
}

/** "#b81616:Red" */
function withoutSwatch(choice: string): string {
  return choice.replace(/^(?:#\w+|rgba?\([^)]*\)):/, "");
}

function readVariant(row: Row<Field>, main: Row<Field>, table: Table<Field>): Variant {
  const { cells } = row;
  const options = row === main ? [] : zipOptions(cellsWithRole(main, "optionName"), cellsWithRole(row, "optionValue"));
  const baseE4 = table.amount(cells.price || main.cells.price, "price");
  const surchargeE4 = table.amount(cells.surcharge.replace(/^-/, ""), "surcharge") ?? 0;
  const regularE4 =
    baseE4 === null ? null : Math.max(0, baseE4 + (cells.surcharge.startsWith("-") ? -1 : 1) * surchargeE4);
  const prices = applySale(regularE4, regularE4 && discounted(regularE4, main, table));
  // A variant that is switched off is still shown on the product's page, as one that cannot be bought.
  const isOff = readYesNo(cells.published, "visible value") === false;
  return variantWith({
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
