// The catalog of a site that has no API: one request a product, for the schema.org JSON-LD on its page.

import type { Product } from "../../../tools/catalog/records.ts";
import { decodeHtml } from "../../decode.ts";
import { errorMessage } from "../../errors.ts";
import { pluralize } from "../../format.ts";
import { type Entry, warning } from "../entries.ts";
import { readProductPage } from "../formats/json-ld.ts";
import { isPage, looksEditorial, looksLikeProduct } from "../formats/pages/topics.ts";
import type { Stamp } from "./cache.ts";
import { CrawlStopped } from "./crawler.ts";
import { inHomeLanguage } from "./home.ts";
import { isHtml, parseReplyHtml } from "./html.ts";
import type { Site } from "./site.ts";
import { type SitemapEntry, undated } from "./sitemap.ts";
import type { Reader, Visit } from "./visit.ts";
import { findSiteWall, PageError } from "./walls.ts";

const MAX_WALLS_IN_A_ROW = 10;
/** After this, a page that has never once been read no longer keeps deleted products on show. */
const PATIENCE_MS = 24 * 3_600_000;
const MAX_NAMED = 5;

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

export async function* productPageEntries(site: Site): AsyncGenerator<Entry> {
  const { pages, faults, offSite } = await site.sitemap();
  yield* faults.map((fault) => site.gap("catalog", fault));
  if (offSite > 0) yield warning(`Left out of the sitemap, as being on another site: ${pluralize(offSite, "link")}.`);
  const linked = site.home.links.map(({ url }) => undated(url));
  const candidates = likeliestFirst(pages.length > 0 ? pages : inHomeLanguage(linked, site.home));
  const ids = new Set<string>();
  const misses: [SitemapEntry, PageError][] = [];
  for await (const [listed, product] of readProductPages(site.visit, candidates)) {
    if (product instanceof PageError) misses.push([listed, product]);
    else if (product && !ids.has(product.id)) {
      ids.add(product.id);
      yield { type: "product", product };
    }
  }
  yield* reportUnread(misses);
  if (ids.size > 0 && pages.length === 0 && faults.length === 0) {
    yield warning("The site has no sitemap, so only the products that its home page links to were read.");
  }
}

function likeliestFirst(listed: SitemapEntry[]): SitemapEntry[] {
  const pages = [...new Map(listed.map((page) => [page.url, page])).values()].filter(({ url }) => isPage(new URL(url)));
  const isLikely = ({ url, isProduct }: SitemapEntry): boolean => isProduct || looksLikeProduct(new URL(url));
  const others = pages.filter((page) => !isLikely(page) && !looksEditorial(new URL(page.url)));
  return [...pages.filter(isLikely), ...(pages.some(({ isProduct }) => isProduct) ? [] : others)];
}

/** A page that cannot be read just now gives what it gave last time, and then the reason. */
async function* readProductPages(
  visit: Visit,
  candidates: SitemapEntry[],
): AsyncGenerator<[SitemapEntry, Product | null | PageError]> {
  const due = selectDuePages(candidates, (listed) => readHistory(visit, listed), visit);
  for (const listed of candidates) {
    if (!due.has(listed)) yield [listed, remembered(visit, listed)];
  }
  let walls = 0;
  for (const listed of due) {
    const url = new URL(listed.url);
    const read = await visit.read(url, productReader, listed.lastmod);
    if (read instanceof PageError && read.isPassing) {
      visit.memory.keep(failureKey(listed), failingSince(visit, listed));
      yield [listed, remembered(visit, listed)];
    } else if (read instanceof PageError) {
      // Noted too, so that a sitemap's dead links take their turn with the rest.
      visit.remember(url, productReader, null, listed.lastmod);
    }
    yield [listed, read];
    walls = read instanceof PageError && read.kind === "walled" ? walls + 1 : 0;
    if (walls === MAX_WALLS_IN_A_ROW) {
      throw new CrawlStopped(`${walls} pages in a row were refused, since ${errorMessage(read)}`);
    }
  }
}

/** A page that has never been read may hold a product that the store database has from before this memory began. */
function remembered(visit: Visit, listed: SitemapEntry): Product | null {
  const product = visit.recall(new URL(listed.url), productReader);
  if (product === undefined && visit.now - failingSince(visit, listed) < PATIENCE_MS) visit.unfinished.add("catalog");
  return product ?? null;
}

function readHistory(visit: Visit, listed: SitemapEntry): History {
  const url = new URL(listed.url);
  return {
    stamp: visit.stampOf(url, productReader),
    failedAt: visit.memory.stampOf(failureKey(listed))?.checkedAt,
    hadProduct: Boolean(visit.recall(url, productReader)),
  };
}

function failingSince(visit: Visit, listed: SitemapEntry): number {
  return visit.memory.recall<number>(failureKey(listed)) ?? visit.now;
}

function failureKey({ url }: SitemapEntry): string {
  return `failed ${url}`;
}

function* reportUnread(misses: [SitemapEntry, PageError][]): Generator<Entry> {
  const keptOut = misses.filter(([, miss]) => miss.kind === "kept_out").length;
  if (keptOut > 0) yield warning(`robots.txt asks crawlers to stay out of ${pluralize(keptOut, "page")}, left unread.`);
  const unread = misses.filter(([, miss]) => miss.kind !== "kept_out" && !miss.isOrdinary);
  for (const [{ url }, miss] of unread.slice(0, MAX_NAMED)) yield warning(miss.about(url));
  if (unread.length > MAX_NAMED) yield warning(`Nor were ${pluralize(unread.length - MAX_NAMED, "more page")}.`);
}

// Which product pages one pass asks for. The worker comes every ten minutes, and must not read a whole site each time.

/** Some sitemaps date every page "now", so even changed pages need a limit. */
const MAX_CHANGED = 150;
const MAX_UNCHANGED = 50;
const HOUR_MS = 3_600_000;

interface History {
  /** From when it was last read. */
  stamp?: Stamp;
  failedAt?: number;
  hadProduct: boolean;
}

interface Schedule {
  now: number;
  isAfresh: boolean;
}

/** New pages, then changed ones, then those read longest ago. A site too large for one pass is read over several. */
export function selectDuePages(
  candidates: SitemapEntry[],
  historyOf: (listed: SitemapEntry) => History,
  pass: Schedule,
): Set<SitemapEntry> {
  const pages = candidates.map((listed) => {
    const history = historyOf(listed);
    const askedAt = Math.max(history.stamp?.checkedAt ?? 0, history.failedAt ?? 0);
    return { listed, askedAt, state: classifyHistory(listed, history, pass) };
  });
  // Of two that were asked for together, the one that answered goes first.
  pages.sort(
    (one, other) => one.askedAt - other.askedAt || Number(one.state === "failing") - Number(other.state === "failing"),
  );
  const oldest = (most: number, ...states: State[]): SitemapEntry[] =>
    pages
      .filter(({ state }) => states.includes(state))
      .slice(0, pass.isAfresh ? undefined : most)
      .map(({ listed }) => listed);
  return new Set([
    ...oldest(pages.length, "new"),
    ...oldest(MAX_CHANGED, "changed"),
    ...oldest(MAX_UNCHANGED, "aged", "failing"),
  ]);
}

type State = "new" | "changed" | "aged" | "failing" | "fresh";

function classifyHistory(
  { lastmod }: SitemapEntry,
  { stamp, failedAt, hadProduct }: History,
  { now, isAfresh }: Schedule,
): State {
  // It waits its turn, or a few pages that always fail would end every pass before the rest were reached.
  if (failedAt !== undefined && failedAt >= (stamp?.checkedAt ?? 0)) return "failing";
  if (!stamp) return "new";
  if (stamp.lastmod !== lastmod) return "changed";
  // A sale that empties a shelf seldom moves lastmod, so that is believed for only an hour.
  const believedMs = hadProduct && !lastmod ? 0 : HOUR_MS;
  return isAfresh || now - stamp.checkedAt >= believedMs ? "aged" : "fresh";
}
