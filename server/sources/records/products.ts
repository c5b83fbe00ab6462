// The products that shoppers see, and those that the merchant has hidden or featured.

import { pageKey } from "../../../tools/catalog/pages.ts";
import type { Product } from "../../../tools/catalog/records.ts";
import { indexProduct } from "../../db/product-index.ts";
import { countChange, describeProduct, describeProductChange, type Tallies } from "./changes.ts";
import type { KnownSources } from "./freshness.ts";
import { type MatchedProduct, matchProducts, mergeProduct } from "./match-products.ts";
import type { Run } from "./run.ts";

/** The key itself, or the key and then a "~". */
const HAS_KEY = "id = :key OR (id >= :key || '~' AND id < :key || char(127))";

interface ProductRules {
  sources: KnownSources;
  findHidden(product: MatchedProduct): string[];
  findFeatured(product: MatchedProduct): string[];
}

interface ShownRow {
  rowid: number;
  id: string;
  source: string;
  record: string;
}

export function deriveProducts(run: Run, rules: ProductRules, key: string, tallies: Tallies): void {
  const rows = run.all<ShownRow>(`SELECT rowid, id, source, record FROM products WHERE ${HAS_KEY}`, { key });
  const stale = new Map(rows.map((row) => [row.id, row]));
  run.execute(`DELETE FROM hidden_products WHERE ${HAS_KEY}`, { key });
  run.execute(`DELETE FROM featured_products WHERE ${HAS_KEY}`, { key });
  for (const matched of matchProducts(run, rules.sources, key)) {
    const product = mergeProduct(matched);
    const source = matched.listings[0].source.id;
    if (rules.findHidden(matched).length > 0) {
      run.execute("INSERT INTO hidden_products VALUES (?, ?, ?)", product.id, source, JSON.stringify(product));
      continue;
    }
    if (rules.findFeatured(matched).length > 0) run.execute("INSERT INTO featured_products VALUES (?)", product.id);
    showProduct(run, source, product, stale.get(product.id), tallies);
    stale.delete(product.id);
  }
  for (const { rowid, record } of stale.values()) {
    run.execute("DELETE FROM products WHERE rowid = ?", rowid);
    countChange(tallies.dropped, () => describeProduct(JSON.parse(record)));
  }
}

function showProduct(run: Run, source: string, product: Product, shown: ShownRow | undefined, tallies: Tallies): void {
  const record = JSON.stringify(product);
  if (!shown) {
    const row = [product.id, source, product.url && pageKey(product.url), record];
    const added = run.execute("INSERT INTO products (id, source, page_key, record) VALUES (?, ?, ?, ?)", ...row);
    indexProduct(run.execute, added.lastInsertRowid);
    countChange(tallies.added, () => describeProduct(product));
    return;
  }
  if (shown.source === source && shown.record === record) return;
  run.execute("UPDATE products SET source = ?, record = ? WHERE rowid = ?", source, record, shown.rowid);
  // Indexing is most of the work, and most products of a source that is read again have not changed.
  if (shown.record === record) return;
  indexProduct(run.execute, shown.rowid);
  countChange(tallies.changed, () => describeProductChange(JSON.parse(shown.record), product));
}
