// Finds a site's policy and FAQ pages: those that its platform lists, that its home page links to, or that its
// sitemap names, and those that they link to in turn.

import { InputError } from "../../input-error.ts";
import type { Entry, Page } from "../entries.ts";
import { onOriginOf, pageKeyOf } from "./addresses.ts";
import type { Link } from "./html.ts";
import { inHomeLanguage } from "./languages.ts";
import { Miss } from "./miss.ts";
import { fingerprintOf, pageOf, policyPageReader, SOFT_404, wordsOf } from "./policy-page.ts";
import { type Site, warning } from "./site.ts";
import { topicOf } from "./topics.ts";

const MAX_PAGES = 80;
/** A shorter body is often only the opening of a page that the theme or a page builder fills. */
const WHOLE_BODY_LENGTH = 500;
const NO_SUCH_PAGE = "floorwalker-no-such-page";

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

export async function* policyEntries(site: Site, listing: PageListing): AsyncGenerator<Entry> {
  yield* listing.warnings;
  const queue = new Map<string, Candidate>();
  const add = (candidates: Candidate[]): void => {
    for (const candidate of worthReading(site, candidates)) {
      const key = pageKeyOf(new URL(candidate.url));
      if (!queue.has(key) || (queue.get(key)?.isGuess && !candidate.isGuess)) queue.set(key, candidate);
    }
  };
  add([...listing.candidates, ...site.home.links]);
  if (!listing.isWhole) {
    const { pages, faults } = await site.sitemap();
    yield* faults.map((fault) => site.gap("policy", fault));
    add(pages.filter(({ isProduct }) => !isProduct).map(({ url }) => ({ url, text: "" })));
  }

  const pages = new PageSet(site);
  let count = 0;
  for (const candidate of queue.values()) {
    if (++count > MAX_PAGES) {
      yield site.gap(
        "policy",
        `The site has more than the limit of ${MAX_PAGES} policy pages. The rest were not read.`,
      );
      return;
    }
    const page = await pages.read(candidate, add);
    if (page instanceof Miss) yield* reportOn(site, candidate, page);
    else if (pages.isNew(page)) yield* entriesOf(page);
  }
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

async function* reportOn(site: Site, { url, isGuess }: Candidate, miss: Miss): AsyncGenerator<Entry> {
  if (miss.isPassing) yield site.gap("policy", miss.about(url));
  if (miss.isPassing || miss.isOrdinary || isGuess) return;
  if (miss.kind !== "kept_out") return yield warning(miss.about(url));
  if (await site.visit.isImportedApart(url)) return;
  site.findings.keptOut.push(url);
  yield warning(`${miss.about(url)} To have it read all the same, list its address under sources.`);
}

/** The pages of one visit. It knows a page that it has had already, and the site's stand-ins for a missing one. */
class PageSet {
  private readonly site: Site;
  private readonly fingerprints = new Set<string>();
  private stray?: Promise<Page | null>;

  constructor(site: Site) {
    this.site = site;
  }

  isNew(page: Page): boolean {
    const before = this.fingerprints.size;
    return this.fingerprints.add(fingerprintOf(page)).size > before;
  }

  async read(candidate: Candidate, follow: (links: Link[]) => void): Promise<Page | Miss> {
    const given = await this.bodyOf(candidate);
    if (given && (candidate.isPolicy || wordsOf(given).length >= WHOLE_BODY_LENGTH)) return given;
    const fetched = await this.fetch(new URL(candidate.url), follow);
    return fetched instanceof Miss && given ? given : fetched;
  }

  private async bodyOf({ url, text, body }: Candidate): Promise<Page | null> {
    if (!body || !(await this.site.visit.crawler.robotsOf(new URL(url))).allows(new URL(url))) return null;
    try {
      return pageOf(body, text, url);
    } catch (error) {
      // The page itself is tried next, and says which limit it is past.
      if (error instanceof InputError) return null;
      throw error;
    }
  }

  private async fetch(url: URL, follow: (links: Link[]) => void): Promise<Page | Miss> {
    const read = await this.site.visit.read(url, policyPageReader);
    if (read instanceof Miss) return read;
    const { page, links } = read;
    const landedAt = new URL(page?.url ?? url);
    const isMoved = pageKeyOf(landedAt) !== pageKeyOf(url);
    if (isMoved && !topicOf(landedAt, page?.title)) return new Miss("absent", `it leads to ${landedAt.href}`);
    if (page && (await this.isStray(page))) return new Miss("absent", SOFT_404);
    follow(links);
    return page ?? new Miss("absent", "it has no text until a script runs. Save it from a browser and import the file");
  }

  /** Some sites answer every address with one page. An address that cannot exist shows which. */
  private async isStray(page: Page): Promise<boolean> {
    const { visit, at } = this.site;
    this.stray ??= visit
      .read(at(NO_SUCH_PAGE), policyPageReader)
      .then((read) => (read instanceof Miss ? null : read.page));
    const stray = await this.stray;
    return stray !== null && stray.url !== page.url && fingerprintOf(stray) === fingerprintOf(page);
  }
}
