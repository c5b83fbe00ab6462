// Squarespace's product CSV. A product's first row has its own fields, and each row after it only a variant's.

import type { Product, Variant } from "../../../tools/catalog/records.ts";
import { createVariant } from "../entries.ts";
import { descriptionLines } from "../formats/pages/description.ts";
import { applySale } from "../formats/prices.ts";
import type { Row, Table, TableFormat } from "../formats/table/format.ts";
import { hasAll, readOptionCells, rolesBy } from "../formats/table/rows.ts";
import { readStock, readYesNo } from "../formats/table/values.ts";
import { parseLink, splitList } from "../words.ts";
import { readProductRows } from "./product-rows.ts";

const COLUMNS = {
  id: "Product ID [Non Editable], Product ID",
  page: "Product Page",
  handle: "Product URL",
  title: "Title",
  description: "Description",
  sku: "SKU",
  barcode: "GTIN",
  price: "Price",
  salePrice: "Sale Price",
  isOnSale: "On Sale",
  stock: "Stock",
  category: "Categories",
  tags: "Tags",
  published: "Visible",
  image: "Hosted Image URLs",
};
type Field = keyof typeof COLUMNS;

export const squarespaceProducts: TableFormat<Field> = {
  name: "a Squarespace product export",
  kind: "catalog",
  columns: COLUMNS,
  findRoles: rolesBy({ optionName: /^Option.?Name.?\d+$/i, optionValue: /^Option.?Value.?\d+$/i }),
  fits: ({ at }) => hasAll(at, "page", "handle", "title", "price", "published"),
  amounts: ["price", "salePrice"],
  readKey: ({ id, handle, title }, previousKey) => id || handle || title || previousKey,
  keyField: "id",
  *read(table) {
    const handles = new Set<string>();
    for (const group of table.groups()) {
      // Two store pages may each have a product with one handle.
      const handle = group.rows[0]?.cells.handle ?? "";
      const key = handle && !handles.has(handle) ? handle : group.key;
      const rows = { main: group.rows[0], variantRows: group.rows };
      yield* readProductRows({ ...group, key }, table, { ...rows, isPublished, readVariant, describe });
      handles.add(handle);
    }
  },
};

function isPublished({ published }: Record<Field, string>): boolean {
  return readYesNo(published, "Visible value") === true;
}

function describe({ cells: { description, page, handle, category, tags, image } }: Row<Field>): Partial<Product> {
  // A category is a path of slugs, such as /flowers/sweet-peas.
  const steps = splitList(category, /[,/]/).map((step) => step.replaceAll("-", " "));
  return {
    lines: descriptionLines(description),
    category: steps[0] ?? null,
    tags: [...new Set([...splitList(tags), ...steps.slice(1)])],
    url: page && handle ? `/${page.replace(/^\//, "")}/p/${encodeURIComponent(handle)}` : null,
    image: parseLink(splitList(image, /\s+/)[0] ?? ""),
  };
}

function readVariant(row: Row<Field>, main: Row<Field>, table: Table<Field>): Variant {
  const { sku, barcode, price, salePrice, isOnSale, stock } = row.cells;
  const saleE4 = readYesNo(isOnSale, "On Sale value") ? table.amount(salePrice, "sale price") : null;
  return createVariant({
    sku,
    barcode,
    options: readOptionCells(main, row),
    ...applySale(table.amount(price, "price"), saleE4),
    stock: readStock(stock),
  });
}
