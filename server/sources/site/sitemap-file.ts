// One sitemap or index of sitemaps (sitemaps.org), as XML or plain text, gzipped or not.

import { gunzipSync } from "node:zlib";
import { SaxesParser } from "saxes";
import { decodeText } from "../../decode.ts";
import { MEGABYTE } from "../limits.ts";
import type { Reply } from "../request.ts";
import { isHtml } from "./html.ts";
import { Miss } from "./miss.ts";
import type { Reader } from "./visit.ts";
import { wallIn } from "./walls.ts";

/** The protocol's own limit. */
const MAX_UNPACKED_BYTES = 50 * MEGABYTE;

export interface Listed {
  url: string;
  lastmod: string | null;
  /** The sitemap's own name says that it lists products. */
  isProduct?: boolean;
}

interface SitemapFile {
  pages: Listed[];
  sitemaps: Listed[];
  isBroken: boolean;
}

export function undated(url: string): Listed {
  return { url, lastmod: null };
}

export const sitemapReader: Reader<SitemapFile> = {
  name: "sitemap",
  read(reply) {
    const text = decodeText(unpacked(reply)).trim();
    if (/<(?:\w+:)?(?:urlset|sitemapindex)[\s/>]/.test(text)) return readXml(text);
    if (isHtml(reply) || !/^https?:\/\//.test(text)) throw wallIn(reply) ?? new Miss("absent", "it is not a sitemap");
    return { pages: text.split(/\s+/).map(undated), sitemaps: [], isBroken: false };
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
  let entry: Listed = undated("");
  const append = (more: string): void => {
    text += more;
  };
  parser.on("text", append);
  parser.on("cdata", append);
  parser.on("opentag", () => {
    text = "";
    if (++depth === 2) entry = undated("");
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
