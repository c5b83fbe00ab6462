// The addresses that a site's sitemaps list, through any depth of indexes.

import { addressIn, isOnSite, onOriginOf } from "./addresses.ts";
import type { Home } from "./home.ts";
import { inHomeLanguage } from "./languages.ts";
import { Miss } from "./miss.ts";
import { type Listed, sitemapReader, undated } from "./sitemap-file.ts";
import type { Visit } from "./visit.ts";

const RARER_PATHS = ["sitemap_index.xml", "wp-sitemap.xml", "/sitemap.xml"];
const MAX_SITEMAPS = 100;
const MAX_ADDRESSES = 100_000;
const TOO_MANY = "The site has more than the limit of 100 sitemaps or 100,000 addresses.";
const OF_NO_USE =
  /blog|news|image|video|author|users|categor|collection|taxonom|[-_/](?:cat|tags?|brands?)\b|posts-post\b|\bpost-sitemap/i;

export interface Sitemap {
  pages: Listed[];
  /** What could not be read. While there is one, the list is not whole. */
  faults: string[];
  offSite: number;
}

export async function readSitemaps(visit: Visit, home: Home): Promise<Sitemap> {
  const walk = new Walk(visit, home);
  const { sitemaps } = await visit.crawler.robotsOf(new URL(home.url));
  for (const { url } of inHomeLanguage(walk.onSite(sitemaps.map(undated)), home)) await walk.take(url, "likely");
  if (walk.pages.length === 0) await walk.take(new URL("sitemap.xml", home.base).href, "likely");
  for (const path of RARER_PATHS) if (walk.pages.length === 0) await walk.take(new URL(path, home.base).href, "guess");

  const key = `sitemap of ${home.base}`;
  if (walk.pages.length > 0) visit.memory.keep(key, true);
  else if (walk.faults.size === 0 && visit.memory.recall(key)) walk.faults.add("The site's sitemap is gone or empty.");
  return { pages: inHomeLanguage(walk.pages, home), faults: [...walk.faults], offSite: walk.offSite };
}

class Walk {
  readonly pages: Listed[] = [];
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
    if (file instanceof Miss) {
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

  onSite(listed: Listed[]): Listed[] {
    const site = new URL(this.home.url);
    return listed.flatMap((one) => {
      const url = addressIn(one.url, site);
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
