// Finds a site's policy and FAQ pages: those that its platform lists, that its home page links to, or that its
// sitemap names, and those that they link to in turn.

import { joinBlocks } from "../../../tools/policy/records.ts";
import { openStore } from "../../db/store.ts";
import { DAY_MS } from "../../time.ts";
import { type Entry, type Page, warning } from "../entries.ts";
import { readProductPage } from "../formats/json-ld.ts";
import { memoize } from "../formats/pages/dom.ts";
import { readPageAt } from "../formats/pages/read.ts";
import type { StyleRule } from "../formats/pages/style.ts";
import { classifyPage } from "../formats/pages/topics.ts";
import type { Reply } from "../request.ts";
import { plainWords } from "../words.ts";
import { moveToOrigin, toPageKey, toSourceId } from "./addresses.ts";
import { inHomeLanguage } from "./home.ts";
import { isHtml, type Link, parseReplyHtml, readStyleSheet, type StyleSheet } from "./html.ts";
import { cacheKey, type Reader, type Site, toPageError } from "./site.ts";
import { PageError, refuseSubstitute, SOFT_404 } from "./walls.ts";

const MAX_PAGES = 80;
const TOO_MANY = `The site has more than the limit of ${MAX_PAGES} policy pages. The rest were not read.`;
const SHOPIFY_ROBOTS =
  "Shopify's older robots.txt closes /policies/. You can also remove that rule in robots.txt.liquid, or set up the Shopify connector.";
const NEEDS_A_SCRIPT = "it has no text until a script runs. Save it from a browser and import the file";
/** A shorter body is often only the opening of a page that the theme or a page builder fills. */
const WHOLE_BODY_LENGTH = 500;
const ALIKE_SHARE = 0.7;

export interface Candidate extends Link {
  /** Its HTML without the theme, where the platform gives that. */
  body?: string;
  /** The platform says that it is a policy, and that the body is all of it. */
  isPolicy?: boolean;
  /** Nothing says that it exists, so there is nothing to report if it does not. */
  isGuess?: boolean;
}

/** What a platform's API lists. `isWhole` spares the sitemap. */
export interface PageListing {
  candidates: Candidate[];
  warnings: Entry[];
  isWhole: boolean;
}

export type PageLister = (site: Site) => Promise<PageListing>;

export async function* readPolicyPages(site: Site, listPages: PageLister | undefined): AsyncGenerator<Entry> {
  const listing = (await listPages?.(site)) ?? { candidates: [], warnings: [], isWhole: false };
  yield* listing.warnings;
  const queue = new Map<string, Candidate>();
  const enqueue = (candidates: Candidate[]): void => {
    for (const candidate of selectWorthReading(site, candidates)) {
      const key = toPageKey(new URL(candidate.url));
      if (!queue.has(key) || (queue.get(key)?.isGuess && !candidate.isGuess)) queue.set(key, candidate);
    }
  };
  enqueue([...listing.candidates, ...site.home.links]);
  if (!listing.isWhole) {
    const { pages, faults } = await site.sitemap();
    yield* faults.map((fault) => site.reportGap("policy", fault));
    enqueue(pages.filter(({ isProduct }) => !isProduct).map(({ url }) => ({ url, text: "" })));
  }

  const texts = new Set<string>();
  const closed: [Candidate, PageError][] = [];
  let count = 0;
  for (const candidate of queue.values()) {
    if (++count > MAX_PAGES) return yield site.reportGap("policy", TOO_MANY);
    const page = await readCandidate(site, candidate, enqueue);
    if (page instanceof PageError) {
      if (page.kind === "kept_out") closed.push([candidate, page]);
      else if (page.isTemporary) yield site.reportGap("policy", page.about(candidate.url));
      else if (!page.isOrdinary && !candidate.isGuess) yield warning(page.about(candidate.url));
    } else if (!texts.has(pageText(page))) {
      texts.add(pageText(page));
      yield { type: "page", page };
      // WooCommerce puts such a page in every new store.
      if (!pageText(page).includes("This is a sample page.")) continue;
      yield warning(`${page.url} still says "This is a sample page." Shoppers will be quoted its sample terms.`);
    }
  }
  yield* reportClosed(site, closed);
}

/** Those about service come first, in case a bound is reached. */
function selectWorthReading({ home }: Site, candidates: Candidate[]): Candidate[] {
  const topics = candidates.flatMap((candidate) => {
    const url = moveToOrigin(new URL(candidate.url), new URL(home.url));
    const topic = candidate.isPolicy ? "service" : classifyPage(url, candidate.text);
    // A page with a name of its own needs no query, which is then only for tracking or sorting.
    if (classifyPage(new URL(url.origin + url.pathname))) url.search = "";
    return topic ? { ...candidate, url: url.href, topic } : [];
  });
  const wanted = inHomeLanguage(topics, home);
  return [...wanted.filter(({ topic }) => topic === "service"), ...wanted.filter(({ topic }) => topic === "legal")];
}

/** A guessed page may not exist, and robots.txt forbids asking. It is named only while nothing else shows the cause. */
async function* reportClosed({ options, findings }: Site, closed: [Candidate, PageError][]): AsyncGenerator<Entry> {
  const store = options.folder && closed.length > 0 ? await openStore(options.folder) : undefined;
  // The merchant may have named such a page as a source of its own.
  const unread = closed.filter(
    ([{ url }]) => !store?.get("SELECT 1 FROM sources WHERE source = ?", toSourceId(new URL(url))),
  );
  store?.close();
  const namesGuesses = unread.length === closed.length && closed.every(([{ isGuess }]) => isGuess);
  for (const [{ url, isGuess }, error] of unread) {
    if (isGuess && !namesGuesses) continue;
    findings.keptOut.push(url);
    const text = `${error.about(url)} To have it read all the same, list its address under sources.`;
    yield warning(findings.platform === "shopify" && url.includes("/policies/") ? `${text} ${SHOPIFY_ROBOTS}` : text);
  }
}

async function readCandidate(
  site: Site,
  candidate: Candidate,
  follow: (links: Link[]) => void,
): Promise<Page | PageError> {
  const { url, text, body, isPolicy } = candidate;
  const isGiven = body && (await site.crawler.getRobots(new URL(url))).allows(new URL(url));
  const styleSheets = /\s(?:class|id)=/.test(body ?? "") ? (site.home.styleSheets ?? []) : [];
  const read = isGiven ? await readMarkup(site, { url, title: text, source: body, styleSheets }) : null;
  // After a fault, the page itself is tried, and says which limit it is past.
  const given = read instanceof PageError ? null : read;
  if (given && (isPolicy || pageText(given).length >= WHOLE_BODY_LENGTH)) return given;
  const fetched = await fetchPage(site, new URL(url), follow);
  // Half a page must not replace a whole one that is only failing for now.
  return fetched instanceof PageError && fetched.kind !== "failed" && given ? given : fetched;
}

async function fetchPage(site: Site, url: URL, follow: (links: Link[]) => void): Promise<Page | PageError> {
  const markup = await site.read(url, markupReader);
  if (markup instanceof PageError) return markup;
  const page = await readMarkup(site, markup);
  if (page instanceof PageError) return page;
  const landedAt = new URL(page?.url ?? url);
  const isMoved = toPageKey(landedAt) !== toPageKey(url);
  if (isMoved && !classifyPage(landedAt, page?.title)) return new PageError("absent", `it leads to ${landedAt.href}`);
  if (page && isAlike(await readCatchAllPage(site), page)) return new PageError("absent", SOFT_404);
  follow(markup.links);
  return page ?? new PageError("absent", NEEDS_A_SCRIPT);
}

interface Markup {
  url: string;
  title: string;
  source: string;
  styleSheets: StyleSheet[];
}

/** `links` are to other policy pages. */
const markupReader: Reader<Markup & { links: Link[] }> = {
  name: "policy html",
  read(reply) {
    if (!isHtml(reply)) throw new PageError("absent", "it is not a web page");
    const html = parseReplyHtml(reply);
    refuseSubstitute(html);
    const isForSale = readProductPage(html.source, reply.url.href)?.variants.some(({ priceE4 }) => priceE4 !== null);
    if (isForSale) throw new PageError("absent", "it is a product's page", { isOrdinary: true });
    const links = html.links.filter(({ url, text }) => classifyPage(new URL(url), text));
    const title = html.title || reply.url.pathname;
    return { url: reply.url.href, title, source: html.source, styleSheets: html.styleSheets, links };
  },
};

/** The rules of each style sheet that this pass has met, by its address. A theme has many, and seldom changes them. */
const fetchedStyles = memoize((_: Site) => new Map<string, StyleRule[]>());

/** Null when it has no text but its links, as the front page of a help section may. */
async function readMarkup(site: Site, { url, title, source, styleSheets }: Markup): Promise<Page | PageError | null> {
  const styles = fetchedStyles(site);
  for (const sheet of styleSheets.filter(({ url }) => !styles.has(url))) {
    const reader = { name: "style", isAlwaysKept: true, read: (reply: Reply) => readStyleSheet(reply, sheet) };
    const key = cacheKey(sheet.url, reader);
    const ageMs = site.options.now - (site.cache.get(key)?.checkedAt ?? 0);
    if (site.options.isAfresh || ageMs > DAY_MS) await site.read(new URL(sheet.url), reader);
    // From the cache, so that what a sheet hid stays hidden while it cannot be fetched.
    styles.set(sheet.url, site.cache.get<StyleRule[]>(key)?.value ?? []);
  }
  const linkedRules = styleSheets.flatMap((sheet) => styles.get(sheet.url) ?? []);
  try {
    return readPageAt(source, title, url, linkedRules);
  } catch (error) {
    return toPageError(error);
  }
}

/** Some sites answer every address with one page. An address that cannot exist shows which. */
const readCatchAllPage = memoize(async (site: Site) => {
  const markup = await site.read(site.at("floorwalker-no-such-page"), markupReader);
  return markup instanceof PageError ? null : readMarkup(site, markup);
});

/** A "not found" page may repeat the address that was asked for, or hold a time or a request's number. */
function isAlike(catchAll: Page | PageError | null, page: Page): boolean {
  if (!catchAll || catchAll instanceof PageError || catchAll.url === page.url) return false;
  const [ours, theirs] = [listVocabulary(catchAll), listVocabulary(page)];
  const share = [...ours].filter((word) => theirs.has(word)).length / Math.max(ours.size, theirs.size);
  return pageText(catchAll) === pageText(page) || (catchAll.title === page.title && share >= ALIKE_SHARE);
}

function listVocabulary(page: Page): Set<string> {
  const ownAddress = plainWords(page.url ?? "").split(" ");
  const words = plainWords(pageText(page)).split(" ");
  return new Set(words.filter((word) => !ownAddress.includes(word)));
}

function pageText({ passages }: Page): string {
  return passages.map(({ blocks }) => joinBlocks(blocks)).join("\n");
}
