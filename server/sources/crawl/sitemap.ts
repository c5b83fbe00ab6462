// The addresses that a site's sitemaps list (sitemaps.org), through any depth of indexes, as XML or plain text, gzipped
// or not.

import { gunzipSync } from "node:zlib";
import { decodeText } from "../../decode.ts";
import { createXmlParser } from "../formats/xml.ts";
import { MEGABYTE } from "../limits.ts";
import type { Reply } from "../request.ts";
import { isOnSite, moveToOrigin, resolveLink } from "./addresses.ts";
import { inHomeLanguage } from "./home.ts";
import { isHtml } from "./html.ts";
import type { Reader, Site } from "./site.ts";
import { findWallInReply, PageError } from "./walls.ts";

const RARER_PATHS = ["sitemap_index.xml", "wp-sitemap.xml", "/sitemap.xml"];
const MAX_SITEMAPS = 100;
const MAX_ADDRESSES = 100_000;
const TOO_MANY = "The site has more than the limit of 100 sitemaps or 100,000 addresses.";
const OF_NO_USE =
  /blog|news|image|video|author|users|categor|collection|taxonom|[-_/](?:cat|tags?|brands?)\b|posts-post\b|\bpost-sitemap/i;

export interface Sitemap {
  pages: SitemapEntry[];
  /** What could not be read. While there is one, the list is not whole. */
  faults: string[];
  offSite: number;
}

export async function readSitemaps(site: Site): Promise<Sitemap> {
  const home = new URL(site.home.url);
  const [seen, faults] = [new Set<string>(), new Set<string>()];
  const pages: SitemapEntry[] = [];
  let offSite = 0;

  function keepOnSite(entries: SitemapEntry[]): SitemapEntry[] {
    return entries.flatMap((entry) => {
      const url = resolveLink(entry.url, home);
      if (url && isOnSite(url, home)) return { ...entry, url: moveToOrigin(url, home).href };
      offSite++;
      return [];
    });
  }

  /** How sure it is that the sitemap exists decides whether its absence is a fault. */
  async function walk(address: string, standing: "listed" | "likely" | "guess"): Promise<unknown> {
    if (seen.has(address)) return;
    if (seen.size >= MAX_SITEMAPS || pages.length >= MAX_ADDRESSES) return faults.add(TOO_MANY);
    seen.add(address);
    const file = await site.read(new URL(address), sitemapReader);
    if (file instanceof PageError) {
      const isFault = file.isTemporary ? standing !== "guess" : standing === "listed" && file.kind === "absent";
      return isFault && faults.add(file.about(address));
    }
    if (file.isBroken) faults.add(`${address} is cut short, or is not valid XML.`);
    const isProduct = listsProducts(address);
    const room = MAX_ADDRESSES - pages.length;
    if (file.pages.length > room) faults.add(TOO_MANY);
    for (const page of keepOnSite(file.pages.slice(0, room))) pages.push({ ...page, isProduct });
    for (const { url } of inHomeLanguage(keepOnSite(file.sitemaps), site.home)) {
      if (listsProducts(url) || !OF_NO_USE.test(pathAndQuery(url))) await walk(url, "listed");
    }
  }

  const { sitemaps } = await site.crawler.getRobots(home);
  for (const { url } of inHomeLanguage(keepOnSite(sitemaps.map(undated)), site.home)) await walk(url, "likely");
  if (pages.length === 0) await walk(site.at("sitemap.xml").href, "likely");
  for (const path of RARER_PATHS) if (pages.length === 0) await walk(site.at(path).href, "guess");

  const key = `sitemap of ${site.at("")}`;
  if (pages.length > 0) site.cache.set(key, true);
  else if (faults.size === 0 && site.cache.get(key)) faults.add("The site's sitemap is gone or empty.");
  return { pages: inHomeLanguage(pages, site.home), faults: [...faults], offSite };
}

function listsProducts(address: string): boolean {
  return (
    /produ[ck]t|produit/i.test(pathAndQuery(address)) && !/categor|[-_](?:cat|tag|brand)/i.test(pathAndQuery(address))
  );
}

function pathAndQuery(address: string): string {
  const { pathname, search } = new URL(address);
  return pathname + search;
}

/** The protocol's own limit. */
const MAX_UNPACKED_BYTES = 50 * MEGABYTE;

export interface SitemapEntry {
  url: string;
  lastmod: string | null;
  /** The sitemap's own name says that it lists products. */
  isProduct?: boolean;
}

interface SitemapFile {
  pages: SitemapEntry[];
  sitemaps: SitemapEntry[];
  isBroken: boolean;
}

export function undated(url: string): SitemapEntry {
  return { url, lastmod: null };
}

const sitemapReader: Reader<SitemapFile> = {
  name: "sitemap",
  read(reply) {
    const text = decodeText(unpack(reply)).trim();
    if (/<(?:\w+:)?(?:urlset|sitemapindex)[\s/>]/.test(text)) return readXml(text);
    const isPlainList = !isHtml(reply) && /^https?:\/\//.test(text);
    if (isPlainList) return { pages: text.split(/\s+/).map(undated), sitemaps: [], isBroken: false };
    throw findWallInReply(reply) ?? new PageError("absent", "it is not a sitemap");
  },
};

function unpack({ bytes }: Reply): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES });
  } catch (cause) {
    const isLarge = cause instanceof RangeError;
    throw new PageError("failed", isLarge ? "it unpacks to over the limit of 50 MB" : "its gzip is broken", { cause });
  }
}

function readXml(xml: string): SitemapFile {
  const file: SitemapFile = { pages: [], sitemaps: [], isBroken: false };
  let entry = undated("");
  const parser = createXmlParser({
    close(tag, text, depth) {
      // A picture's own <loc> lies one level deeper.
      if (depth === 3 && tag === "loc") entry.url = text.trim();
      if (depth === 3 && tag === "lastmod") entry.lastmod = text.trim();
      if (depth !== 2) return;
      if (entry.url) (tag === "sitemap" ? file.sitemaps : file.pages).push(entry);
      entry = undated("");
    },
  });
  try {
    // Home-made sitemaps seldom escape the & of a query.
    parser.write(xml.includes("<![CDATA[") ? xml : xml.replace(/&(?!#?\w+;)/g, "&amp;")).close();
  } catch {
    file.isBroken = true;
  }
  return file;
}
