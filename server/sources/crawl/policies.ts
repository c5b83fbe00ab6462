// Finds a site's policy and FAQ pages: those that its platform lists, that its home page links to, or that its
// sitemap names, and those that they link to in turn.

import { textOf } from "../../../tools/policy/records.ts";
import { InputError } from "../../errors.ts";
import { type Entry, type Page, warning } from "../entries.ts";
import { readProductPage } from "../formats/json-ld.ts";
import { readTitle } from "../formats/pages/dom.ts";
import { readPageAt } from "../formats/pages/read.ts";
import type { StyleRule } from "../formats/pages/style.ts";
import { classifyPage } from "../formats/pages/topics.ts";
import type { Reply } from "../request.ts";
import { plainWords } from "../words.ts";
import { onOriginOf, pageKeyOf } from "./addresses.ts";
import { inHomeLanguage } from "./home.ts";
import {
  findSiteLinks,
  findStyleSheets,
  isHtml,
  type Link,
  parseReplyHtml,
  readStyleSheet,
  type StyleSheet,
} from "./html.ts";
import type { Site } from "./site.ts";
import { type Reader, toPageError } from "./visit.ts";
import { findWall, PageError, saysMissing } from "./walls.ts";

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
  const closed: [Candidate, PageError][] = [];
  let count = 0;
  for (const candidate of queue.values()) {
    if (++count > MAX_PAGES) {
      return yield site.gap("policy", TOO_MANY);
    }
    const page = await pages.read(candidate, enqueue);
    if (page instanceof PageError && page.kind === "kept_out") closed.push([candidate, page]);
    else if (page instanceof PageError) yield* reportUnread(site, candidate, page);
    else if (pages.add(page)) yield* entriesOf(page);
  }
  yield* reportClosed(site, closed);
}

/** Those about service come first, in case a bound is reached. */
function worthReading({ home }: Site, candidates: Candidate[]): Candidate[] {
  const topics = candidates.flatMap((candidate) => {
    const url = onOriginOf(new URL(candidate.url), new URL(home.url));
    const topic = candidate.isPolicy ? "service" : classifyPage(url, candidate.text);
    // A page with a name of its own needs no query, which is then only for tracking or sorting.
    if (classifyPage(new URL(url.origin + url.pathname))) url.search = "";
    return topic ? { ...candidate, url: url.href, topic } : [];
  });
  const wanted = inHomeLanguage(topics, home);
  return [...wanted.filter(({ topic }) => topic === "service"), ...wanted.filter(({ topic }) => topic === "legal")];
}

function* entriesOf(page: Page): Generator<Entry> {
  yield { type: "page", page };
  // WooCommerce puts such a page in every new store.
  if (pageText(page).includes("This is a sample page.")) {
    yield warning(`${page.url} still says "This is a sample page." Shoppers will be quoted its sample terms.`);
  }
}

function* reportUnread(site: Site, { url, isGuess }: Candidate, miss: PageError): Generator<Entry> {
  if (miss.isPassing) yield site.gap("policy", miss.about(url));
  else if (!miss.isOrdinary && !isGuess) yield warning(miss.about(url));
}

/** A guessed page may not exist, and robots.txt forbids asking. It is named only while nothing else shows the cause. */
async function* reportClosed(site: Site, closed: [Candidate, PageError][]): AsyncGenerator<Entry> {
  const unread: [Candidate, PageError][] = [];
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

// The policy pages of one visit. It knows a page that it has had already, and the site's stand-in for a missing one.

/** A shorter body is often only the opening of a page that the theme or a page builder fills. */
const WHOLE_BODY_LENGTH = 500;
const NO_SUCH_PAGE = "floorwalker-no-such-page";
const ALIKE_SHARE = 0.7;

export interface Candidate extends Link {
  /** Its HTML without the theme, where the platform gives that. */
  body?: string;
  /** The platform says that it is a policy, and that the body is all of it. */
  isPolicy?: boolean;
  /** Nothing says that it exists, so there is nothing to report if it does not. */
  isGuess?: boolean;
}

class PageSet {
  private readonly site: Site;
  private readonly texts = new Set<string>();
  private readonly styleRules = new Map<string, StyleRule[]>();
  private stray?: Promise<Page | null>;

  constructor(site: Site) {
    this.site = site;
  }

  /** False for a page whose words it has already. */
  add(page: Page): boolean {
    const before = this.texts.size;
    return this.texts.add(pageText(page)).size > before;
  }

  async read(candidate: Candidate, follow: (links: Link[]) => void): Promise<Page | PageError> {
    const given = await this.bodyOf(candidate);
    if (given && (candidate.isPolicy || pageText(given).length >= WHOLE_BODY_LENGTH)) return given;
    const fetched = await this.fetch(new URL(candidate.url), follow);
    // Half a page must not replace a whole one that is only failing for now.
    return fetched instanceof PageError && fetched.kind !== "failed" && given ? given : fetched;
  }

  private async bodyOf({ url, text, body }: Candidate): Promise<Page | null> {
    if (!body || !(await this.site.visit.crawler.robotsOf(new URL(url))).allows(new URL(url))) return null;
    const linkedRules = /\s(?:class|id)=/.test(body) ? await this.readStyles(this.site.home.styleSheets ?? []) : [];
    try {
      return readPageAt(body, text, url, linkedRules);
    } catch (error) {
      // The page itself is tried next, and says which limit it is past.
      if (error instanceof InputError) return null;
      throw error;
    }
  }

  private async fetch(url: URL, follow: (links: Link[]) => void): Promise<Page | PageError> {
    const read = await this.readThemed(url);
    if (read instanceof PageError) return read;
    const { page, links } = read;
    const landedAt = new URL(page?.url ?? url);
    const isMoved = pageKeyOf(landedAt) !== pageKeyOf(url);
    if (isMoved && !classifyPage(landedAt, page?.title)) return new PageError("absent", `it leads to ${landedAt.href}`);
    if (page && (await this.isStray(page))) return new PageError("absent", SOFT_404);
    follow(links);
    return (
      page ?? new PageError("absent", "it has no text until a script runs. Save it from a browser and import the file")
    );
  }

  /** `page` is null when it has no text but its links, as the front page of a help section may. */
  private async readThemed(address: URL): Promise<{ page: Page | null; links: Link[] } | PageError> {
    const read = await this.site.visit.read(address, policyPageReader);
    if (read instanceof PageError) return read;
    const linkedRules = await this.readStyles(read.styleSheets);
    try {
      return { page: readPageAt(read.source, read.title, read.url, linkedRules), links: read.links };
    } catch (error) {
      return toPageError(error);
    }
  }

  private async readStyles(sheets: StyleSheet[]): Promise<StyleRule[]> {
    const { visit } = this.site;
    for (const sheet of sheets.filter(({ url }) => !this.styleRules.has(url))) {
      const reader = { name: "style", isAlwaysKept: true, read: (reply: Reply) => readStyleSheet(reply, sheet) };
      const rules = await visit.read(new URL(sheet.url), reader);
      // What a sheet hid stays hidden while it cannot be fetched.
      this.styleRules.set(
        sheet.url,
        rules instanceof PageError ? (visit.recall(new URL(sheet.url), reader) ?? []) : rules,
      );
    }
    return sheets.flatMap(({ url }) => this.styleRules.get(url) ?? []);
  }

  /** Some sites answer every address with one page. An address that cannot exist shows which. */
  private async isStray(page: Page): Promise<boolean> {
    this.stray ??= this.readThemed(this.site.at(NO_SUCH_PAGE)).then((read) =>
      read instanceof PageError ? null : read.page,
    );
    const stray = await this.stray;
    return stray !== null && stray.url !== page.url && isAlike(stray, page);
  }
}

/** A "not found" page may repeat the address that was asked for, or hold a time or a request's number. */
function isAlike(one: Page, other: Page): boolean {
  const [ours, theirs] = [vocabularyOf(one), vocabularyOf(other)];
  const share = [...ours].filter((word) => theirs.has(word)).length / Math.max(ours.size, theirs.size);
  return pageText(one) === pageText(other) || (one.title === other.title && share >= ALIKE_SHARE);
}

function vocabularyOf(page: Page): Set<string> {
  const ownAddress = plainWords(page.url ?? "").split(" ");
  const words = plainWords(pageText(page)).split(" ");
  return new Set(words.filter((word) => !ownAddress.includes(word)));
}

export const SOFT_404 = 'it is a "not found" page, though the server answered 200';

interface PolicyPage {
  url: string;
  title: string;
  source: string;
  styleSheets: StyleSheet[];
  /** To other policy pages. */
  links: Link[];
}

const policyPageReader: Reader<PolicyPage> = {
  name: "policy html",
  read(reply) {
    if (!isHtml(reply)) throw new PageError("absent", "it is not a web page");
    const html = parseReplyHtml(reply);
    const wall = findWall(html);
    if (wall) throw wall;
    if (saysMissing(html)) throw new PageError("absent", SOFT_404);
    const isForSale = readProductPage(html.source, reply.url.href)?.variants.some(({ priceE4 }) => priceE4 !== null);
    if (isForSale) throw new PageError("absent", "it is a product's page", { isOrdinary: true });
    const links = findSiteLinks(html).filter(({ url, text }) => classifyPage(new URL(url), text));
    const title = readTitle(html.root) || reply.url.pathname;
    return { url: reply.url.href, title, source: html.source, styleSheets: findStyleSheets(html), links };
  },
};

function pageText({ passages }: Page): string {
  return passages.map(({ blocks }) => textOf(blocks)).join("\n");
}
