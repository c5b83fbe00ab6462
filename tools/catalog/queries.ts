import { type Site, type StoreReader, webAddress } from "../store.ts";
import { allOf } from "../text/terms.ts";
import type { Product } from "./records.ts";

/** A product as a shopper meets it: its currency known, and its addresses absolute. */
export interface Listing extends Product {
  currency: string;
}

/** A product's indexed terms, each field joined by spaces. */
export interface Candidate {
  id: string;
  title: string;
  labels: string;
  body: string;
}

export interface Bounds {
  minPriceE4?: number;
  maxPriceE4?: number;
  inStock?: boolean;
  sort?: "cheapest" | "dearest";
}

export interface Catalog {
  /** In the order asked for, without those that do not exist. */
  byIds(ids: string[]): Listing[];
  /** The product whose page this is. The address is matched, never fetched. */
  atPage(url: string): Listing | null;
  /** Products that match an FTS5 expression, or any products when it is null. */
  candidates(match: string | null, bounds: Bounds): Candidate[];
  /** For each of these terms that occurs, how many products have it, and how many have it in their title. */
  frequencies(terms: string[]): Map<string, { products: number; titles: number }>;
  /** Whether any of these terms is in some product's title. */
  anyInATitle(terms: string[]): boolean;
  /** Whether one product's title has all of these terms. False for no terms. */
  allInOneTitle(terms: string[]): boolean;
  size(): number;
}

const MAX_CANDIDATES = 100;
const ORDERS = { cheapest: "price_e4 IS NULL, price_e4", dearest: "price_e4 DESC" };

export function catalogOf(store: StoreReader, site: Site): Catalog {
  function listingWhere(condition: string, value: string): Listing | null {
    const row = store.get<{ record: string }>(`SELECT record FROM products WHERE ${condition}`, value);
    return row ? toListing(JSON.parse(row.record), site) : null;
  }

  return {
    byIds: (ids) => [...new Set(ids)].flatMap((id) => listingWhere("id = ?", id) ?? []),
    atPage(url) {
      const key = pageKey(url);
      return key ? listingWhere("page_key = ?", key) : null;
    },
    candidates: (match, bounds) => findCandidates(store, match, bounds),
    frequencies: (terms) => readFrequencies(store, terms),
    anyInATitle: (terms) => [...readFrequencies(store, terms).values()].some(({ titles }) => titles > 0),
    allInOneTitle: (terms) => terms.length > 0 && findCandidates(store, `title: ${allOf(terms)}`, {}).length > 0,
    size: () => store.get<{ count: number }>("SELECT count(*) AS count FROM product_facts")?.count ?? 0,
  };
}

function readFrequencies(store: StoreReader, terms: string[]): ReturnType<Catalog["frequencies"]> {
  const rows = store.all<{ term: string; products: number; titles: number }>(
    "SELECT term, products, titles FROM vocabulary WHERE term IN (SELECT value FROM json_each(?))",
    JSON.stringify(terms),
  );
  return new Map(rows.map(({ term, ...counts }) => [term, counts]));
}

function findCandidates(store: StoreReader, match: string | null, bounds: Bounds): Candidate[] {
  const byRelevance = match ? "bm25(product_terms, 8, 3, 1)" : "available = 0, product_facts.rowid";
  return store.all<Candidate>(
    `SELECT id, title, labels, body
     FROM product_terms JOIN product_facts ON product_facts.rowid = product_terms.rowid
     WHERE ${match ? "product_terms MATCH @match" : "@match IS NULL"}
       AND (@min IS NULL OR top_price_e4 >= @min) AND (@max IS NULL OR floor_price_e4 <= @max)
       AND (@inStock = 0 OR available IS NOT 0)
     ORDER BY ${bounds.sort ? ORDERS[bounds.sort] : byRelevance} LIMIT ${MAX_CANDIDATES}`,
    { match, min: bounds.minPriceE4 ?? null, max: bounds.maxPriceE4 ?? null, inStock: bounds.inStock ? 1 : 0 },
  );
}

function toListing(product: Product, site: Site): Listing {
  return {
    ...product,
    currency: product.currency ?? site.currency,
    url: webAddress(product.url, site.url),
    image: webAddress(product.image, site.url),
    variants: product.variants.map((variant) => ({ ...variant, image: webAddress(variant.image, site.url) })),
  };
}

/** The last two steps of the path, so /fr/collections/mugs/products/harbor-mug is /products/harbor-mug. */
export function pageKey(url: string): string | null {
  const address = webAddress(url, "https://store.invalid");
  if (!address) return null;
  const steps = new URL(address).pathname.split("/").filter(Boolean);
  return steps.slice(-2).join("/").toLowerCase() || null;
}
