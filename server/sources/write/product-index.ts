// What search reads: each product's terms and facts, and the vocabulary.

import { isAvailable } from "../../../tools/catalog/options.ts";
import { cheapest } from "../../../tools/catalog/pricing.ts";
import type { Product } from "../../../tools/catalog/records.ts";
import { codeTerm, termsOf } from "../../../tools/text/terms.ts";
import type { Run } from "./run.ts";

/** A trigger takes these rows away when the product's own row is deleted. */
export function indexProduct({ execute }: Run, rowid: number | bigint, product: Product): void {
  execute("INSERT INTO product_facts VALUES (?, ?, ?, ?, ?, ?)", rowid, product.id, ...factsOf(product));
  execute(
    "INSERT INTO product_terms (rowid, title, labels, body) VALUES (?, ?, ?, ?)",
    rowid,
    ...productTermsOf(product),
  );
}

/** Search looks up spellings here, since scanning FTS5's own vocabulary is too slow to do for each query. */
export function finishIndex({ database }: Run): void {
  database.exec(`
      CREATE VIRTUAL TABLE temp.terms_by_field USING fts5vocab (main, product_terms, col);
      DELETE FROM vocabulary;
      INSERT INTO vocabulary SELECT term, max(doc), sum(iif(col = 'title', doc, 0)) FROM terms_by_field GROUP BY term;
      DROP TABLE terms_by_field;
    `);
}

function indexed(texts: (string | null)[]): string {
  return termsOf(texts.join(" ")).join(" ");
}

function productTermsOf({ title, brand, category, tags, variants, lines }: Product): string[] {
  const values = new Set(variants.flatMap((variant) => variant.options.map(({ value }) => value)));
  const codes = new Set(variants.flatMap(({ sku }) => (sku ? codeTerm(sku) : [])));
  const labels = [indexed([brand, category, ...tags, ...values]), ...codes].join(" ");
  return [indexed([title]), labels, indexed(lines)];
}

function factsOf({ variants, minimumQuantity }: Product): (number | null)[] {
  const prices = variants.flatMap(({ priceE4, breaks }) => [priceE4 ?? [], breaks.map((step) => step.priceE4)].flat());
  prices.sort((a, b) => a - b);
  const available = isAvailable(variants);
  const priceE4 = cheapest(variants, minimumQuantity)?.priceE4 ?? null;
  return [priceE4, prices[0] ?? null, prices.at(-1) ?? null, available === null ? null : Number(available)];
}
