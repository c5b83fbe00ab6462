// What the platforms' product CSVs share: a product is one main row, and a row for each variant.

import type { Product, Variant } from "../../../tools/catalog/records.ts";
import { createProduct, type Entry } from "../entries.ts";
import type { Group, Row, Table } from "../formats/table/format.ts";
import { isOnShow, readRow, readRows } from "../formats/table/rows.ts";

interface ProductRows<Field extends string> {
  main: Row<Field> | undefined;
  /** With none, the main row is the only variant. */
  variantRows?: Row<Field>[];
  isPublished(cells: Record<Field, string>): boolean;
  readVariant(row: Row<Field>, main: Row<Field>, table: Table<Field>): Variant;
  /** All but its id and its variants. */
  describe(main: Row<Field>, group: Group<Field>): Partial<Product>;
}

export function* readProductRows<Field extends string>(
  group: Group<Field | "title">,
  table: Table<Field | "title">,
  { main, variantRows = [], isPublished, readVariant, describe }: ProductRows<Field | "title">,
): Generator<Entry> {
  const id = group.key;
  const where = (main ?? group.rows[0])?.where ?? id;
  if (!main) return yield { type: "bad_row", where, id, cause: "its product's row was not read" };
  if (!(yield* isOnShow(main, isPublished))) return yield { type: "unpublished", id };
  if (!main.cells.title) return yield { type: "bad_row", where, id, cause: `the product ${id} has no name` };
  const rows = variantRows.length > 0 ? variantRows : [main];
  const variants = yield* readRows(rows, id, (_, row) => readVariant(row, main, table));
  const fields = variants.length > 0 && (yield* readRow(main, id, () => describe(main, group)));
  if (!fields) return;
  // A cart link needs the platform's own id of every variant.
  const platform = variants.every((variant) => variant.id) ? fields.platform : undefined;
  const product = createProduct({ id, title: main.cells.title, ...fields, platform, variants });
  yield { type: "product", product, isPartial: group.isPartial || variants.length < rows.length };
}
