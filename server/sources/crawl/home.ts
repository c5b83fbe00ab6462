// What a store's home page says of the store.

import { z } from "zod";
import { attribute, collapse, findAttribute } from "../formats/pages/dom.ts";
import type { Reply } from "../request.ts";
import { compileWordList, plainWords } from "../words.ts";
import { isOnSite, resolveLink } from "./addresses.ts";
import { type Html, type Link, parseReplyHtml, type StyleSheet, TITLE_SEPARATOR } from "./html.ts";
import type { Reader } from "./site.ts";
import { findSiteWall } from "./walls.ts";

const NO_NAME = compileWordList(
  "home(?: ?page)?, welcome, accueil, startseite, inicio, official (?:site|store), online (?:shop|store)",
);

export interface Home {
  /** Where the redirects ended. */
  url: string;
  links: Link[];
  styleSheets?: StyleSheet[];
  looksLikeShopify?: boolean;
  /** Where WordPress says that its API is. */
  restRoot?: string;
  language?: string;
  /** The name that it declares, and one guessed from its title. */
  name?: string;
  titleName?: string;
  currency?: string;
  email?: string;
}

export const homeReader: Reader<Home> = {
  name: "home",
  read(reply) {
    const html = parseReplyHtml(reply);
    const wall = findSiteWall(html);
    if (wall) throw wall;
    return {
      url: reply.url.href,
      links: html.links,
      styleSheets: html.styleSheets,
      looksLikeShopify: /cdn\.shopify\.com|\/cdn\/shop\/|Shopify\.shop\b/.test(html.source),
      restRoot: findRestRoot(reply, html),
      language: attribute(html.root, "lang")?.toLowerCase(),
      name: readMeta(html, "og:site_name") ?? readMeta(html, "application-name"),
      titleName: findNameInTitle(html),
      currency: /Shopify\.currency\s*=\s*\{"active":"([A-Z]{3})"/.exec(html.source)?.[1],
      email: findOwnEmail(html),
    };
  },
};

function readMeta({ root }: Html, name: string): string | undefined {
  return collapse(findAttribute(root, `meta:is([property='${name}'], [name='${name}'])`, "content")) || undefined;
}

function findRestRoot({ headers, url }: Reply, { root }: Html): string | undefined {
  const inHeader = /<([^<>]+)>;\s*rel="https:\/\/api\.w\.org\/"/.exec(headers.get("link") ?? "")?.[1];
  const written = inHeader ?? findAttribute(root, "link[rel='https://api.w.org/']", "href");
  const address = written && resolveLink(written, url);
  return address && isOnSite(address, url) ? address.href : undefined;
}

/** The part that the host repeats is the name. */
function findNameInTitle({ title, url: { hostname } }: Html): string | undefined {
  const parts = title.split(TITLE_SEPARATOR).map((part) => part.replace(/^welcome to /i, ""));
  const names = parts.filter((part) => plainWords(part).replace(NO_NAME, "") !== "");
  const isInHost = (name: string): boolean => hostname.replace(/\W/g, "").includes(plainWords(name).replace(/ /g, ""));
  return names.find(isInHost) ?? names[0];
}

/** One at the store's own domain, if there is one: another may be the web designer's. */
function findOwnEmail(html: Html): string | undefined {
  const emails = [...new Set(html.emails)].filter((email) => z.email().safeParse(email).success);
  const own = emails.find((email) => `.${html.url.hostname}`.endsWith(`.${email.split("@")[1]?.toLowerCase()}`));
  return own ?? (emails.length === 1 ? emails[0] : undefined);
}

const languageNames = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

/** A site in several languages has a copy of each page under /fr/, /de-at/ and so on. Only the home page's is read. */
export function inHomeLanguage<Item extends { url: string }>(items: Item[], home: Home): Item[] {
  const prefixes = [...items, ...home.links].map(({ url }) => readLanguagePrefix(url));
  const chosen = readLanguagePrefix(home.url) ?? choosePrefix(prefixes, home.language || "en");
  return items.filter((_, index) => prefixes[index] === undefined || prefixes[index] === chosen);
}

function choosePrefix(prefixes: (string | undefined)[], language: string): string | undefined {
  const own = [language, language.slice(0, 2)].find((one) => prefixes.includes(one));
  const hasUnprefixed = prefixes.filter((prefix) => prefix === undefined).length > 1;
  if (own || hasUnprefixed) return own;
  return prefixes.find((prefix) => prefix?.startsWith(language.slice(0, 2))) ?? prefixes.find(Boolean);
}

function readLanguagePrefix(url: string): string | undefined {
  const [, prefix, language] = /^\/(([a-z]{2})(?:[-_][a-z]{2,4})?)(?:\/|$)/i.exec(new URL(url).pathname) ?? [];
  return language && languageNames.of(language) ? prefix?.toLowerCase().replace("_", "-") : undefined;
}
