// WordPress's public REST API: where it is, how it pages, and the site's pages.

import { parseFragment } from "parse5";
import { z } from "zod";
import { addressIn, isOnSite } from "./addresses.ts";
import { textIn } from "./html.ts";
import { Miss } from "./miss.ts";
import type { PageListing } from "./policies.ts";
import { type Site, warning } from "./site.ts";
import { topicOf } from "./topics.ts";
import { jsonReader, type Reader } from "./visit.ts";

const PAGE_SIZE = 100;
/** What a page builder leaves when only the theme can draw the page. */
const SHORTCODE = /\[\/?(?:vc|et_pb|fusion|av|ux|elementor)[_-]|\[\/[a-z_-]+\]/;

const rendered = z.object({ rendered: z.string(), protected: z.boolean().optional() });
const pageSchema = z.object({ link: z.string(), title: rendered, content: rendered.optional() });
const itemsReader = jsonReader(z.array(z.looseObject({ id: z.unknown().optional() })));
const aboutReader = jsonReader(z.object({ name: z.string().optional(), timezone_string: z.string().optional() }));

export interface ListPage {
  items: Record<string, unknown>[];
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
function restAddress({ home, at }: Site, route: string, query: string): URL {
  const url = new URL(home.restRoot ?? at("wp-json/"));
  if (url.searchParams.has("rest_route")) url.searchParams.set("rest_route", `/${route}`);
  else url.pathname = url.pathname.replace(/\/?$/, `/${route}`);
  for (const [name, value] of new URLSearchParams(query)) url.searchParams.append(name, value);
  return url;
}

export function listPage(
  site: Site,
  route: string,
  query: string,
  page = 1,
  size = PAGE_SIZE,
): Promise<ListPage | Miss> {
  return site.visit.read(restAddress(site, route, `${query}&per_page=${size}&page=${page}`), listReader);
}

/** Hands over each item once, and gives back why the list is not whole, if it is not. */
export async function listAll(
  site: Site,
  { route, query, first }: { route: string; query: string; first?: ListPage },
  take: (item: Record<string, unknown>) => void,
): Promise<Miss | null> {
  const seen = new Set<unknown>();
  for (let page = 1; ; page++) {
    const list = page === 1 && first ? first : await listPage(site, route, query, page);
    if (list instanceof Miss) return page === 1 ? list : new Miss("failed", `on page ${page}, ${list.message}`);
    const before = seen.size;
    for (const item of list.items) {
      if (!seen.has(item.id ?? item)) take(item);
      seen.add(item.id ?? item);
    }
    // Past the last page, WordPress answers 400. A cache in front may have taken the totals off.
    const isLast = list.pages ? page >= list.pages : list.items.length < PAGE_SIZE;
    if (!isLast && seen.size > before) continue;
    const isShort = !isLast || seen.size < (list.total ?? 0);
    return isShort ? new Miss("failed", `the list stopped after ${seen.size} of ${list.total ?? "more"}`) : null;
  }
}

export async function listWordPressPages(site: Site): Promise<PageListing> {
  const listing: PageListing = { candidates: [], warnings: [], isWhole: false };
  const list = { route: "wp/v2/pages", query: "_fields=id,slug,link,title,content&orderby=id&order=asc" };
  const miss = await listAll(site, list, (item) => {
    const page = pageSchema.safeParse(item).data;
    const url = page && addressIn(page.link, site.home.url);
    if (!url || !isOnSite(url, new URL(site.home.url))) return;
    const text = plainText(page.title.rendered);
    const body = page.content?.rendered ?? "";
    if (!page.content?.protected)
      listing.candidates.push({ url: url.href, text, body: SHORTCODE.test(body) ? "" : body });
    else if (topicOf(url, text)) listing.warnings.push(warning(`${url.href} was not read: it is behind a password.`));
  });
  if (miss?.kind === "failed") listing.warnings.push(site.gap("policy", miss.about("WordPress's list of pages")));
  return { ...listing, isWhole: !miss };
}

export async function learnNameAndZone(site: Site): Promise<void> {
  const about = await site.visit.read(restAddress(site, "", "_fields=name,timezone_string"), aboutReader);
  if (about instanceof Miss) return;
  site.findings.name = plainText(about.name ?? "") || site.findings.name;
  site.findings.timezone = about.timezone_string || undefined;
}

function plainText(html: string): string {
  return parseFragment(html).childNodes.map(textIn).filter(Boolean).join(" ");
}
