// The catalog of a site that has no API: one request a product, for the schema.org JSON-LD on its page.

import type { Product } from "../../../tools/catalog/records.ts";
import { decodeHtml } from "../../decode.ts";
import { errorMessage } from "../../errors.ts";
import { pluralize } from "../../format.ts";
import type { Entry } from "../entries.ts";
import { productOnPage } from "../json-ld/page.ts";
import { CutShort } from "./crawler.ts";
import { htmlIn, isHtml } from "./html.ts";
import { inHomeLanguage } from "./languages.ts";
import { Miss } from "./miss.ts";
import { dueAmong, type History } from "./rota.ts";
import { type Site, warning } from "./site.ts";
import { type Listed, undated } from "./sitemap-file.ts";
import { isPage, looksEditorial, looksLikeProduct } from "./topics.ts";
import type { Reader, Visit } from "./visit.ts";
import { bareWallOn } from "./walls.ts";

const MAX_WALLS_IN_A_ROW = 10;
/** After this, a page that has never once been read no longer keeps deleted products on show. */
const PATIENCE_MS = 24 * 3_600_000;
const MAX_NAMED = 5;

const productReader: Reader<Product | null> = {
  name: "product",
  isAlwaysKept: true,
  read(reply) {
    if (!isHtml(reply)) return null;
    const product = productOnPage(decodeHtml(reply.bytes, reply.charset), reply.url.href);
    const wall = product ? null : bareWallOn(htmlIn(reply));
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
  const misses: [Listed, Miss][] = [];
  for await (const [listed, product] of productsAt(site.visit, candidates)) {
    if (product instanceof Miss) misses.push([listed, product]);
    else if (product && !ids.has(product.id)) {
      ids.add(product.id);
      yield { type: "product", product };
    }
  }
  yield* reportOn(misses);
  if (ids.size > 0 && pages.length === 0 && faults.length === 0) {
    yield warning("The site has no sitemap, so only the products that its home page links to were read.");
  }
}

function likeliestFirst(listed: Listed[]): Listed[] {
  const pages = [...new Map(listed.map((page) => [page.url, page])).values()].filter(({ url }) => isPage(new URL(url)));
  const isLikely = ({ url, isProduct }: Listed): boolean => isProduct || looksLikeProduct(new URL(url));
  const others = pages.filter((page) => !isLikely(page) && !looksEditorial(new URL(page.url)));
  return [...pages.filter(isLikely), ...(pages.some(({ isProduct }) => isProduct) ? [] : others)];
}

/** A page that cannot be read just now gives what it gave last time, and then the reason. */
async function* productsAt(visit: Visit, candidates: Listed[]): AsyncGenerator<[Listed, Product | null | Miss]> {
  const due = dueAmong(candidates, (listed) => historyOf(visit, listed), visit);
  for (const listed of candidates) {
    if (!due.has(listed)) yield [listed, remembered(visit, listed)];
  }
  let walls = 0;
  for (const listed of due) {
    const url = new URL(listed.url);
    const read = await visit.read(url, productReader, listed.lastmod);
    if (read instanceof Miss && read.isPassing) {
      visit.memory.keep(failureKey(listed), failingSince(visit, listed));
      yield [listed, remembered(visit, listed)];
    } else if (read instanceof Miss) {
      // Noted too, so that a sitemap's dead links take their turn with the rest.
      visit.remember(url, productReader, null, listed.lastmod);
    }
    yield [listed, read];
    walls = read instanceof Miss && read.kind === "walled" ? walls + 1 : 0;
    if (walls === MAX_WALLS_IN_A_ROW) {
      throw new CutShort(`${walls} pages in a row were refused, since ${errorMessage(read)}`);
    }
  }
}

/** A page that has never been read may hold a product that the store database has from before this memory began. */
function remembered(visit: Visit, listed: Listed): Product | null {
  const product = visit.recall(new URL(listed.url), productReader);
  if (product === undefined && visit.now - failingSince(visit, listed) < PATIENCE_MS) visit.unfinished.add("catalog");
  return product ?? null;
}

function historyOf(visit: Visit, listed: Listed): History {
  const url = new URL(listed.url);
  return {
    stamp: visit.stampOf(url, productReader),
    failedAt: visit.memory.stampOf(failureKey(listed))?.checkedAt,
    hadProduct: Boolean(visit.recall(url, productReader)),
  };
}

function failingSince(visit: Visit, listed: Listed): number {
  return visit.memory.recall<number>(failureKey(listed)) ?? visit.now;
}

function failureKey({ url }: Listed): string {
  return `failed ${url}`;
}

function* reportOn(misses: [Listed, Miss][]): Generator<Entry> {
  const keptOut = misses.filter(([, miss]) => miss.kind === "kept_out").length;
  if (keptOut > 0) yield warning(`robots.txt asks crawlers to stay out of ${pluralize(keptOut, "page")}, left unread.`);
  const unread = misses.filter(([, miss]) => miss.kind !== "kept_out" && !miss.isOrdinary);
  for (const [{ url }, miss] of unread.slice(0, MAX_NAMED)) yield warning(miss.about(url));
  if (unread.length > MAX_NAMED) yield warning(`Nor were ${pluralize(unread.length - MAX_NAMED, "more page")}.`);
}
