// A site as each of its readers is handed it.

import { type Entry, type Kind, warning } from "../entries.ts";
import { NoReply } from "../request.ts";
import { type Home, homeReader } from "./home.ts";
import { readSitemaps, type Sitemap } from "./sitemap.ts";
import type { Visit } from "./visit.ts";
import { PageError } from "./walls.ts";

export type SitePlatform = "shopify" | "woocommerce" | "other";

/** What the site says of itself, filled in as it is read. */
export interface Findings {
  /** The home page, after any redirect. */
  url: string;
  platform: SitePlatform;
  name?: string;
  currency?: string;
  timezone?: string;
  email?: string;
  /** Policy pages that robots.txt keeps crawlers out of. */
  keptOut: string[];
}

export interface Site {
  visit: Visit;
  home: Home;
  /** Why the home page could not be read, if it could not. The site's other routes may still answer. */
  homeMiss?: PageError;
  findings: Findings;
  /** Read once, and only if it is needed. */
  sitemap(): Promise<Sitemap>;
  at(path: string): URL;
  /** A warning, which also keeps that kind of record from being dropped. */
  gap(kind: Kind, text: string): Entry;
  /** A gap in the list of products itself, for which the source counts as failing. */
  failure(text: string): Entry;
}

/** Throws a NoReply when the site cannot be reached, or has moved to another. */
export async function openSite(visit: Visit, given: URL): Promise<Site> {
  await visit.crawler.robotsOf(given);
  const page = await visit.read(given, homeReader);
  const homeMiss = page instanceof PageError ? page : undefined;
  if (homeMiss?.cause instanceof NoReply && homeMiss.cause.kind !== "too_large") throw homeMiss.cause;
  const seen = page instanceof PageError ? { url: given.href, links: [] } : page;
  const base = new URL(seen.url).origin + given.pathname.replace(/\/?$/, "/");
  const home: Home = { ...seen, base };
  if (home.looksLikeShopify) visit.crawler.noteShopify();
  const { name, currency, email } = home;
  let sitemap: Promise<Sitemap> | undefined;
  return {
    visit,
    home,
    homeMiss,
    findings: { url: base.slice(0, -1), platform: "other", name, currency, email, keptOut: [] },
    sitemap() {
      sitemap ??= readSitemaps(visit, home);
      return sitemap;
    },
    at: (path) => new URL(path, base),
    gap(kind, text) {
      visit.unfinished.add(kind);
      return warning(text);
    },
    failure(text) {
      visit.unfinished.add("catalog");
      return { type: "warning", text, isFailure: true };
    },
  };
}
