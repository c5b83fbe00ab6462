// The catalog of a site that has no API: one request a product, for the schema.org JSON-LD on its page.

import type { Product } from "../../../tools/catalog/records.ts";
import { decodeHtml } from "../../decode.ts";
import { errorMessage } from "../../errors.ts";
import { pluralize } from "../../format.ts";
import { DAY_MS } from "../../time.ts";
import { type Entry, warning } from "../entries.ts";
import { readProductPage } from "../formats/json-ld.ts";
import { isPage, looksEditorial, looksLikeProduct } from "../formats/pages/topics.ts";
import type { Stamp } from "./cache.ts";
import { CrawlStopped } from "./crawler.ts";
import { inHomeLanguage } from "./home.ts";
import { isHtml, parseReplyHtml } from "./html.ts";
import { cacheKey, type Reader, type Site } from "./site.ts";
import { type SitemapEntry, undated } from "./sitemap.ts";
import { findSiteWall, PageError } from "./walls.ts";

const MAX_WALLS_IN_A_ROW = 10;
/** After this, a page that has never once been read no longer keeps deleted products on show. */
const PATIENCE_MS = DAY_MS;
const MAX_NAMED = 5;
/** Some sitemaps date every page "now", so even changed pages need a limit. */
const MAX_CHANGED = 150;
const MAX_UNCHANGED = 50;
const HOUR_MS = 3_600_000;

const productReader: Reader<Product | null> = {
  name: "product",
  isAlwaysKept: true,
  read(reply) {
    if (!isHtml(reply)) return null;
    const product = readProductPage(decodeHtml(reply.bytes, reply.charset), reply.url.href);
    const wall = product ? null : findSiteWall(parseReplyHtml(reply));
    if (wall) throw wall;
    return product;
  },
};

export async function* readCatalogFromPages(site: Site): AsyncGenerator<Entry> {
  const { pages, faults, offSite } = await site.sitemap();
  yield* faults.map((fault) => site.reportGap("catalog", fault));
  if (offSite > 0) yield warning(`Left out of the sitemap, as being on another site: ${pluralize(offSite, "link")}.`);
  const linked = site.home.links.map(({ url }) => undated(url));
  const candidates = rankProductPages(pages.length > 0 ? pages : inHomeLanguage(linked, site.home));
  const ids = new Set<string>();
  const errors: [SitemapEntry, PageError][] = [];
  for await (const [listed, product] of readProductPages(site, candidates)) {
    if (product instanceof PageError) errors.push([listed, product]);
    else if (product && !ids.has(product.id)) {
      ids.add(product.id);
      yield { type: "product", product };
    }
  }
  yield* reportUnread(errors);
  if (ids.size > 0 && pages.length === 0 && faults.length === 0) {
    yield warning("The site has no sitemap, so only the products that its home page links to were read.");
  }
}

function rankProductPages(listed: SitemapEntry[]): SitemapEntry[] {
  const pages = [...new Map(listed.map((page) => [page.url, page])).values()].filter(({ url }) => isPage(new URL(url)));
  const isLikely = ({ url, isProduct }: SitemapEntry): boolean => isProduct || looksLikeProduct(new URL(url));
  const others = pages.filter((page) => !isLikely(page) && !looksEditorial(new URL(page.url)));
  return [...pages.filter(isLikely), ...(pages.some(({ isProduct }) => isProduct) ? [] : others)];
}

/** A page that cannot be read just now gives what it gave last time, and then the reason. */
async function* readProductPages(
  site: Site,
  candidates: SitemapEntry[],
): AsyncGenerator<[SitemapEntry, Product | null | PageError]> {
  const { cache, options } = site;
  const failingSince = (url: string): number => cache.get<number>(`failed ${url}`)?.value ?? options.now;
  function recallOrWait(listed: SitemapEntry): Product | null {
    const kept = cache.get<Product | null>(cacheKey(listed.url, productReader));
    // A page that has never been read may hold a product that the store database has from before this cache began.
    if (!kept && options.now - failingSince(listed.url) < PATIENCE_MS) site.unfinished.add("catalog");
    return kept?.value ?? null;
  }
  function readHistory(listed: SitemapEntry): History {
    const stamp = cache.get(cacheKey(listed.url, productReader));
    return { stamp, failedAt: cache.get(`failed ${listed.url}`)?.checkedAt, hadProduct: Boolean(stamp?.value) };
  }

  const due = selectDuePages(candidates, readHistory, options);
  for (const listed of candidates) if (!due.has(listed)) yield [listed, recallOrWait(listed)];
  let walls = 0;
  for (const listed of due) {
    const { url, lastmod } = listed;
    const read = await site.read(new URL(url), productReader, lastmod);
    if (read instanceof PageError && read.isTemporary) {
      cache.set(`failed ${url}`, failingSince(url));
      yield [listed, recallOrWait(listed)];
    } else if (read instanceof PageError) {
      // Noted too, so that a sitemap's dead links take their turn with the rest.
      cache.set(cacheKey(url, productReader), null, { lastmod });
    }
    yield [listed, read];
    walls = read instanceof PageError && read.kind === "walled" ? walls + 1 : 0;
    if (walls < MAX_WALLS_IN_A_ROW) continue;
    throw new CrawlStopped(`${walls} pages in a row were refused, since ${errorMessage(read)}`);
  }
}

function* reportUnread(errors: [SitemapEntry, PageError][]): Generator<Entry> {
  const keptOut = errors.filter(([, error]) => error.kind === "kept_out").length;
  if (keptOut > 0) yield warning(`robots.txt asks crawlers to stay out of ${pluralize(keptOut, "page")}, left unread.`);
  const unread = errors.filter(([, error]) => error.kind !== "kept_out" && !error.isOrdinary);
  for (const [{ url }, error] of unread.slice(0, MAX_NAMED)) yield warning(error.about(url));
  if (unread.length > MAX_NAMED) yield warning(`Nor were ${pluralize(unread.length - MAX_NAMED, "more page")}.`);
}

interface History {
  /** From when it was last read. */
  stamp?: Stamp;
  failedAt?: number;
  hadProduct: boolean;
}

type PageState = "new" | "changed" | "aged" | "failing" | "fresh";
type Pass = Pick<Site["options"], "now" | "isAfresh">;

/**
 * The worker comes every ten minutes, and must not read a whole site each time. New pages go first, then changed ones,
 * then those read longest ago, so a site too large for one pass is read over several.
 */
export function selectDuePages(
  candidates: SitemapEntry[],
  readHistory: (listed: SitemapEntry) => History,
  pass: Pass,
): Set<SitemapEntry> {
  const pages = candidates.map((listed) => {
    const history = readHistory(listed);
    const askedAt = Math.max(history.stamp?.checkedAt ?? 0, history.failedAt ?? 0);
    return { listed, askedAt, state: findState(listed, history, pass) };
  });
  // Of two that were asked for together, the one that answered goes first.
  pages.sort((a, b) => a.askedAt - b.askedAt || Number(a.state === "failing") - Number(b.state === "failing"));
  const oldest = (most: number, ...states: PageState[]): typeof pages =>
    pages.filter(({ state }) => states.includes(state)).slice(0, pass.isAfresh ? undefined : most);
  const due = [oldest(pages.length, "new"), oldest(MAX_CHANGED, "changed"), oldest(MAX_UNCHANGED, "aged", "failing")];
  return new Set(due.flat().map(({ listed }) => listed));
}

function findState({ lastmod }: SitemapEntry, { stamp, failedAt, hadProduct }: History, pass: Pass): PageState {
  // It waits its turn, or a few pages that always fail would end every pass before the rest were reached.
  if (failedAt !== undefined && failedAt >= (stamp?.checkedAt ?? 0)) return "failing";
  if (!stamp) return "new";
  if (stamp.lastmod !== lastmod) return "changed";
  // Selling out seldom moves lastmod, so that is believed for only an hour.
  const believedMs = hadProduct && !lastmod ? 0 : HOUR_MS;
  return pass.isAfresh || pass.now - stamp.checkedAt >= believedMs ? "aged" : "fresh";
}
