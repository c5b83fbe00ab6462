// What the store sells, at a glance: for the model's prompt, and for chips.

import type { StoreReader } from "../store.ts";
import { toTerm } from "../text/terms.ts";

const MAX_CATEGORIES = 40;
/** A catalog of at most this many is listed title by title. */
const SMALL_CATALOG = 150;
const MAX_FEATURED = 12;
const PRODUCTS_SAMPLED = 2000;

export interface Category {
  /** Null for the products that have none. */
  name: string | null;
  count: number;
  lowestE4: number | null;
  highestE4: number | null;
}

export interface Overview {
  size: number;
  onSale: number;
  /** Largest first. */
  categories: Category[];
  /** Empty unless the catalog is small. */
  titles: { id: string; title: string; category: string | null; priceE4: number | null }[];
  /** Some that the merchant has picked out. */
  featured: { id: string; title: string }[];
  /** Words for a shopper to browse by: the categories, or else the commonest kinds of thing. */
  aisles: string[];
}

const cache = new WeakMap<StoreReader, { version: unknown; overview: Overview }>();

export function readOverview(store: StoreReader): Overview {
  const version = store.get<{ data_version: number }>("PRAGMA data_version")?.data_version;
  const cached = cache.get(store);
  if (cached && cached.version === version) return cached.overview;
  const overview = store.inOneRead(() => buildOverview(store));
  cache.set(store, { version, overview });
  return overview;
}

function buildOverview(store: StoreReader): Overview {
  const groups = store.all<Category & { onSale: number }>(
    `SELECT category AS name, count(*) AS count, min(price_e4) AS lowestE4, max(top_price_e4) AS highestE4,
       total(on_sale) AS onSale
     FROM product_facts GROUP BY category ORDER BY count DESC, name`,
  );
  const size = groups.reduce((sum, { count }) => sum + count, 0);
  const categories = groups.slice(0, MAX_CATEGORIES);
  const names = new Set(categories.flatMap(({ name }) => (name ? lastStep(name) : [])));
  return {
    size,
    onSale: groups.reduce((sum, { onSale }) => sum + onSale, 0),
    categories,
    titles: size <= SMALL_CATALOG ? readTitles(store) : [],
    featured: store.all(
      `SELECT id, record ->> 'title' AS title FROM featured_products JOIN products USING (id) ORDER BY id LIMIT ${MAX_FEATURED}`,
    ),
    aisles: names.size > 1 ? [...names] : readCommonThings(store),
  };
}

/** "Hoodies" for "Clothing > Hoodies". */
function lastStep(category: string): string {
  return category.replace(/.*>/, "").trim() || category;
}

function readTitles(store: StoreReader): Overview["titles"] {
  return store.all(
    `SELECT id, record ->> 'title' AS title, category, price_e4 AS priceE4
     FROM products JOIN product_facts ON product_facts.rowid = products.rowid ORDER BY id`,
  );
}

/** Each as some title spells it, since the index has only its stem. */
function readCommonThings(store: StoreReader): string[] {
  const things = store.all<{ thing: string; wording: string }>(
    `SELECT thing, wording FROM (SELECT thing, wording FROM product_texts LIMIT ${PRODUCTS_SAMPLED})
     WHERE thing <> '' GROUP BY thing ORDER BY count(*) DESC, thing LIMIT ${MAX_CATEGORIES}`,
  );
  const words = things.flatMap(({ thing, wording }) => wording.split(" ").find((word) => toTerm(word) === thing) ?? []);
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1));
}
