// WooCommerce's Store API, which needs no key.

import type { Entry } from "../entries.ts";
import { Spool } from "../spool.ts";
import { wooStoreProductEntry } from "../woocommerce/store-json.ts";
import { CutShort } from "./crawler.ts";
import { Miss } from "./miss.ts";
import type { Platform } from "./platform.ts";
import type { Site } from "./site.ts";
import { type ListPage, learnNameAndZone, listAll, listPage, listWordPressPages } from "./wordpress.ts";

type Item = Record<string, unknown>;

const ROUTE = "wc/store/v1/products";
/** A store can hide what is sold out, and a shopper should still be told that it is. */
const EVERY_STOCK = "stock_status[]=instock&stock_status[]=outofstock&stock_status[]=onbackorder&orderby=id&order=asc";

export async function findWooCommerce(site: Site): Promise<Platform | Miss> {
  const first = await listPage(site, ROUTE, shownIn("visible"));
  if (first instanceof Miss) return first;
  if (site.visit.isAfresh) await learnNameAndZone(site);
  return { name: "woocommerce", catalog: () => catalogEntries(site, first), pages: () => listWordPressPages(site) };
}

/** Without this, hidden products are listed too, and nothing marks them. */
function shownIn(place: "visible" | "catalog" | "search"): string {
  return `catalog_visibility=${place}&${EVERY_STOCK}`;
}

async function* catalogEntries(site: Site, first: ListPage): AsyncGenerator<Entry> {
  const products = new Spool<Item>();
  const variations = new Spool<Item>();
  try {
    const end = await gatherLists(site, first, products, variations).catch((error) => {
      if (error instanceof CutShort) return error;
      throw error;
    });
    for (const product of products.values("")) {
      const own = [...variations.values(String(product.id))];
      const entry = wooStoreProductEntry(product, own);
      const lacksSome = end !== null && own.length < variationCount(product);
      yield entry.type === "product" && lacksSome ? { ...entry, isPartial: true } : entry;
    }
    if (end instanceof CutShort) throw end;
    if (end) yield site.failure(end.about("Part of the catalog"));
  } finally {
    products.close();
    variations.close();
  }
}

async function gatherLists(
  site: Site,
  first: ListPage,
  products: Spool<Item>,
  variations: Spool<Item>,
): Promise<Miss | null> {
  const seen = new Set<unknown>();
  let hasVariations = false;
  const take = (product: Item): void => {
    if (!seen.has(product.id)) products.add("", product);
    seen.add(product.id);
    hasVariations ||= variationCount(product) > 0;
  };
  let miss = await listAll(site, { route: ROUTE, query: shownIn("visible"), first }, take);
  // "Visible" means in both the shop and its search. The totals show whether any product is in only one.
  for (const query of [shownIn("catalog"), shownIn("search")]) {
    if (miss) break;
    const peek = await listPage(site, ROUTE, query, 1, 1);
    if (peek instanceof Miss) miss = peek.isPassing ? peek : null;
    else if ((peek.total ?? 0) > (first.total ?? 0)) miss = await listAll(site, { route: ROUTE, query }, take);
  }
  if (!hasVariations) return miss;
  const list = { route: ROUTE, query: `type=variation&${EVERY_STOCK}` };
  return (await listAll(site, list, (variation) => variations.add(String(variation.parent), variation))) ?? miss;
}

function variationCount({ variations }: Item): number {
  return Array.isArray(variations) ? variations.length : 0;
}
