// The SQL that finds products worth scoring.

import type { StoreReader } from "../store.ts";
import type { ProductTexts } from "./indexed.ts";

export interface Candidate extends ProductTexts {
  available: 0 | 1 | null;
  isFeatured: 0 | 1;
}

export interface Bounds {
  minPriceE4?: number;
  maxPriceE4?: number;
  inStock?: boolean;
  onSale?: boolean;
  /** Any category whose name has this in it. */
  category?: string;
  sort?: "cheapest" | "dearest";
}

export const MAX_CANDIDATES = 150;
export const MAX_DESCRIBED = 40;
/** Ranking costs about a microsecond a product. When more than this fit every word, any of them will do. */
const MAX_RANKED = 10_000;
const ORDERS = { cheapest: "coalesce(price_e4, 9e18)", dearest: "-coalesce(price_e4, 0)" };
const IS_FEATURED = "(product_facts.rowid IN (SELECT products.rowid FROM featured_products JOIN products USING (id)))";
const WITHIN_BOUNDS = `(@min IS NULL OR top_price_e4 >= @min) AND (@max IS NULL OR floor_price_e4 <= @max)
  AND (@inStock = 0 OR available IS NOT 0) AND (@onSale = 0 OR on_sale)
  AND (@category IS NULL OR instr(lower(category), lower(@category)))`;

/** `match` is an FTS5 expression over titles and labels. With null, any products. */
export function selectByName(store: StoreReader, match: string | null, bounds: Bounds): Candidate[] {
  if (match === null)
    return select(store, { from: "product_facts", order: `2 * (available IS 0) - ${IS_FEATURED}` }, bounds);
  const order = "bm25(product_names, 3, 1) * iif(available IS 0, 0.8, 1)";
  return select(store, { from: joinFacts("product_names"), match, order, most: MAX_RANKED }, bounds);
}

/** Over descriptions too. These are not ranked, since bm25 would read all of a common word's entries. */
export function selectByDescription(store: StoreReader, match: string, bounds: Bounds): Candidate[] {
  return select(
    store,
    { from: joinFacts("product_terms"), match, order: "available IS 0", most: MAX_DESCRIBED },
    bounds,
  );
}

/** Those of these products that are within the bounds. */
export function candidatesByIds(store: StoreReader, ids: string[], bounds: Bounds): Candidate[] {
  const from = `json_each(@match) AS wanted CROSS JOIN products ON products.id = wanted.value
    CROSS JOIN product_facts ON product_facts.rowid = products.rowid`;
  return select(store, { from, match: JSON.stringify(ids), order: "wanted.key" }, bounds);
}

/** Such a title starts with two of the terms, and far fewer products do that than have one of them. */
export function titledWithin(store: StoreReader, terms: string[]): Pick<Candidate, "id" | "title">[] {
  const starts = terms.slice(1).map((term, at) => `^"${terms[at]} ${term}"`);
  if (starts.length === 0) return [];
  return store.all(
    `SELECT id, texts.title FROM ${joinFacts("product_names")}
     CROSS JOIN product_texts AS texts ON texts.rowid = product_facts.rowid
     WHERE instr(@said, ' ' || texts.title || ' ') ORDER BY available IS 0, texts.rowid LIMIT ${MAX_CANDIDATES}`,
    { match: `title: (${starts.join(" OR ")})`, said: ` ${terms.join(" ")} ` },
  );
}

function joinFacts(index: string): string {
  return `${index}(@match) CROSS JOIN product_facts ON product_facts.rowid = ${index}.rowid`;
}

interface Query {
  from: string;
  match?: string;
  order: string;
  /** How many matches are looked at, unless they are to be sorted by price. */
  most?: number;
}

function select(store: StoreReader, { from, match, order, most }: Query, bounds: Bounds): Candidate[] {
  const { sort, minPriceE4, maxPriceE4, inStock, onSale, category = null } = bounds;
  const rows = store.lists<[string, string, string, string, string, string, Candidate["available"], 0 | 1]>(
    `WITH matches AS (
       SELECT product_facts.rowid AS product, available, ${sort ? ORDERS[sort] : order} AS place
       FROM ${from} WHERE ${WITHIN_BOUNDS} ${most && !sort ? `LIMIT ${most}` : ""}
     ), best AS (SELECT * FROM matches ORDER BY place, product LIMIT ${MAX_CANDIDATES})
     SELECT id, thing, title, wording, labels, body, available, id IN featured_products
     FROM best CROSS JOIN product_texts ON product_texts.rowid = product ORDER BY place, product`,
    {
      match,
      min: minPriceE4 ?? null,
      max: maxPriceE4 ?? null,
      inStock: inStock ? 1 : 0,
      onSale: onSale ? 1 : 0,
      category,
    },
  );
  return rows.map(([id, thing, title, wording, labels, body, available, isFeatured]) => ({
    id,
    thing,
    title,
    wording,
    labels,
    body,
    available,
    isFeatured,
  }));
}
