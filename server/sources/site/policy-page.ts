// Reads one policy page, from its HTML or from the bare body that a platform's API gives.

import { textOf } from "../../../tools/policy/records.ts";
import { InputError } from "../../errors.ts";
import type { Page } from "../entries.ts";
import { productOnPage } from "../json-ld/page.ts";
import { titleIn } from "../pages/dom.ts";
import { readPage } from "../pages/read.ts";
import { htmlIn, isHtml, type Link, siteLinksIn } from "./html.ts";
import { Miss } from "./miss.ts";
import { topicOf } from "./topics.ts";
import type { Reader } from "./visit.ts";
import { saysMissing, wallOn } from "./walls.ts";

export const SOFT_404 = 'it is a "not found" page, though the server answered 200';

interface PolicyPage {
  /** Null when it has no text but its links, as the front page of a help section may. */
  page: Page | null;
  /** To other policy pages. */
  links: Link[];
}

export const policyPageReader: Reader<PolicyPage> = {
  name: "policy",
  read(reply) {
    if (!isHtml(reply)) throw new Miss("absent", "it is not a web page");
    const html = htmlIn(reply);
    const wall = wallOn(html);
    if (wall) throw wall;
    if (saysMissing(html)) throw new Miss("absent", SOFT_404);
    const isForSale = productOnPage(html.source, reply.url.href)?.variants.some(({ priceE4 }) => priceE4 !== null);
    if (isForSale) throw new Miss("absent", "it is a product's page", { isOrdinary: true });
    const links = siteLinksIn(html).filter(({ url, text }) => topicOf(new URL(url), text));
    return { page: pageOf(html.source, titleIn(html.root) || reply.url.pathname, reply.url.href), links };
  },
};

/** Null when it has no text. */
export function pageOf(html: string, title: string, url: string): Page | null {
  try {
    return { ...readPage("it", "html", html, title), url };
  } catch (error) {
    if (error instanceof InputError && error.code === "no_text") return null;
    throw error;
  }
}

export function wordsOf({ passages }: Page): string {
  return passages.map(({ blocks }) => textOf(blocks)).join("\n");
}
