// A fetched page, and the few things that the crawl asks of it beside its text.

import { decodeHtml, decodeText } from "../../decode.ts";
import {
  attribute,
  collapse,
  type Element,
  findAll,
  findAttribute,
  isElement,
  parseHtml,
  rawText,
  readTitle,
} from "../formats/pages/dom.ts";
import { readStyleRules, type StyleRule } from "../formats/pages/style.ts";
import { findMainContent } from "../formats/pages/visibility.ts";
import { MAX_PAGE_BYTES } from "../limits.ts";
import type { Reply } from "../request.ts";
import { isOnSite, resolveLink } from "./addresses.ts";

const MAX_LINKS = 5000;
const MAX_STYLE_SHEETS = 20;
/** A title is often "Slogan | Name" or "Page – Name". */
export const TITLE_SEPARATOR = / [|–—·•:-]+ |: /;

export interface Html {
  url: URL;
  source: string;
  root: Element;
  content: Element;
  title: string;
  /** Links and style sheets are only those on the page's own site, since a crawl goes nowhere else. */
  links: Link[];
  styleSheets: StyleSheet[];
  /** What its mailto: links name. */
  emails: string[];
}

export interface Link {
  url: string;
  text: string;
}

export interface StyleSheet {
  url: string;
  media: string;
}

export function isHtml({ type, bytes }: Reply): boolean {
  return /html/.test(type) || /^\s*<(?:!doctype html|html|head|body)/i.test(bytes.toString("utf8", 0, 200).trim());
}

export function parseReplyHtml({ url, bytes, charset }: Reply): Html {
  const source = decodeHtml(bytes, charset);
  const root = parseHtml("it", source);
  const base = resolveLink(findAttribute(root, "base", "href"), url) ?? url;
  const [links, emails]: [Link[], string[]] = [[], []];
  for (const anchor of findAll(root, "a").slice(0, MAX_LINKS)) {
    const href = attribute(anchor, "href");
    const target = href ? resolveLink(href, base) : null;
    const text = visibleText(anchor) || (attribute(anchor, "aria-label") ?? "");
    if (target?.protocol === "mailto:") emails.push(target.pathname);
    else if (target && isOnSite(target, url)) links.push({ url: target.href, text });
  }
  const styleSheets = findStyleSheets(root, url).slice(0, MAX_STYLE_SHEETS);
  return { url, source, root, content: findMainContent(root), title: readTitle(root), links, styleSheets, emails };
}

function findStyleSheets(root: Element, url: URL): StyleSheet[] {
  return findAll(root, "link[rel=stylesheet][href]").flatMap((link) => {
    const target = resolveLink(attribute(link, "href") ?? "", url);
    return target && isOnSite(target, url) ? { url: target.href, media: attribute(link, "media") ?? "" } : [];
  });
}

export function readStyleSheet({ status, bytes }: Reply, { media }: StyleSheet): StyleRule[] {
  return status === 200 && bytes.length <= MAX_PAGE_BYTES ? readStyleRules(decodeText(bytes), media) : [];
}

const isCode = ({ tagName }: Element): boolean => /^(?:script|style|svg|noscript)$/.test(tagName);

/** With a space between any two elements, since a menu's styles often part what its markup runs together. */
export function visibleText(element: Element, skip = isCode): string {
  const texts = element.childNodes.map((child) => {
    if (!isElement(child)) return collapse(rawText(child));
    return skip(child) ? "" : visibleText(child, skip);
  });
  return texts.filter(Boolean).join(" ");
}
