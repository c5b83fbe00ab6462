// The catalog of a site that has no API: one request a product, for the schema.org JSON-LD on its page.

import type { Product } from "../../../tools/catalog/records.ts";
import { decodeHtml } from "../../decode.ts";
import { messageOf } from "../../input-error.ts";
import { counted } from "../../wording.ts";
import type { Entry } from "../entries.ts";
import { productOnPage } from "../json-ld/page.ts";
import { CutShort } from "./crawler.ts";
import { isHtml } from "./html.ts";
import { inHomeLanguage } from "./languages.ts";
import { Miss } from "./miss.ts";
import { type Site, warning } from "./site.ts";
import type { Listed } from "./sitemap.ts";
import { isPage, looksEditorial, looksLikeProduct } from "./topics.ts";
import type { Reader, Visit } from "./visit.ts";
import { wallIn } from "./walls.ts";

/** The most pages that the worker asks for again on one pass when nothing says that they have changed. */
const MAX_RECHECKS = 50;
const HOUR_MS = 3_600_000;
const MAX_WALLS_IN_A_ROW = 10;
const MAX_NAMED = 5;

const productReader: Reader<Product | null> = {
  name: "product",
  isAlwaysKept: true,
  read(reply) {
    if (!isHtml(reply)) return null;
    const product = productOnPage(decodeHtml(reply.bytes, reply.charset), reply.url.href);
    const wall = product ? null : wallIn(reply);
    if (wall) throw wall;
    return product;
  },
};

export async function* productPageEntries(site: Site): AsyncGenerator<Entry> {
  const { pages, faults, offSite } = await site.sitemap();
  yield* faults.map((fault) => site.gap("catalog", fault));
  if (offSite > 0) yield warning(`Left out of the sitemap, as being on another site: ${counted(offSite, "link")}.`);
  const linked = site.home.links.map(({ url }) => ({ url, lastmod: null }));
  const candidates = likeliestFirst(pages.length > 0 ? pages : inHomeLanguage(linked, site.home));
  const ids = new Set<string>();
  const misses: [Listed, Miss][] = [];
  for await (const [listed, product] of productsAt(site.visit, candidates)) {
    if (product instanceof Miss) misses.push([listed, product]);
    else if (product && !ids.has(product.id)) {
      ids.add(product.id);
      yield { type: "product", product };
    }
  }
  yield* reportOn(misses);
  if (ids.size > 0 && pages.length === 0) {
    const text = "The site has no sitemap, so only the products that its home page links to were read.";
    yield site.visit.memory.recall(`had sitemap ${site.home.base}`) ? site.gap("catalog", text) : warning(text);
  }
  if (pages.length > 0) site.visit.memory.keep(`had sitemap ${site.home.base}`, true);
}

function likeliestFirst(listed: Listed[]): Listed[] {
  const pages = [...new Map(listed.map((page) => [page.url, page])).values()].filter(({ url }) => isPage(new URL(url)));
  const isLikely = ({ url, isProduct }: Listed): boolean => isProduct || looksLikeProduct(new URL(url));
  const others = pages.filter((page) => !isLikely(page) && !looksEditorial(new URL(page.url)));
  return [...pages.filter(isLikely), ...(pages.some(({ isProduct }) => isProduct) ? [] : others)];
}

/** A page that cannot be read just now gives what it gave last time, and then the reason. */
async function* productsAt(visit: Visit, candidates: Listed[]): AsyncGenerator<[Listed, Product | null | Miss]> {
  const due = dueAmong(visit, candidates);
  for (const listed of candidates) {
    if (!due.has(listed)) yield [listed, remembered(visit, listed)];
  }
  let walls = 0;
  for (const listed of due) {
    const url = new URL(listed.url);
    const read = await visit.read(url, productReader, listed.lastmod);
    // Noted too, so that a sitemap's dead links take their turn with the rest.
    if (read instanceof Miss && !read.isPassing) visit.remember(url, productReader, null, listed.lastmod);
    if (read instanceof Miss && read.isPassing) {
      visit.memory.keep(failureKey(listed), true);
      yield [listed, remembered(visit, listed)];
    }
    yield [listed, read];
    walls = read instanceof Miss && read.kind === "walled" ? walls + 1 : 0;
    if (walls === MAX_WALLS_IN_A_ROW)
      throw new CutShort(`${walls} pages in a row were refused, since ${messageOf(read)}`);
  }
}

/** A page that has never been read may hold a product that the store database has from before this memory began. */
function remembered(visit: Visit, { url }: Listed): Product | null {
  const product = visit.recall(new URL(url), productReader);
  if (product === undefined) visit.unfinished.add("catalog");
  return product ?? null;
}

/** New and changed pages, then those read longest ago. A site too large for one pass is so read over several. */
function dueAmong(visit: Visit, candidates: Listed[]): Set<Listed> {
  const changed: Listed[] = [];
  const aged: { listed: Listed; checkedAt: number }[] = [];
  for (const listed of candidates) {
    const stamp = visit.stampOf(new URL(listed.url), productReader);
    const failure = visit.memory.stampOf(failureKey(listed));
    // It goes to the back, or a few pages that always fail would end every pass before the rest were reached.
    if (failure && failure.checkedAt >= (stamp?.checkedAt ?? 0))
      aged.push({ listed, checkedAt: failure.checkedAt + 1 });
    else if (!stamp || stamp.lastmod !== listed.lastmod) changed.push(listed);
    // A sale that empties a shelf seldom moves lastmod, so that is believed for only an hour.
    else if (visit.isAfresh || !listed.lastmod || visit.now - stamp.checkedAt >= HOUR_MS) {
      aged.push({ listed, checkedAt: stamp.checkedAt });
    }
  }
  const oldest = aged.sort((one, other) => one.checkedAt - other.checkedAt).map(({ listed }) => listed);
  return new Set([...changed, ...(visit.isAfresh ? oldest : oldest.slice(0, MAX_RECHECKS))]);
}

function failureKey({ url }: Listed): string {
  return `failed ${url}`;
}

function* reportOn(misses: [Listed, Miss][]): Generator<Entry> {
  const keptOut = misses.filter(([, miss]) => miss.kind === "kept_out").length;
  if (keptOut > 0) yield warning(`robots.txt asks crawlers to stay out of ${counted(keptOut, "page")}, left unread.`);
  const unread = misses.filter(([, miss]) => miss.kind !== "kept_out" && !miss.isOrdinary);
  for (const [{ url }, miss] of unread.slice(0, MAX_NAMED)) yield warning(miss.about(url));
  if (unread.length > MAX_NAMED) yield warning(`Nor were ${counted(unread.length - MAX_NAMED, "more page")}.`);
}
