// The policy pages of one visit. It knows a page that it has had already, and the site's stand-in for a missing one.

import { InputError } from "../../errors.ts";
import type { Page } from "../entries.ts";
import { pageKeyOf } from "./addresses.ts";
import type { Link } from "./html.ts";
import { Miss } from "./miss.ts";
import { pageOf, policyPageReader, SOFT_404, wordsOf } from "./policy-page.ts";
import type { Site } from "./site.ts";
import { topicOf } from "./topics.ts";
import { plainWords } from "./words.ts";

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

export class PageSet {
  private readonly site: Site;
  private readonly texts = new Set<string>();
  private stray?: Promise<Page | null>;

  constructor(site: Site) {
    this.site = site;
  }

  /** False for a page whose words it has already. */
  add(page: Page): boolean {
    const before = this.texts.size;
    return this.texts.add(wordsOf(page)).size > before;
  }

  async read(candidate: Candidate, follow: (links: Link[]) => void): Promise<Page | Miss> {
    const given = await this.bodyOf(candidate);
    if (given && (candidate.isPolicy || wordsOf(given).length >= WHOLE_BODY_LENGTH)) return given;
    const fetched = await this.fetch(new URL(candidate.url), follow);
    // Half a page must not replace a whole one that is only failing for now.
    return fetched instanceof Miss && fetched.kind !== "failed" && given ? given : fetched;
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
    return stray !== null && stray.url !== page.url && isAlike(stray, page);
  }
}

/** A "not found" page may repeat the address that was asked for, or hold a time or a request's number. */
function isAlike(one: Page, other: Page): boolean {
  const [ours, theirs] = [vocabularyOf(one), vocabularyOf(other)];
  const share = [...ours].filter((word) => theirs.has(word)).length / Math.max(ours.size, theirs.size);
  return wordsOf(one) === wordsOf(other) || (one.title === other.title && share >= ALIKE_SHARE);
}

function vocabularyOf(page: Page): Set<string> {
  const ownAddress = plainWords(page.url ?? "").split(" ");
  const words = plainWords(wordsOf(page)).split(" ");
  return new Set(words.filter((word) => !ownAddress.includes(word)));
}
