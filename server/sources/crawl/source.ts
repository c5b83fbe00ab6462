// A store's own site as a source: its catalog and its policy pages, read with no credential.

import { cut } from "../../../tools/text/cut.ts";
import type { Environment } from "../../config/read.ts";
import { InputError } from "../../errors.ts";
import { type Entry, type Reading, type Source, warning } from "../entries.ts";
import { collapse } from "../formats/pages/dom.ts";
import { NoReply } from "../request.ts";
import { toSourceId } from "./addresses.ts";
import { CrawlDelayed, CrawlStopped } from "./crawler.ts";
import { type PageLister, readPolicyPages } from "./policies.ts";
import { readCatalogFromPages } from "./product-pages.ts";
import { listShopifyPages, openShopifyCatalog } from "./shopify.ts";
import { type Findings, openSite, type Site, type SiteOptions } from "./site.ts";
import { PageError } from "./walls.ts";
import { listWordPressPages, openWooCatalog } from "./wordpress.ts";

const CHECK_BOUNDS = { timeMs: 10_000, waitMs: 0 };
const MAX_NAME_LENGTH = 80;
const APIS = {
  shopify: { label: "Shopify's products.json", openCatalog: openShopifyCatalog, listPages: listShopifyPages },
  woocommerce: { label: "WooCommerce's Store API", openCatalog: openWooCatalog, listPages: listWordPressPages },
};
type Api = keyof typeof APIS;
const NONE_FOUND = {
  catalog:
    "No products were found: there is no Shopify or WooCommerce list, and no page with schema.org product data. " +
    "Import a product export.",
  policy: "No policy or FAQ page was found. Import each by its address, or as a file.",
};

interface SiteSource extends Source {
  /** Set once `read` has reached the site, and whole once it has finished. */
  findings?: Findings;
}

/** The home page redirects to another site, which the merchant may have meant. */
export class SiteMoved extends InputError {
  constructor(
    address: string,
    readonly leadsTo: string,
  ) {
    super("site_moved", `${address} leads to another site, ${leadsTo}. If that is your store, give that address.`);
  }
}

export function siteSource(address: string, options: SiteOptions = {}): SiteSource {
  const source: SiteSource = {
    id: toSourceId(new URL(address)),
    name: address,
    async *read() {
      const site = await openSite(new URL(address), options);
      try {
        await site.readHome();
        source.findings = site.findings;
        yield* readSite(site, source.name);
        source.keeps = [...site.unfinished];
      } catch (error) {
        throw explainFailure(address, error);
      } finally {
        await site.close();
      }
    },
  };
  return source;
}

/** What the site says of itself, or an InputError if it cannot be read now. It makes few requests, and keeps nothing. */
export async function checkSite(address: string, environment?: Environment): Promise<Findings> {
  const site = await openSite(new URL(address), { bounds: CHECK_BOUNDS, isAfresh: true, environment });
  try {
    await site.readHome();
    const { name } = await detectPlatform(site);
    if (name === "other" && site.homeError && !site.homeError.isOrdinary) throw nothingRead(address, site);
  } catch (error) {
    // A long Crawl-delay leaves no time to learn more, and is no fault.
    if (!(error instanceof CrawlDelayed)) throw explainFailure(address, error);
  } finally {
    await site.close();
  }
  return site.findings;
}

function explainFailure(address: string, error: unknown): unknown {
  if (error instanceof NoReply && error.leadsTo) return new SiteMoved(address, error.leadsTo.origin);
  if (!(error instanceof NoReply || error instanceof CrawlStopped)) return error;
  return new InputError("unreachable", `${address} could not be read: ${error.message}.`, { cause: error });
}

interface Platform {
  name: Findings["platform"];
  catalog: Reading["entries"];
  listPages?: PageLister;
}

/** Also settles the platform and the name in the site's findings. */
async function detectPlatform(site: Site): Promise<Platform> {
  const { findings, home } = site;
  const platform = await probeApis(site);
  findings.platform = platform.name;
  findings.name = cut(collapse(findings.name ?? home.titleName ?? ""), MAX_NAME_LENGTH) || undefined;
  return platform;
}

/** It goes by which routes answer, since a theme can hide every other sign. */
async function probeApis(site: Site): Promise<Platform> {
  const key = `platform ${site.at("")}`;
  const earlier = site.cache.get<Api | null>(key)?.value;
  const { looksLikeShopify, restRoot } = site.home;
  const suggested = looksLikeShopify ? "shopify" : undefined;
  const expected = earlier ?? suggested ?? (restRoot ? "woocommerce" : undefined);
  let error: PageError | undefined;
  for (const api of new Set<Api>([expected ?? "shopify", "shopify", "woocommerce"])) {
    const catalog = await APIS[api].openCatalog(site);
    if (!(catalog instanceof PageError)) {
      site.cache.set(key, api);
      return { name: api, catalog, listPages: APIS[api].listPages };
    }
    if (api === expected) error = catalog;
  }

  const fault = expected && error?.about(APIS[expected].label);
  const listPages = choosePageLister(site, expected);
  // Product pages give other ids and fewer facts, so they must not replace an API that is only down for a while.
  if (fault && earlier && (error?.kind === "failed" || !site.options.isAfresh)) {
    return { name: earlier, catalog: [site.reportGap("catalog", fault, { isFailure: true })], listPages };
  }
  site.cache.set(key, null);
  async function* readInstead(): AsyncGenerator<Entry> {
    const text = `${fault} The product pages were tried in its place.`;
    if (fault && !error?.isOrdinary) yield { type: "warning", text, isFailure: true };
    yield* readCatalogFromPages(site);
  }
  return { name: "other", catalog: readInstead(), listPages };
}

/** For a site whose catalog is not wanted, or not to be had from its API. */
function choosePageLister({ home }: Site, expected: Api | undefined): PageLister | undefined {
  const api = home.looksLikeShopify ? "shopify" : expected;
  return api && APIS[api].listPages;
}

async function* readSite(site: Site, address: string): AsyncGenerator<Reading> {
  const { homeError } = site;
  const platform = site.options.only ? undefined : await detectPlatform(site);
  const warnings = new Set<string>();
  let records = 0;

  async function* readPart(kind: "catalog" | "policy", entries: Reading["entries"]): AsyncGenerator<Entry> {
    const before = records;
    try {
      for await (const entry of entries) {
        if (entry.type === "product" || entry.type === "page") records++;
        // A sitemap's fault bears on both parts, and is told once.
        if (entry.type !== "warning" || !warnings.has(entry.text)) yield entry;
        if (entry.type === "warning") warnings.add(entry.text);
      }
    } catch (error) {
      if (!(error instanceof CrawlStopped || error instanceof NoReply)) throw error;
      const cause = `The reading of the ${kind === "policy" ? "policy pages" : kind} was cut short: ${error.message}.`;
      warnings.add(cause);
      yield site.reportGap(kind, `${cause} What was not reached is kept as it was.`);
    }
    if (records === before && !site.unfinished.has(kind)) yield site.reportGap(kind, NONE_FOUND[kind]);
  }

  // The pages go first: they are few, and a large catalog may use up the bounds.
  const listPages = platform ? platform.listPages : choosePageLister(site, "woocommerce");
  const pages: Entry[] = [];
  for await (const entry of readPart("policy", readPolicyPages(site, listPages))) pages.push(entry);
  if (homeError && !homeError.isOrdinary) {
    const text = homeError.about("The home page");
    pages.unshift(homeError.isTemporary ? site.reportGap("policy", text) : warning(text));
  }
  if (platform) yield { kind: "catalog", entries: readPart("catalog", platform.catalog) };
  if (records === 0 && (platform || homeError)) throw nothingRead(address, site, [...warnings]);
  yield { kind: "policy", entries: pages };
}

function nothingRead(address: string, { homeError }: Site, warnings: string[] = []): InputError {
  const advice = "Export the products and pages from the store's admin, and import the files.";
  if (homeError && !homeError.isOrdinary) {
    return new InputError(`site_${homeError.kind}`, `${address} could not be read: ${homeError.message}. ${advice}`);
  }
  const sentences = [`No products or policy pages were found at ${address}.`, ...warnings.slice(0, 3), advice];
  return new InputError("site_empty", sentences.join(" "));
}
