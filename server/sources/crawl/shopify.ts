// A Shopify storefront's public JSON, which needs no key.

import { z } from "zod";
import type { Entry } from "../entries.ts";
import { shopifyProductEntry } from "../vendors/shopify/products.ts";
import type { Candidate, PageListing } from "./policies.ts";
import { jsonReader, type Reader, type Site } from "./site.ts";
import { PageError } from "./walls.ts";

const PAGE_SIZE = 250;
/** Shopify refuses to page further. */
const MAX_LISTED = 25_000;
const TOO_MANY =
  "Shopify lists only 25,000 products without a key. For the rest, import a product export or set up the Shopify connector.";
const MAX_PAGE_LISTS = 8;
/** Shopify throttles a crawler that is faster. */
const GAP_MS = 1000;
/** Nearly every store has these, so their pages are tried even where their JSON is missing. */
const USUAL_POLICIES = ["refund-policy", "shipping-policy"];
const POLICIES = [
  ...USUAL_POLICIES,
  "terms-of-service",
  "privacy-policy",
  "contact-information",
  "subscription-policy",
  "terms-of-sale",
  "legal-notice",
];

const maybeText = z.string().nullish();
const metaReader = jsonReader(
  z.object({
    name: maybeText,
    currency: z.string().regex(/^[A-Z]{3}$/),
    published_products_count: z.number().nullish(),
  }),
);
const listReader = jsonReader(z.object({ products: z.array(z.looseObject({ id: z.unknown().optional() })) }));
const policyReader = jsonReader(z.object({ policy: z.object({ title: maybeText, body: maybeText }) }));
const pagesReader = jsonReader(
  z.object({ pages: z.array(z.object({ handle: z.string(), title: maybeText, body_html: maybeText })) }),
);

type Products = { key: string; entry: Entry }[];

/** It is the entries that are remembered, so a page that has not changed costs no work either. */
const productsReader: Reader<Products> = {
  name: "shopify",
  read(reply) {
    const { products } = listReader.read(reply);
    // Other shops have a products.json too, of their own shape.
    const isShopifys = products.length === 0 || products.some((product) => "handle" in product);
    if (!isShopifys) throw new PageError("absent", "it is not Shopify's");
    // The reply has no currency of its own, but its cookie says which one Shopify used.
    const currency = /\bcart_currency=([A-Z]{3})\b/.exec(reply.headers.get("set-cookie") ?? "")?.[1];
    return products.map((product) => ({
      key: String(product.id ?? product.handle),
      entry: shopifyProductEntry(product, currency),
    }));
  },
};

export async function openShopifyCatalog(site: Site): Promise<AsyncIterable<Entry> | PageError> {
  // The currency comes first, since the products are asked for in it.
  const meta = await site.read(site.at("meta.json"), metaReader);
  const known = meta instanceof PageError ? undefined : meta;
  const { findings } = site;
  const currency = known?.currency ?? findings.currency;
  if (known) site.crawler.slowTo(GAP_MS);
  const first = await fetchProductsPage(site, 1, currency);
  if (first instanceof PageError) return first;
  site.crawler.slowTo(GAP_MS);
  site.crawler.noteShopify();
  findings.name = known?.name || findings.name;
  findings.currency = currency;
  return readCatalog(site, first, known?.published_products_count ?? 0);
}

/** Unless a currency is named, Shopify Markets converts the prices to that of the country that asks. */
async function fetchProductsPage(
  site: Site,
  page: number,
  currency: string | undefined,
): Promise<Products | PageError> {
  const pinned = currency ? `&currency=${currency}` : "";
  const products = await site.read(site.at(`products.json?limit=${PAGE_SIZE}&page=${page}${pinned}`), productsReader);
  for (const { entry } of products instanceof PageError ? [] : products) {
    if (entry.type === "product") entry.product.currency ??= currency ?? null;
  }
  return products;
}

async function* readCatalog(site: Site, first: Products, published: number): AsyncGenerator<Entry> {
  // A product that is added meanwhile pushes another onto two pages.
  const seen = new Set<string>();
  for (let page = 1; ; page++) {
    const products = page === 1 ? first : await fetchProductsPage(site, page, site.findings.currency);
    const name = `Page ${page} of products.json`;
    if (products instanceof PageError)
      return yield site.reportGap("catalog", products.about(name), { isFailure: true });
    const before = seen.size;
    for (const { key, entry } of products) {
      if (!seen.has(key)) yield entry;
      seen.add(key);
    }
    const hasNew = seen.size > before;
    if (hasNew && page * PAGE_SIZE < MAX_LISTED) continue;
    if (products.length < PAGE_SIZE) break;
    return yield site.reportGap(
      "catalog",
      hasNew ? TOO_MANY : `${name} repeats earlier pages, so it was the last read.`,
    );
  }
  // The count runs a little ahead of the list, by products that are not sold in this server's country. A list that
  // has fallen further behind is believed only when the next pass finds the same.
  const key = `unlisted ${site.findings.url}`;
  const [unlisted, earlier] = [Math.max(0, published - seen.size), site.cache.get<number>(key)?.value];
  site.cache.set(key, unlisted);
  if (unlisted > Math.min(earlier ?? unlisted, Math.max(2, published / 20))) {
    yield site.reportGap("catalog", `The store says that it has ${published} products, but listed ${seen.size}.`);
  }
}

export async function listShopifyPages(site: Site): Promise<PageListing> {
  const listing: PageListing = { candidates: await listPolicies(site), warnings: [], isWhole: false };
  for (let page = 1; page <= MAX_PAGE_LISTS && !listing.isWhole; page++) {
    const reply = await site.read(site.at(`pages.json?limit=${PAGE_SIZE}&page=${page}`), pagesReader);
    if (reply instanceof PageError) {
      if (reply.kind === "failed") listing.warnings.push(site.reportGap("policy", reply.about("pages.json")));
      break;
    }
    for (const { handle, title, body_html } of reply.pages) {
      const url = site.at(`pages/${encodeURIComponent(handle)}`).href;
      listing.candidates.push({ url, text: title ?? handle, body: body_html ?? "" });
    }
    listing.isWhole = reply.pages.length < PAGE_SIZE;
  }
  return listing;
}

async function listPolicies(site: Site): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const handle of POLICIES) {
    const url = site.at(`policies/${handle}`).href;
    const reply = await site.read(new URL(`${url}.json`), policyReader);
    if (!(reply instanceof PageError)) {
      candidates.push({ url, text: reply.policy.title ?? handle, body: reply.policy.body ?? "", isPolicy: true });
    } else if (reply.isTemporary || USUAL_POLICIES.includes(handle)) {
      candidates.push({ url, text: "", isGuess: true });
    }
  }
  return candidates;
}
