// What a store's home page says of the store.

import { z } from "zod";
import { attribute, elementsIn } from "../pages/dom.ts";
import type { Reply } from "../request.ts";
import { addressIn, isOnSite } from "./addresses.ts";
import { type Html, htmlIn, type Link, linksIn, metaOf, titleParts } from "./html.ts";
import type { Reader } from "./visit.ts";
import { bareWallOn } from "./walls.ts";
import { anyOf, plainWords } from "./words.ts";

const WORDPRESS_API = "https://api.w.org/";
const NO_NAME = anyOf(
  "home(?: ?page)?, welcome, accueil, startseite, inicio, official (?:site|store), online (?:shop|store)",
);

export interface Home {
  /** Where the redirects ended. */
  url: string;
  /** What the site's usual paths, such as wp-json/, are counted from. */
  base: string;
  links: Link[];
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

export const homeReader: Reader<Omit<Home, "base">> = {
  name: "home",
  read(reply) {
    const html = htmlIn(reply);
    const wall = bareWallOn(html);
    if (wall) throw wall;
    const links = linksIn(html);
    return {
      url: reply.url.href,
      links: links.filter(({ url }) => isOnSite(new URL(url), reply.url)),
      looksLikeShopify: /cdn\.shopify\.com|\/cdn\/shop\/|Shopify\.shop\b/.test(html.source),
      restRoot: restRootIn(reply, html),
      language: attribute(html.root, "lang")?.toLowerCase(),
      name: metaOf(html, "og:site_name") ?? metaOf(html, "application-name"),
      titleName: nameInTitle(html),
      currency: /Shopify\.currency\s*=\s*\{"active":"([A-Z]{3})"/.exec(html.source)?.[1],
      email: emailIn(links, reply.url),
    };
  },
};

function restRootIn({ headers, url }: Reply, { root }: Html): string | undefined {
  const inHeader = /<([^<>]+)>;\s*rel="https:\/\/api\.w\.org\/"/.exec(headers.get("link") ?? "")?.[1];
  const tag = elementsIn(root, "link").find((link) => attribute(link, "rel") === WORDPRESS_API);
  const written = inHeader ?? (tag && attribute(tag, "href"));
  const address = written && addressIn(written, url);
  return address && isOnSite(address, url) ? address.href : undefined;
}

/** The part that the host repeats is the name. */
function nameInTitle(html: Html): string | undefined {
  const { hostname } = html.url;
  const parts = titleParts(html).map((part) => part.replace(/^welcome to /i, ""));
  const names = parts.filter((part) => plainWords(part).replace(NO_NAME, "") !== "");
  const isInHost = (name: string): boolean => hostname.replace(/\W/g, "").includes(plainWords(name).replace(/ /g, ""));
  return names.find(isInHost) ?? names[0];
}

/** One at the store's own domain, if there is one: another may be the web designer's. */
function emailIn(links: Link[], { hostname }: URL): string | undefined {
  const written = links.filter(({ url }) => url.startsWith("mailto:")).map(({ url }) => new URL(url).pathname);
  const emails = [...new Set(written)].filter((email) => z.email().safeParse(email).success);
  const own = emails.find((email) => `.${hostname}`.endsWith(`.${email.split("@")[1]?.toLowerCase()}`));
  return own ?? (emails.length === 1 ? emails[0] : undefined);
}
