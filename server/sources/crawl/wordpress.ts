// WordPress's public REST API, which has the site's pages, and WooCommerce's Store API within it. Neither needs a key.

import { z } from "zod";
import { type Entry, warning } from "../entries.ts";
import { collapse } from "../formats/pages/dom.ts";
import { classifyPage } from "../formats/pages/topics.ts";
import { Spool } from "../spool.ts";
import { wooStoreProductEntry } from "../vendors/woocommerce/product-json.ts";
import { decodeEntities } from "../words.ts";
import { isOnSite, resolveLink } from "./addresses.ts";
import { CrawlStopped } from "./crawler.ts";
import type { Candidate, PageListing } from "./policies.ts";
import { jsonReader, type Reader, type Site } from "./site.ts";
import { PageError } from "./walls.ts";

const PAGE_SIZE = 100;
/** What a page builder leaves when only the theme can draw the page. */
const SHORTCODE = /\[\/?(?:vc|et_pb|fusion|av|ux|elementor)[_-]|\[\/[a-z_-]+\]/;

const rendered = z.object({ rendered: z.string(), protected: z.boolean().optional() });
const pageSchema = z.object({ link: z.string(), title: rendered, content: rendered.optional() });
const itemsReader = jsonReader(z.array(z.looseObject({ id: z.unknown().optional() })));
const aboutReader = jsonReader(z.object({ name: z.string().optional(), timezone_string: z.string().optional() }));

type Item = Record<string, unknown>;
type Take = (item: Item) => void;

interface ListPage {
  items: Item[];
  total: number | null;
  pages: number | null;
}

const listReader: Reader<ListPage> = {
  name: "list",
  read(reply) {
    const count = (header: string): number | null => Number(reply.headers.get(header) ?? "") || null;
    return { items: itemsReader.read(reply), total: count("x-wp-total"), pages: count("x-wp-totalpages") };
  },
};

/** With plain permalinks the route goes in the query. */
function toRestAddress(site: Site, path: string): URL {
  const [route, query] = path.split("?");
  const url = new URL(site.home.restRoot ?? site.at("wp-json/"));
  if (url.searchParams.has("rest_route")) url.searchParams.set("rest_route", `/${route}`);
  else url.pathname = url.pathname.replace(/\/?$/, `/${route}`);
  for (const [name, value] of new URLSearchParams(query)) url.searchParams.append(name, value);
  return url;
}

function fetchListPage(site: Site, path: string, page = 1, size = PAGE_SIZE): Promise<ListPage | PageError> {
  return site.read(toRestAddress(site, `${path}&per_page=${size}&page=${page}`), listReader);
}

/** Hands over each item once, and returns why the list is not whole, if it is not. */
async function listAll(site: Site, path: string, take: Take, first?: ListPage): Promise<PageError | null> {
  const seen = new Set<unknown>();
  for (let page = 1; ; page++) {
    const list = page === 1 && first ? first : await fetchListPage(site, path, page);
    if (list instanceof PageError) return page > 1 ? new PageError("failed", `on page ${page}, ${list.message}`) : list;
    const before = seen.size;
    for (const item of list.items) {
      if (!seen.has(item.id ?? item)) take(item);
      seen.add(item.id ?? item);
    }
    // Past the last page, WordPress answers 400. A cache in front may have taken the totals off.
    const isLast = list.pages ? page >= list.pages : list.items.length < PAGE_SIZE;
    if (!isLast && seen.size > before) continue;
    const isShort = !isLast || seen.size < (list.total ?? 0);
    return isShort ? new PageError("failed", `the list stopped after ${seen.size} of ${list.total ?? "more"}`) : null;
  }
}

export async function listWordPressPages(site: Site): Promise<PageListing> {
  const candidates: Candidate[] = [];
  const warnings: Entry[] = [];
  const error = await listAll(site, "wp/v2/pages?_fields=id,slug,link,title,content&orderby=id&order=asc", (item) => {
    const page = pageSchema.safeParse(item).data;
    const url = page && resolveLink(page.link, site.home.url);
    if (!url || !isOnSite(url, new URL(site.home.url))) return;
    const text = collapse(decodeEntities(page.title.rendered));
    const { rendered: body = "", protected: isProtected } = page.content ?? {};
    if (!isProtected) candidates.push({ url: url.href, text, body: SHORTCODE.test(body) ? "" : body });
    else if (classifyPage(url, text)) warnings.push(warning(`${url.href} was not read: it is behind a password.`));
  });
  if (error?.kind === "failed") warnings.push(site.reportGap("policy", error.about("WordPress's list of pages")));
  return { candidates, warnings, isWhole: !error };
}

/** A store can hide what is sold out, and a shopper should still be told that it is. */
const EVERY_STOCK = "stock_status[]=instock&stock_status[]=outofstock&stock_status[]=onbackorder&orderby=id&order=asc";

/** A list of products needs a `catalog_visibility`. Without one, hidden products are listed too, and nothing marks them. */
function toProductsPath(filter: string): string {
  return `wc/store/v1/products?${filter}&${EVERY_STOCK}`;
}

export async function openWooCatalog(site: Site): Promise<AsyncIterable<Entry> | PageError> {
  const first = await fetchListPage(site, toProductsPath("catalog_visibility=visible"));
  if (first instanceof PageError) return first;
  const about =
    site.options.isAfresh && (await site.read(toRestAddress(site, "?_fields=name,timezone_string"), aboutReader));
  if (about && !(about instanceof PageError)) {
    site.findings.name = decodeEntities(about.name?.trim() ?? "") || site.findings.name;
    site.findings.timezone = about.timezone_string || undefined;
  }
  return readCatalog(site, first);
}

async function* readCatalog(site: Site, first: ListPage): AsyncGenerator<Entry> {
  const spool = new Spool<Item>();
  try {
    const end = await gatherLists(site, first, spool).catch((error) => {
      if (error instanceof CrawlStopped) return error;
      throw error;
    });
    for (const product of spool.values("products")) {
      const own = spool.all(`variations of ${product.id}`);
      const entry = wooStoreProductEntry(product, own);
      const lacksSome = end !== null && own.length < countVariations(product);
      yield entry.type === "product" && lacksSome ? { ...entry, isPartial: true } : entry;
    }
    if (end instanceof CrawlStopped) throw end;
    if (end) yield site.reportGap("catalog", end.about("Part of the catalog"), { isFailure: true });
  } finally {
    spool.close();
  }
}

async function gatherLists(site: Site, first: ListPage, spool: Spool<Item>): Promise<PageError | null> {
  const seen = new Set<unknown>();
  let hasVariations = false;
  const take: Take = (product) => {
    if (!seen.has(product.id)) spool.add("products", product);
    seen.add(product.id);
    hasVariations ||= countVariations(product) > 0;
  };
  let error = await listAll(site, toProductsPath("catalog_visibility=visible"), take, first);
  // "Visible" means in both the shop and its search. The totals show whether any product is in only one.
  for (const path of ["catalog_visibility=catalog", "catalog_visibility=search"].map(toProductsPath)) {
    if (error) break;
    const peek = await fetchListPage(site, path, 1, 1);
    if (peek instanceof PageError) error = peek.isTemporary ? peek : null;
    else if ((peek.total ?? 0) > (first.total ?? 0)) error = await listAll(site, path, take);
  }
  if (!hasVariations) return error;
  const takeVariation: Take = (variation) => spool.add(`variations of ${variation.parent}`, variation);
  return (await listAll(site, toProductsPath("type=variation"), takeVariation)) ?? error;
}

function countVariations({ variations }: Item): number {
  return Array.isArray(variations) ? variations.length : 0;
}
