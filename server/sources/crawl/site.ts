// A site for the length of one pass. It asks only for what has changed since the last.

import type { z } from "zod";
import { type Environment, readEnvironment } from "../../config/read.ts";
import { decodeText } from "../../decode.ts";
import { InputError } from "../../errors.ts";
import type { Entry, Kind } from "../entries.ts";
import { toClause } from "../errors.ts";
import { PrivateTextError } from "../formats/pages/private-text.ts";
import { NoReply, type Reply } from "../request.ts";
import { type CrawlCache, openCrawlCache } from "./cache.ts";
import { Crawler, type CrawlerOptions } from "./crawler.ts";
import { type Home, homeReader } from "./home.ts";
import { readSignature } from "./shopify-access.ts";
import { readSitemaps, type Sitemap } from "./sitemap.ts";
import { BotWall, explainStatus, findWallInReply, PageError } from "./walls.ts";

/** What the site says of itself, filled in as it is read. */
export interface Findings {
  /** The home page, after any redirect. */
  url: string;
  platform: "shopify" | "woocommerce" | "other";
  name?: string;
  currency?: string;
  timezone?: string;
  email?: string;
  /** Policy pages that robots.txt keeps crawlers out of. */
  keptOut: string[];
}

/** Turns a 200 reply into plain data, or throws a PageError. */
export interface Reader<Value> {
  name: string;
  read(reply: Reply): Value;
  /** Remembered even when the site gives no header by which to ask whether it has changed. */
  isAlwaysKept?: boolean;
}

export interface SiteOptions extends CrawlerOptions {
  /** The store's folder, where it keeps what spares the site on the next pass. */
  folder?: string;
  /** A person asked, so every page is checked however lately it was read. */
  isAfresh?: boolean;
  /** Where a crawler's signature is looked for, if not in the process's variables and the folder's `.env`. */
  environment?: Environment;
  now?: number;
  /** For a WooCommerce store whose catalog comes through its connector. */
  only?: "policy";
}

export async function openSite(given: URL, options: SiteOptions): Promise<Site> {
  const { folder, now = Date.now(), environment = folder ? readEnvironment(folder, process.env) : {} } = options;
  const signature = readSignature(environment);
  return new Site(given, await openCrawlCache(folder, now), { ...options, now, signature });
}

export class Site {
  readonly crawler: Crawler;
  readonly findings: Findings;
  /** The kinds of record that were not seen in full, and of which none may be dropped. */
  readonly unfinished = new Set<Kind>();
  home: Home;
  /** Why the home page could not be read, if it could not. The site's other routes may still answer. */
  homeError?: PageError;
  #sitemap?: Promise<Sitemap>;

  constructor(
    given: URL,
    readonly cache: CrawlCache,
    readonly options: SiteOptions & { now: number },
  ) {
    this.crawler = new Crawler(given, cache, options);
    this.home = { url: given.href, links: [] };
    this.findings = { url: given.origin + given.pathname.replace(/\/$/, ""), platform: "other", keptOut: [] };
  }

  /** Throws a NoReply when the site cannot be reached, or has moved to another. */
  async readHome(): Promise<void> {
    const given = new URL(this.home.url);
    await this.crawler.getRobots(given);
    const home = await this.read(given, homeReader);
    if (home instanceof PageError) {
      if (home.cause instanceof NoReply && home.cause.kind !== "too_large") throw home.cause;
      this.homeError = home;
      return;
    }
    this.home = home;
    if (home.looksLikeShopify) this.crawler.noteShopify();
    const url = this.findings.url.replace(given.origin, new URL(home.url).origin);
    Object.assign(this.findings, { url, name: home.name, currency: home.currency, email: home.email });
  }

  async read<Value>(url: URL, reader: Reader<Value>, lastmod: string | null = null): Promise<Value | PageError> {
    const key = cacheKey(url, reader);
    const kept = this.cache.get<Value>(key);
    const headers: Record<string, string> = {};
    if (kept?.etag) headers["if-none-match"] = kept.etag;
    else if (kept?.modified) headers["if-modified-since"] = kept.modified;
    try {
      const reply = await this.crawler.get(url, { headers });
      if (kept && reply.status === 304) {
        this.cache.confirm(key, lastmod);
        return kept.value;
      }
      if (reply.status !== 200) throw explainStatus(reply);
      const value = reader.read(reply);
      const stamp = { etag: reply.headers.get("etag"), modified: reply.headers.get("last-modified"), lastmod };
      if (reader.isAlwaysKept || stamp.etag || stamp.modified) this.cache.set(key, value, stamp);
      return value;
    } catch (error) {
      if (!(error instanceof BotWall)) return toPageError(error);
      // A Shopify store has no firewall for its merchant to open.
      return new BotWall(error.found, this.crawler.explainShopifyLimit());
    }
  }

  /** Read once, and only if it is needed. */
  sitemap(): Promise<Sitemap> {
    this.#sitemap ??= readSitemaps(this);
    return this.#sitemap;
  }

  /** The address of one of a site's usual paths, such as wp-json/. */
  at(path: string): URL {
    return new URL(path, `${this.findings.url}/`);
  }

  /** A warning that keeps this kind of record from being dropped. `isFailure`: the list of products itself was refused. */
  reportGap(kind: Kind, text: string, { isFailure }: { isFailure?: boolean } = {}): Entry {
    this.unfinished.add(kind);
    return { type: "warning", text, isFailure };
  }

  close(): Promise<void> {
    this.cache.close();
    return this.crawler.close();
  }
}

export function cacheKey(url: URL | string, { name }: Reader<unknown>): string {
  return `${name} ${url}`;
}

/** A site that lacks the route may answer with any page, or with some other JSON. */
export function jsonReader<Value>(schema: z.ZodType<Value>): Reader<Value> {
  return {
    name: "json",
    read(reply) {
      const parsed = schema.safeParse(parseJsonReply(reply));
      if (parsed.success) return parsed.data;
      throw new PageError("absent", "it is not the JSON that was expected", { cause: parsed.error });
    },
  };
}

function parseJsonReply(reply: Reply): unknown {
  const text = decodeText(reply.bytes);
  try {
    return JSON.parse(text);
  } catch (cause) {
    if (/^\s*[[{]/.test(text)) throw new PageError("failed", "its JSON is cut short or broken", { cause });
    throw findWallInReply(reply) ?? new PageError("absent", "it is a page, not JSON", { cause, isOrdinary: true });
  }
}

export function toPageError(cause: unknown): PageError {
  if (cause instanceof PageError) return cause;
  if (cause instanceof NoReply) {
    return new PageError(cause.kind === "off_site" ? "absent" : "failed", cause.message, { cause });
  }
  // Unlike a failure, this must not keep what the page held before.
  if (cause instanceof PrivateTextError) return new PageError("absent", cause.reason, { cause });
  // The page reader's own limits.
  if (cause instanceof InputError) return new PageError("failed", toClause(cause), { cause });
  throw cause;
}
