// Which addresses belong to a store's site.

import { createHash } from "node:crypto";

/** A site is one host and port, with or without www, over either scheme. */
export function isOnSite(url: URL, site: URL): boolean {
  return /^https?:$/.test(url.protocol) && url.host.replace(/^www\./, "") === site.host.replace(/^www\./, "");
}

/** A link as a page or a sitemap writes it, less its fragment. Null when it is no address. */
export function resolveLink(link: string, base: URL | string): URL | null {
  const url = URL.parse(link, String(base));
  if (url) url.hash = "";
  return url;
}

/** True for a store's front page, as against one page or file of it. */
export function isHomeAddress(text: string): boolean {
  const url = URL.parse(text);
  return /^https?:\/\//i.test(text) && url?.pathname === "/" && url.search === "";
}

/** Two ways of writing one page's address have the same key. */
export function toPageKey({ pathname, search }: URL): string {
  return pathname.replace(/\/+$/, "").toLowerCase() + search;
}

/** Sitemaps often keep http:// or the other of www and no www, and each such address would cost a redirect. */
export function moveToOrigin({ pathname, search }: URL, { origin }: URL): URL {
  return new URL(origin + pathname + search);
}

export function isOnThisMachine({ hostname }: URL): boolean {
  return /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
}

export function withoutQuery(address: string): string {
  return address.replace(/^(https?:\/\/[^?#]*).*$/is, "$1");
}

/** The id that an address's records are stored under. Its query may hold a token, so only a digest of that is kept. */
export function toSourceId({ origin, pathname, search }: URL): string {
  return origin + pathname + (search && `?${createHash("sha256").update(search).digest("hex").slice(0, 16)}`);
}
