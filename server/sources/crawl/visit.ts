// Reads addresses for one pass over a site, asking only for what has changed since the last.

import type { z } from "zod";
import { type Environment, readEnvironment } from "../../config/read.ts";
import { openStore } from "../../db/store.ts";
import { decodeText } from "../../decode.ts";
import { InputError } from "../../errors.ts";
import type { Kind } from "../entries.ts";
import { toClause } from "../errors.ts";
import { PrivateTextError } from "../formats/pages/private-text.ts";
import { NoReply, type Reply } from "../request.ts";
import { toSourceId } from "./addresses.ts";
import { type CrawlCache, openCrawlCache, type Stamp } from "./cache.ts";
import { Crawler, type CrawlerOptions } from "./crawler.ts";
import { readSignature } from "./shopify-access.ts";
import { BotWall, explainStatus, findWallInReply, PageError } from "./walls.ts";

/** Turns a 200 reply into plain data, or throws a Miss. */
export interface Reader<Value> {
  name: string;
  read(reply: Reply): Value;
  /** Remembered even when the site gives no header by which to ask whether it has changed. */
  isAlwaysKept?: boolean;
}

export interface VisitOptions extends CrawlerOptions {
  /** The store's folder, where it keeps what spares the site on the next pass. */
  folder?: string;
  /** A person asked, so every page is checked however lately it was read. */
  isAfresh?: boolean;
  /** Where a crawler's signature is looked for, if not in the process's variables and the folder's `.env`. */
  environment?: Environment;
  now?: number;
}

export async function startVisit(given: URL, options: VisitOptions): Promise<Visit> {
  const now = options.now ?? Date.now();
  const environment = options.environment ?? (options.folder ? readEnvironment(options.folder, process.env) : {});
  const signature = readSignature(environment);
  const memory = await openCrawlCache(options.folder, now);
  return new Visit(new Crawler(given, memory, { ...options, signature }), memory, now, options);
}

export class Visit {
  /** The kinds of record that were not seen in full, and of which none may be dropped. */
  readonly unfinished = new Set<Kind>();
  readonly crawler: Crawler;
  readonly memory: CrawlCache;
  readonly now: number;
  readonly isAfresh: boolean;
  private readonly folder?: string;

  constructor(crawler: Crawler, memory: CrawlCache, now: number, { folder, isAfresh = false }: VisitOptions) {
    this.folder = folder;
    this.crawler = crawler;
    this.memory = memory;
    this.now = now;
    this.isAfresh = isAfresh;
  }

  async read<Value>(url: URL, reader: Reader<Value>, lastmod: string | null = null): Promise<Value | PageError> {
    const stamp = this.stampOf(url, reader);
    try {
      const reply = await this.crawler.get(url, conditionalHeaders(stamp));
      const earlier = reply.status === 304 ? this.recall(url, reader) : undefined;
      if (earlier !== undefined) {
        this.memory.confirm(cacheKey(url, reader), lastmod);
        return earlier;
      }
      if (reply.status !== 200) return this.withRemedy(explainStatus(reply));
      const value = reader.read(reply);
      const [etag, modified] = [reply.headers.get("etag"), reply.headers.get("last-modified")];
      if (reader.isAlwaysKept || etag || modified) {
        this.memory.keep(cacheKey(url, reader), value, { etag, modified, lastmod });
      }
      return value;
    } catch (error) {
      return this.withRemedy(toPageError(error));
    }
  }

  /** A Shopify store has no firewall for its merchant to open. */
  private withRemedy(miss: PageError): PageError {
    if (!(miss instanceof BotWall)) return miss;
    return new BotWall(miss.found, this.crawler.explainShopifyLimit());
  }

  /** The merchant has named this page as a source of its own. */
  async isImportedApart(address: string): Promise<boolean> {
    const store = this.folder ? await openStore(this.folder) : undefined;
    const row = store?.get("SELECT 1 FROM sources WHERE source = ?", toSourceId(new URL(address)));
    store?.close();
    return row !== undefined;
  }

  stampOf(url: URL, reader: Reader<unknown>): Stamp | undefined {
    return this.memory.stampOf(cacheKey(url, reader));
  }

  recall<Value>(url: URL, reader: Reader<Value>): Value | undefined {
    return this.memory.recall(cacheKey(url, reader));
  }

  remember<Value>(url: URL, reader: Reader<Value>, value: Value, lastmod: string | null): void {
    this.memory.keep(cacheKey(url, reader), value, { lastmod });
  }

  close(): Promise<void> {
    this.memory.close();
    return this.crawler.close();
  }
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

function cacheKey(url: URL, { name }: Reader<unknown>): string {
  return `${name} ${url.href}`;
}

function conditionalHeaders(stamp: Stamp | undefined): Record<string, string> {
  if (stamp?.etag) return { "if-none-match": stamp.etag };
  return stamp?.modified ? { "if-modified-since": stamp.modified } : {};
}

export function toPageError(error: unknown): PageError {
  if (error instanceof PageError) return error;
  const options = { cause: error };
  if (error instanceof NoReply)
    return new PageError(error.kind === "off_site" ? "absent" : "failed", error.message, options);
  // Unlike a failure, this must not keep what the page held before.
  if (error instanceof PrivateTextError) return new PageError("absent", error.reason, options);
  // The page reader's own limits.
  if (error instanceof InputError) return new PageError("failed", toClause(error), options);
  throw error;
}
