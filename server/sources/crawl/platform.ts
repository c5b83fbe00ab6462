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
  const { home } = site;
  const key = `platform ${site.at("")}`;
  const earlier = site.cache.recall<Api | null>(key);
  const expected = earlier ?? apiSuggestedBy(home);
  const errors = new Map<Api, PageError>();
  for (const api of new Set<Api>([expected ?? "shopify", "shopify", "woocommerce"])) {
    const found = await APIS[api].find(site);
    if (!(found instanceof PageError)) {
      site.cache.keep(key, api);
      return found;
    }
    errors.set(api, found);
  }

  const error = expected && errors.get(expected);
  const fault = expected && error?.about(APIS[expected].label);
  const pages = (): Promise<PageListing> => listPages(site, expected);
  // Product pages give other ids and fewer facts, so they must not replace an API that is only down for a while.
  if (fault && earlier && (error?.kind === "failed" || !site.options.isAfresh)) {
    return { name: earlier, catalog: () => [site.gap("catalog", fault, { isFailure: true })], pages };
  }
  site.cache.keep(key, null);
  async function* catalog(): AsyncGenerator<Entry> {
    const text = `${fault} The product pages were tried in its place.`;
    if (fault && !error?.isOrdinary) yield { type: "warning", text, isFailure: true };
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
