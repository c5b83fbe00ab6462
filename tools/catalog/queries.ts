import { type Site, type StoreReader, webAddress } from "../store.ts";
import { allOf, anyOf, toTerms } from "../text/terms.ts";
import {
  type Bounds,
  type Candidate,
  candidatesByIds,
  selectByDescription,
  selectByName,
  titledWithin,
} from "./candidates.ts";
import { type Overview, readOverview } from "./overview.ts";
import { isAProductPage, type Page, parsePage, scorePageLikeness } from "./pages.ts";
import { atTime } from "./pricing.ts";
import type { Product } from "./records.ts";
import type { Synonyms } from "./synonyms.ts";

/** A product as a shopper meets it: its currency known, and its addresses absolute. */
export interface Listing extends Product {
  currency: string;
}

/** How many products have a term anywhere, in their title or labels, and in their title. */
export interface Frequency {
  products: number;
  names: number;
  titles: number;
}

export interface Catalog {
  /** In the order asked for, without those that do not exist. */
  byIds(ids: string[]): Listing[];
  /** The product whose page this is. The address is matched, never fetched. */
  atPage(url: string): Listing | null;
  /** The best products whose `title` and `labels` match an FTS5 expression, or any products when it is null. */
  candidates(match: string | null, bounds: Bounds): Candidate[];
  /** Some products that match when their `body` counts too. */
  candidatesByDescription(match: string, bounds: Bounds): Candidate[];
  candidatesByIds(ids: string[], bounds: Bounds): Candidate[];
  /** The products whose whole title, of two terms or more, stands in this run of terms. */
  titledWithin(terms: string[]): Pick<Candidate, "id" | "title">[];
  /** Only for those of the terms that occur. */
  frequencies(terms: string[]): Map<string, Frequency>;
  /** The terms of titles that fit a GLOB pattern. */
  titleTerms(pattern: string): { term: string; titles: number }[];
  /** Some terms of labels, SKUs among them, that fit a GLOB pattern. */
  labelTerms(pattern: string): string[];
  /** Whether any of these terms is in some product's title. */
  anyInATitle(terms: string[]): boolean;
  /** Whether one product's title has all of these terms. False for no terms. */
  allInOneTitle(terms: string[]): boolean;
  /** Whether any product has these terms side by side, in any field. */
  hasPhrase(terms: string[]): boolean;
  size(): number;
  overview(): Overview;
  inOneRead: StoreReader["inOneRead"];
  synonyms: Synonyms;
}

const NO_SYNONYMS: Synonyms = [];
const MAX_PRODUCTS_AT_ONE_KEY = 100;
/** Given a bare `GLOB ?`, SQLite works this range out itself, but compiles the statement again for every pattern. */
const FITS = "term >= @start AND term < @start || char(0x10ffff) AND term GLOB (@pattern || '')";

/** For one request, since it remembers its searches. `now` decides which sales are on. */
export function createCatalog(store: StoreReader, site: Site, now: number): Catalog {
  const index = memoizeLists(store);
  function readListing(id: string): Listing | undefined {
    const row = store.get<{ record: string }>("SELECT record FROM products WHERE id = ?", id);
    return row && toListing(atTime(JSON.parse(row.record), now), site);
  }
  const isInATitle = (match: string): boolean =>
    store.get("SELECT rowid FROM product_names(?) LIMIT 1", `title: ${match}`) !== undefined;

  const catalog: Catalog = {
    byIds: (ids) => [...new Set(ids)].flatMap((id) => readListing(id) ?? []),
    atPage(url) {
      const page = parsePage(url);
      if (!page) return null;
      return findByAddress(store, page, catalog) ?? findBySlug(page, catalog) ?? null;
    },
    candidates: (match, bounds) => selectByName(index, match, bounds),
    candidatesByDescription: (match, bounds) => selectByDescription(index, match, bounds),
    candidatesByIds: (ids, bounds) => candidatesByIds(store, ids, bounds),
    titledWithin: (terms) => titledWithin(store, terms),
    frequencies: (terms) => readFrequencies(store, terms),
    titleTerms: (pattern) =>
      index.all(`SELECT term, titles FROM vocabulary WHERE titles > 0 AND ${FITS}`, toGlob(pattern)),
    labelTerms: (pattern) =>
      store
        .all<{ term: string }>(`SELECT term FROM vocabulary WHERE names > titles AND ${FITS} LIMIT 50`, toGlob(pattern))
        .map(({ term }) => term),
    anyInATitle: (terms) => terms.length > 0 && isInATitle(anyOf(terms)),
    allInOneTitle: (terms) => terms.length > 0 && isInATitle(allOf(terms)),
    hasPhrase: (terms) =>
      store.get("SELECT rowid FROM product_terms(?) LIMIT 1", allOf([terms.join(" ")])) !== undefined,
    size: () => store.get<{ count: number }>("SELECT count(*) AS count FROM product_facts")?.count ?? 0,
    overview: () => readOverview(store),
    inOneRead: store.inOneRead,
    synonyms: site.synonyms ?? NO_SYNONYMS,
  };
  return catalog;
}

/** A turn looks up the same words to judge the intent, to build its search and to run it. Records are always read afresh. */
function memoizeLists(store: StoreReader): StoreReader {
  const results = new Map<string, unknown[]>();
  function remember(read: (sql: string, ...parameters: unknown[]) => unknown[]) {
    return <Row>(sql: string, ...parameters: unknown[]): Row[] => {
      const key = JSON.stringify(parameters) + sql;
      if (!results.has(key)) results.set(key, read(sql, ...parameters));
      return [...(results.get(key) as Row[])];
    };
  }
  return { ...store, all: remember(store.all), lists: remember(store.lists) };
}

function toGlob(pattern: string): { pattern: string; start: string } {
  return { pattern, start: pattern.replace(/[*?[].*/s, "") };
}

function readFrequencies(store: StoreReader, terms: string[]): Map<string, Frequency> {
  if (terms.length === 0) return new Map();
  const rows = store.all<Frequency & { term: string }>(
    "SELECT term, products, names, titles FROM json_each(?) CROSS JOIN vocabulary ON term = value",
    JSON.stringify(terms),
  );
  return new Map(rows.map(({ term, products, names, titles }) => [term, { products, names, titles }]));
}

function findByAddress(store: StoreReader, page: Page, catalog: Catalog): Listing | undefined {
  const rows = store.all<{ id: string; url: string }>(
    `SELECT id, record ->> 'url' AS url FROM products WHERE page_key = ? LIMIT ${MAX_PRODUCTS_AT_ONE_KEY}`,
    page.key,
  );
  const [likeliest] = rows
    .map(({ id, url }) => ({ id, likeness: scorePageLikeness(page, parsePage(url) ?? page) }))
    .filter(({ likeness }) => likeness > 0)
    .sort((a, b) => b.likeness - a.likeness);
  return likeliest && catalog.byIds([likeliest.id])[0];
}

/** Some exports give no slug. The store makes one from the title, and WordPress knows every product by ?p= and its id. */
function findBySlug(page: Page, catalog: Catalog): Listing | undefined {
  if (page.key.startsWith("?p=")) {
    return catalog
      .byIds([page.key.slice("?p=".length)])
      .find(({ platform }) => platform === "woocommerce" || page.steps.length === 0);
  }
  const terms = toTerms(page.key);
  if (!isAProductPage(page) || terms.length === 0) return undefined;
  const titled = catalog.candidates(`title: ${allOf(terms)}`, {}).filter(({ title }) => title === terms.join(" "));
  const hasNoSlug = ({ url }: Listing): boolean => !url || (parsePage(url)?.key ?? "?").startsWith("?");
  const fitting = catalog.byIds([page.key, ...titled.map(({ id }) => id)]).filter(hasNoSlug);
  return fitting.length === 1 ? fitting[0] : undefined;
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
