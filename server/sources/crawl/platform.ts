// Decides how a site is read. It goes by which routes answer, since a theme can hide every other sign.

import { cut } from "../../../tools/text/cut.ts";
import type { Entry } from "../entries.ts";
import { collapse } from "../formats/pages/dom.ts";
import type { Home } from "./home.ts";
import type { PageListing } from "./policies.ts";
import { productPageEntries } from "./product-pages.ts";
import { findShopify, listShopifyPages } from "./shopify.ts";
import type { Site, SitePlatform } from "./site.ts";
import { PageError } from "./walls.ts";
import { findWooCommerce, listWordPressPages } from "./wordpress.ts";

export interface Platform {
  name: SitePlatform;
  catalog(): AsyncIterable<Entry> | Iterable<Entry>;
  pages(): Promise<PageListing>;
}

const MAX_NAME_LENGTH = 80;
const APIS = {
  shopify: { find: findShopify, label: "Shopify's products.json" },
  woocommerce: { find: findWooCommerce, label: "WooCommerce's Store API" },
};
type Api = keyof typeof APIS;

/** Also settles the platform and the name in the site's findings. */
export async function detectPlatform(site: Site): Promise<Platform> {
  const { findings, home } = site;
  const platform = await probeApis(site);
  findings.platform = platform.name;
  findings.name = cut(collapse(findings.name ?? home.titleName ?? ""), MAX_NAME_LENGTH) || undefined;
  return platform;
}

async function probeApis(site: Site): Promise<Platform> {
  const { home, visit } = site;
  const key = `platform ${home.base}`;
  const earlier = visit.memory.recall<Api | null>(key);
  const expected = earlier ?? apiSuggestedBy(home);
  const misses = new Map<Api, PageError>();
  for (const api of new Set<Api>([expected ?? "shopify", "shopify", "woocommerce"])) {
    const found = await APIS[api].find(site);
    if (!(found instanceof PageError)) {
      visit.memory.keep(key, api);
      return found;
    }
    misses.set(api, found);
  }

  const miss = expected && misses.get(expected);
  const fault = expected && miss?.about(APIS[expected].label);
  const pages = (): Promise<PageListing> => listPages(site, expected);
  // Product pages give other ids and fewer facts, so they must not replace an API that is only down for a while.
  if (fault && earlier && (miss?.kind === "failed" || !visit.isAfresh)) {
    return { name: earlier, catalog: () => [site.failure(fault)], pages };
  }
  visit.memory.keep(key, null);
  async function* catalog(): AsyncGenerator<Entry> {
    const text = `${fault} The product pages were tried in its place.`;
    if (fault && !miss?.isOrdinary) yield { type: "warning", text, isFailure: true };
    yield* productPageEntries(site);
  }
  return { name: "other", catalog, pages };
}

function apiSuggestedBy({ looksLikeShopify, restRoot }: Home): Api | undefined {
  if (looksLikeShopify) return "shopify";
  return restRoot ? "woocommerce" : undefined;
}

/** For a site whose catalog is not wanted, or not to be had from its API. */
export async function listPages(site: Site, expected?: Api): Promise<PageListing> {
  if (expected === "shopify" || site.home.looksLikeShopify) return listShopifyPages(site);
  if (expected === "woocommerce" || site.home.restRoot) return listWordPressPages(site);
  return { candidates: [], warnings: [], isWhole: false };
}
