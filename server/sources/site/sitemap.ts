// The addresses that a site's sitemaps list (sitemaps.org): indexes, gzip and plain text included.

import { gunzipSync } from "node:zlib";
import { SaxesParser } from "saxes";
import { decodeText } from "../../decode.ts";
import { counted } from "../../wording.ts";
import { addressIn, isOnSite, onOriginOf } from "./addresses.ts";
import type { Reply } from "./connection.ts";
import type { Home } from "./home.ts";
import { isHtml } from "./html.ts";
import { inHomeLanguage } from "./languages.ts";
import { Miss } from "./miss.ts";
import type { Reader, Visit } from "./visit.ts";
import { wallIn } from "./walls.ts";

const USUAL_PATHS = ["sitemap.xml", "sitemap_index.xml", "wp-sitemap.xml"];
const MAX_SITEMAPS = 100;
const MAX_ADDRESSES = 100_000;
/** The protocol's own limit. */
const MAX_UNPACKED_BYTES = 50 * 2 ** 20;
const OF_NO_USE =
  /blog|news|image|video|author|users|categor|collection|taxonom|[-_/]tags?\b|posts-post\b|\bpost-sitemap/i;

export interface Listed {
  url: string;
  lastmod: string | null;
  /** The sitemap's own name says that it lists products. */
  isProduct?: boolean;
}

export interface Sitemap {
  pages: Listed[];
  /** What could not be read. While there is one, the list is not whole. */
  faults: string[];
  offSite: number;
}

interface SitemapFile {
  pages: Listed[];
  sitemaps: Listed[];
  isBroken: boolean;
}

export async function readSitemaps(visit: Visit, home: Home): Promise<Sitemap> {
  const site = new URL(home.url);
  const found: Sitemap = { pages: [], faults: [], offSite: 0 };
  const onSite = (listed: Listed[]): Listed[] =>
    listed.flatMap((one) => {
      const url = addressIn(one.url, site);
      if (url && isOnSite(url, site)) return { ...one, url: onOriginOf(url, site).href };
      found.offSite++;
      return [];
    });
  const seen = new Set<string>();

  async function take(address: string, isPromised: boolean): Promise<void> {
    if (seen.has(address)) return;
    seen.add(address);
    if (seen.size > MAX_SITEMAPS || found.pages.length >= MAX_ADDRESSES) {
      const limits = `${counted(MAX_SITEMAPS, "sitemap")} or ${MAX_ADDRESSES.toLocaleString("en")} addresses`;
      found.faults.push(`The site has more than the limit of ${limits}.`);
      return;
    }
    const file = await visit.read(new URL(address), sitemapReader);
    if (file instanceof Miss) {
      if (file.isPassing || (isPromised && file.kind === "absent")) found.faults.push(file.about(address));
      return;
    }
    if (file.isBroken) found.faults.push(`${address} is cut short, or is not valid XML.`);
    const isProduct = /produ[ck]t|produit/i.test(address.slice(site.origin.length));
    for (const page of onSite(file.pages)) found.pages.push({ ...page, isProduct });
    const children = inHomeLanguage(onSite(file.sitemaps), home).filter(({ url }) => isOfUse(new URL(url)));
    for (const { url } of children) await take(url, true);
  }

  const { sitemaps } = await visit.crawler.robotsOf(site);
  for (const { url } of inHomeLanguage(onSite(sitemaps.map((url) => ({ url, lastmod: null }))), home))
    await take(url, false);
  for (const path of USUAL_PATHS) if (found.pages.length === 0) await take(new URL(path, home.base).href, false);
  return { ...found, pages: inHomeLanguage(found.pages, home), faults: [...new Set(found.faults)] };
}

function isOfUse({ pathname, search }: URL): boolean {
  return !OF_NO_USE.test(pathname + search) && !/product[-_](?:cat|tag|brand)/i.test(pathname);
}

const sitemapReader: Reader<SitemapFile> = {
  name: "sitemap",
  read(reply) {
    const text = decodeText(unpacked(reply)).trim();
    if (/<(?:\w+:)?(?:urlset|sitemapindex)[\s>]/.test(text)) return readXml(text);
    if (isHtml(reply) || !/^https?:\/\//.test(text)) throw wallIn(reply) ?? new Miss("absent", "it is not a sitemap");
    return { pages: text.split(/\s+/).map((url) => ({ url, lastmod: null })), sitemaps: [], isBroken: false };
  },
};

function unpacked({ bytes }: Reply): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES });
  } catch (cause) {
    const isLarge = cause instanceof RangeError;
    throw new Miss("failed", isLarge ? "it unpacks to over the limit of 50 MB" : "its gzip is broken", { cause });
  }
}

function readXml(xml: string): SitemapFile {
  const file: SitemapFile = { pages: [], sitemaps: [], isBroken: false };
  const parser = new SaxesParser();
  let depth = 0;
  let text = "";
  let entry: Listed = { url: "", lastmod: null };
  const append = (more: string): void => {
    text += more;
  };
  parser.on("text", append);
  parser.on("cdata", append);
  parser.on("opentag", () => {
    text = "";
    if (++depth === 2) entry = { url: "", lastmod: null };
  });
  parser.on("closetag", ({ name }) => {
    const tag = name.replace(/^.*:/, "");
    // A picture's own <loc> lies one level deeper.
    if (depth === 3 && tag === "loc") entry.url = text.trim();
    if (depth === 3 && tag === "lastmod") entry.lastmod = text.trim();
    if (depth-- === 2 && entry.url) (tag === "sitemap" ? file.sitemaps : file.pages).push(entry);
  });
  try {
    // Home-made sitemaps seldom escape the & of a query.
    parser.write(xml.includes("<![CDATA[") ? xml : xml.replace(/&(?!#?\w+;)/g, "&amp;")).close();
  } catch {
    file.isBroken = true;
  }
  return file;
}
