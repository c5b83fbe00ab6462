// The products that shoppers see, and those that the merchant has hidden or featured.

import { pageKey } from "../../../tools/catalog/pages.ts";
import type { Product } from "../../../tools/catalog/records.ts";
import { indexProduct } from "../../db/product-index.ts";
import { countChange, describeProduct, describeProductChange } from "./changes.ts";
import type { Derivation } from "./derive.ts";
import { matchProducts, mergeProduct } from "./match-products.ts";

/** The key itself, or the key and then a "~". */
const HAS_KEY = "id = :key OR (id >= :key || '~' AND id < :key || char(127))";

interface ShownRow {
  rowid: number;
  id: string;
  source: string;
  record: string;
}

export function deriveProducts(derivation: Derivation, key: string): void {
  const { run, sources, findHidden, findFeatured, changes } = derivation;
  const rows = run.all<ShownRow>(`SELECT rowid, id, source, record FROM products WHERE ${HAS_KEY}`, { key });
  const stale = new Map(rows.map((row) => [row.id, row]));
  run.execute(`DELETE FROM hidden_products WHERE ${HAS_KEY}`, { key });
  run.execute(`DELETE FROM featured_products WHERE ${HAS_KEY}`, { key });
  for (const matched of matchProducts(run, sources, key)) {
    const product = mergeProduct(matched);
    const source = matched.listings[0].source.id;
    if (findHidden(matched).length > 0) {
      run.execute("INSERT INTO hidden_products VALUES (?, ?, ?)", product.id, source, JSON.stringify(product));
      continue;
    }
    if (findFeatured(matched).length > 0) run.execute("INSERT INTO featured_products VALUES (?)", product.id);
    showProduct(derivation, source, product, stale.get(product.id));
    stale.delete(product.id);
  }
  for (const { rowid, record } of stale.values()) {
    run.execute("DELETE FROM products WHERE rowid = ?", rowid);
    countChange(changes.products.dropped, () => describeProduct(JSON.parse(record)));
  }
}

function showProduct({ run, changes }: Derivation, source: string, product: Product, shown?: ShownRow): void {
  const record = JSON.stringify(product);
  if (!shown) {
    const row = [product.id, source, product.url && pageKey(product.url), record];
    const added = run.execute("INSERT INTO products (id, source, page_key, record) VALUES (?, ?, ?, ?)", ...row);
    indexProduct(run.execute, added.lastInsertRowid);
    countChange(changes.products.added, () => describeProduct(product));
    return;
  }
  if (shown.source === source && shown.record === record) return;
  run.execute("UPDATE products SET source = ?, record = ? WHERE rowid = ?", source, record, shown.rowid);
  // Indexing is most of the work, and most products of a source that is read again have not changed.
  if (shown.record === record) return;
  indexProduct(run.execute, shown.rowid);
  countChange(changes.products.changed, () => describeProductChange(JSON.parse(shown.record), product));
}
