// The addresses that a site's sitemaps list, through any depth of indexes.

import { gunzipSync } from "node:zlib";
import { decodeText } from "../../decode.ts";
import { createXmlParser } from "../formats/xml.ts";
import { MEGABYTE } from "../limits.ts";
import type { Reply } from "../request.ts";
import { isOnSite, onOriginOf, resolveLink } from "./addresses.ts";
import { type Home, inHomeLanguage } from "./home.ts";
import { isHtml } from "./html.ts";
import type { Reader, Visit } from "./visit.ts";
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

export async function readSitemaps(visit: Visit, home: Home): Promise<Sitemap> {
  const walk = new SitemapWalk(visit, home);
  const { sitemaps } = await visit.crawler.robotsOf(new URL(home.url));
  for (const { url } of inHomeLanguage(walk.onSite(sitemaps.map(undated)), home)) await walk.take(url, "likely");
  if (walk.pages.length === 0) await walk.take(new URL("sitemap.xml", home.base).href, "likely");
  for (const path of RARER_PATHS) if (walk.pages.length === 0) await walk.take(new URL(path, home.base).href, "guess");

  const key = `sitemap of ${home.base}`;
  if (walk.pages.length > 0) visit.memory.keep(key, true);
  else if (walk.faults.size === 0 && visit.memory.recall(key)) walk.faults.add("The site's sitemap is gone or empty.");
  return { pages: inHomeLanguage(walk.pages, home), faults: [...walk.faults], offSite: walk.offSite };
}

class SitemapWalk {
  readonly pages: SitemapEntry[] = [];
  readonly faults = new Set<string>();
  offSite = 0;
  private readonly seen = new Set<string>();
  private readonly visit: Visit;
  private readonly home: Home;

  constructor(visit: Visit, home: Home) {
    this.visit = visit;
    this.home = home;
  }

  /** How sure it is that the sitemap exists decides whether its absence is a fault. */
  async take(address: string, standing: "listed" | "likely" | "guess"): Promise<void> {
    if (this.seen.has(address)) return;
    if (this.seen.size >= MAX_SITEMAPS || this.pages.length >= MAX_ADDRESSES) return void this.faults.add(TOO_MANY);
    this.seen.add(address);
    const file = await this.visit.read(new URL(address), sitemapReader);
    if (file instanceof PageError) {
      const isFault = file.isPassing ? standing !== "guess" : standing === "listed" && file.kind === "absent";
      if (isFault) this.faults.add(file.about(address));
      return;
    }
    if (file.isBroken) this.faults.add(`${address} is cut short, or is not valid XML.`);
    const isProduct = listsProducts(address);
    const room = MAX_ADDRESSES - this.pages.length;
    if (file.pages.length > room) this.faults.add(TOO_MANY);
    for (const page of this.onSite(file.pages.slice(0, room))) this.pages.push({ ...page, isProduct });
    for (const { url } of inHomeLanguage(this.onSite(file.sitemaps), this.home)) {
      if (listsProducts(url) || !OF_NO_USE.test(nameOf(url))) await this.take(url, "listed");
    }
  }

  onSite(listed: SitemapEntry[]): SitemapEntry[] {
    const site = new URL(this.home.url);
    return listed.flatMap((one) => {
      const url = resolveLink(one.url, site);
      if (url && isOnSite(url, site)) return { ...one, url: onOriginOf(url, site).href };
      this.offSite++;
      return [];
    });
  }
}

function listsProducts(address: string): boolean {
  return /produ[ck]t|produit/i.test(nameOf(address)) && !/categor|[-_](?:cat|tag|brand)/i.test(nameOf(address));
}

function nameOf(address: string): string {
  const { pathname, search } = new URL(address);
  return pathname + search;
}

// One sitemap or index of sitemaps (sitemaps.org), as XML or plain text, gzipped or not.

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
    const text = decodeText(unpacked(reply)).trim();
    if (/<(?:\w+:)?(?:urlset|sitemapindex)[\s/>]/.test(text)) return readXml(text);
    if (isHtml(reply) || !/^https?:\/\//.test(text))
      throw findWallInReply(reply) ?? new PageError("absent", "it is not a sitemap");
    return { pages: text.split(/\s+/).map(undated), sitemaps: [], isBroken: false };
  },
};

function unpacked({ bytes }: Reply): Buffer {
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
