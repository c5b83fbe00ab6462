// The few things that the crawl asks of a page, beside its text.

import { decodeHtml, decodeText } from "../../decode.ts";
import {
  attribute,
  collapse,
  type Element,
  type ElementTest,
  findAll,
  findAttribute,
  isElement,
  type Node,
  parseHtml,
  rawText,
  readTitle,
} from "../formats/pages/dom.ts";
import { readStyleRules, type StyleRule } from "../formats/pages/style.ts";
import { MAX_PAGE_BYTES } from "../limits.ts";
import type { Reply } from "../request.ts";
import { isOnSite, resolveLink } from "./addresses.ts";

const MAX_LINKS = 5000;
const MAX_STYLE_SHEETS = 20;

export interface Html {
  url: URL;
  source: string;
  root: Element;
}

export interface Link {
  url: string;
  text: string;
}

export function isHtml({ type, bytes }: Reply): boolean {
  return /html/.test(type) || /^\s*<(?:!doctype html|html|head|body)/i.test(bytes.toString("utf8", 0, 200).trim());
}

export function parseReplyHtml({ url, bytes, charset }: Reply): Html {
  const source = decodeHtml(bytes, charset);
  return { url, source, root: parseHtml("it", source) };
}

const isCode: ElementTest = ({ tagName }) => /^(?:script|style|svg|noscript)$/.test(tagName);

/** With a space between any two elements, since a menu's styles often part what its markup runs together. */
export function visibleText(node: Node | undefined, skip = isCode): string {
  if (!node || !isElement(node)) return node ? collapse(rawText(node)) : "";
  const texts = node.childNodes.map((child) => (isElement(child) && skip(child) ? "" : visibleText(child, skip)));
  return texts.filter(Boolean).join(" ");
}

/** A title is often "Slogan | Name" or "Page – Name". */
export function titleParts({ root }: Html): string[] {
  return readTitle(root).split(/ [|–—·•:-]+ |: /);
}

/** Every link, wherever it leads. */
export function findLinks({ url, root }: Html): Link[] {
  const base = resolveLink(findAttribute(root, "base", "href"), url) ?? url;
  return findAll(root, "a")
    .slice(0, MAX_LINKS)
    .flatMap((anchor) => {
      const href = attribute(anchor, "href");
      const target = href && resolveLink(href, base);
      return target ? { url: target.href, text: visibleText(anchor) || (attribute(anchor, "aria-label") ?? "") } : [];
    });
}

export function findSiteLinks(html: Html): Link[] {
  return findLinks(html).filter(({ url }) => isOnSite(new URL(url), html.url));
}

export interface StyleSheet {
  url: string;
  media: string;
}

/** Those on the page's own site, since a crawl goes nowhere else. */
export function findStyleSheets({ url, root }: Html): StyleSheet[] {
  const sheets = findAll(root, "link[rel=stylesheet][href]").flatMap((link) => {
    const target = resolveLink(attribute(link, "href") ?? "", url);
    return target && isOnSite(target, url) ? { url: target.href, media: attribute(link, "media") ?? "" } : [];
  });
  return sheets.slice(0, MAX_STYLE_SHEETS);
}

export function readStyleSheet({ status, bytes }: Reply, { media }: StyleSheet): StyleRule[] {
  return status === 200 && bytes.length <= MAX_PAGE_BYTES ? readStyleRules(decodeText(bytes), media) : [];
}
