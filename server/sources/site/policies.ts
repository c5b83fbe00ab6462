// Finds a site's policy and FAQ pages: those that its platform lists, that its home page links to, or that its
// sitemap names, and those that they link to in turn.

import type { Entry, Page } from "../entries.ts";
import { onOriginOf, pageKeyOf } from "./addresses.ts";
import { inHomeLanguage } from "./languages.ts";
import { Miss } from "./miss.ts";
import { type Candidate, PageSet } from "./page-set.ts";
import { wordsOf } from "./policy-page.ts";
import { type Site, warning } from "./site.ts";
import { topicOf } from "./topics.ts";

const MAX_PAGES = 80;
const TOO_MANY = `The site has more than the limit of ${MAX_PAGES} policy pages. The rest were not read.`;
const SHOPIFY_ROBOTS =
  "Shopify's older robots.txt closes /policies/. You can also remove that rule in robots.txt.liquid, or set up the Shopify connector.";

/** What a platform's API lists. `isWhole` spares the sitemap. */
export interface PageListing {
  candidates: Candidate[];
  warnings: Entry[];
  isWhole: boolean;
}

export async function* policyEntries(site: Site, listing: PageListing): AsyncGenerator<Entry> {
  yield* listing.warnings;
  const queue = new Map<string, Candidate>();
  const enqueue = (candidates: Candidate[]): void => {
    for (const candidate of worthReading(site, candidates)) {
      const key = pageKeyOf(new URL(candidate.url));
      if (!queue.has(key) || (queue.get(key)?.isGuess && !candidate.isGuess)) queue.set(key, candidate);
    }
  };
  enqueue([...listing.candidates, ...site.home.links]);
  if (!listing.isWhole) {
    const { pages, faults } = await site.sitemap();
    yield* faults.map((fault) => site.gap("policy", fault));
    enqueue(pages.filter(({ isProduct }) => !isProduct).map(({ url }) => ({ url, text: "" })));
  }

  const pages = new PageSet(site);
  const closed: [Candidate, Miss][] = [];
  let count = 0;
  for (const candidate of queue.values()) {
    if (++count > MAX_PAGES) {
      return yield site.gap("policy", TOO_MANY);
    }
    const page = await pages.read(candidate, enqueue);
    if (page instanceof Miss && page.kind === "kept_out") closed.push([candidate, page]);
    else if (page instanceof Miss) yield* reportOn(site, candidate, page);
    else if (pages.add(page)) yield* entriesOf(page);
  }
  yield* reportClosed(site, closed);
}

/** Those about service come first, in case a bound is reached. */
function worthReading({ home }: Site, candidates: Candidate[]): Candidate[] {
  const topics = candidates.flatMap((candidate) => {
    const url = onOriginOf(new URL(candidate.url), new URL(home.url));
    const topic = candidate.isPolicy ? "service" : topicOf(url, candidate.text);
    // A page with a name of its own needs no query, which is then only for tracking or sorting.
    if (topicOf(new URL(url.origin + url.pathname))) url.search = "";
    return topic ? { ...candidate, url: url.href, topic } : [];
  });
  const wanted = inHomeLanguage(topics, home);
  return [...wanted.filter(({ topic }) => topic === "service"), ...wanted.filter(({ topic }) => topic === "legal")];
}

function* entriesOf(page: Page): Generator<Entry> {
  yield { type: "page", page };
  // WooCommerce puts such a page in every new store.
  if (wordsOf(page).includes("This is a sample page.")) {
    yield warning(`${page.url} still says "This is a sample page." Shoppers will be quoted its sample terms.`);
  }
}

function* reportOn(site: Site, { url, isGuess }: Candidate, miss: Miss): Generator<Entry> {
  if (miss.isPassing) yield site.gap("policy", miss.about(url));
  else if (!miss.isOrdinary && !isGuess) yield warning(miss.about(url));
}

/** A guessed page may not exist, and robots.txt forbids asking. It is named only while nothing else shows the cause. */
async function* reportClosed(site: Site, closed: [Candidate, Miss][]): AsyncGenerator<Entry> {
  const unread: [Candidate, Miss][] = [];
  for (const page of closed) if (!(await site.visit.isImportedApart(page[0].url))) unread.push(page);
  const namesGuesses = unread.length === closed.length && closed.every(([{ isGuess }]) => isGuess);
  for (const [{ url, isGuess }, miss] of unread) {
    if (isGuess && !namesGuesses) continue;
    site.findings.keptOut.push(url);
    const text = `${miss.about(url)} To have it read all the same, list its address under sources.`;
    const isShopifys = site.findings.platform === "shopify" && url.includes("/policies/");
    yield warning(isShopifys ? `${text} ${SHOPIFY_ROBOTS}` : text);
  }
}
