// One visit to a site, with a crawler's manners and bounds.

import { setTimeout as pause } from "node:timers/promises";
import robotsParser from "robots-parser";
import { decodeText } from "../../decode.ts";
import { pluralize } from "../../format.ts";
import { DAY_MS } from "../../time.ts";
import { megabytes } from "../errors.ts";
import { MEGABYTE } from "../limits.ts";
import { NoReply, type Reply, ROBOT_NAME, retryAfterMs } from "../request.ts";
import { isOnThisMachine } from "./addresses.ts";
import type { CrawlCache } from "./cache.ts";
import { type Connection, openConnection, type Resolve } from "./connection.ts";
import { describeShopifyLimit, isFromShopify, type Signature, signatureHeaders } from "./shopify-access.ts";
import { PageError } from "./walls.ts";

/** docs/sources.md states the main ones. */
const BOUNDS = {
  requests: 2000,
  bytes: 600 * MEGABYTE,
  timeMs: 240_000,
  replyBytes: 20 * MEGABYTE,
  replyMs: 20_000,
  gapMs: 250,
  /** A longer Retry-After ends the visit. */
  waitMs: 60_000,
};

const MAX_TRIES = 3;
const MAX_FAILURES_IN_A_ROW = 6;
const FIRST_BACKOFF_MS = 1000;
/** So that one mistaken header cannot stop the store from being read for a year. */
const MAX_RETRY_AFTER_MS = DAY_MS;
/** The least of robots.txt that RFC 9309 asks a crawler to read. */
const MAX_RULE_BYTES = 500 * 1024;

export interface CrawlerOptions {
  bounds?: Partial<typeof BOUNDS>;
  resolve?: Resolve;
  signature?: Signature;
  onRequest?(requests: number): void;
}

interface RequestOptions {
  headers?: Record<string, string>;
  /** The request is for robots.txt itself, which no rule applies to. */
  isForRobots?: boolean;
}

/** The visit is over before its end. The message is a clause that says why. */
export class CrawlStopped extends Error {}

/** The time ran out while we were waiting our turn, so nothing is wrong with the site. */
export class CrawlDelayed extends CrawlStopped {}

export class Crawler {
  private requests = 0;
  private bytes = 0;
  private failuresInARow = 0;
  private lastRequestAt = 0;
  private isGivenUp = false;
  /** The least time from one request to the next. A site on this machine needs none. */
  private gapMs: number;
  private readonly bounds: typeof BOUNDS;
  private readonly deadline: number;
  private readonly connection: Connection;
  private readonly robotsByOrigin = new Map<string, Promise<Robots>>();

  constructor(
    private readonly given: URL,
    private readonly cache: CrawlCache,
    private readonly options: CrawlerOptions,
  ) {
    this.bounds = { ...BOUNDS, ...options.bounds };
    this.deadline = Date.now() + this.bounds.timeMs;
    this.connection = openConnection(given, options.resolve);
    this.gapMs = isOnThisMachine(given) ? 0 : this.bounds.gapMs;
  }

  /** Until when the site has asked to be left alone. It is in the cache, since the next visit must know too. */
  private get retryAt(): number {
    return this.cache.get<number>(`retry ${this.given.origin}`)?.value ?? 0;
  }

  /** Throws a PageError or a NoReply for this address, and CrawlStopped for the whole visit. */
  async get(url: URL, options: RequestOptions): Promise<Reply> {
    for (let tries = 1; ; tries++) {
      const reply = await this.getOrRetry(url, options);
      if (reply.status >= 400 && isFromShopify(reply)) this.noteShopify();
      if (!asksToWait(reply)) return reply;
      const waitMs = retryAfterMs(reply) ?? FIRST_BACKOFF_MS * 4 ** (tries - 1);
      this.cache.set(`retry ${this.given.origin}`, Date.now() + Math.min(waitMs, MAX_RETRY_AFTER_MS));
      if (tries === MAX_TRIES) this.giveUp();
    }
  }

  getRobots({ origin }: URL): Promise<Robots> {
    const robots = this.robotsByOrigin.get(origin) ?? readRobots(this, origin);
    this.robotsByOrigin.set(origin, robots);
    return robots;
  }

  /** A site on this machine is still not waited for. */
  slowTo(gapMs: number): void {
    if (this.gapMs > 0) this.gapMs = gapMs;
  }

  /** Remembered, since a later visit may be turned away before the site shows what it is. */
  noteShopify(): void {
    this.cache.set(`shopify ${this.given.origin}`, true);
  }

  /** Why a Shopify store turns crawlers away, and what to do. Undefined for any other site. */
  explainShopifyLimit(): string | undefined {
    const isShopify = this.given.hostname.endsWith(".myshopify.com") || this.cache.get(`shopify ${this.given.origin}`);
    return isShopify ? describeShopifyLimit(this.options.signature, this.given) : undefined;
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  /** Waits until robots.txt and the site's Retry-After let this request be sent. Throws if it never may be. */
  private async takeTurn(url: URL, robots: Robots | undefined): Promise<void> {
    if (robots && !robots.allows(url)) throw new PageError("kept_out", "robots.txt asks crawlers to stay out of it");
    const { requests, bytes, waitMs } = this.bounds;
    if (this.requests >= requests) throw new CrawlStopped(`it reached the limit of ${pluralize(requests, "request")}`);
    if (this.bytes >= bytes) throw new CrawlStopped(`it reached the limit of ${megabytes(bytes)}`);
    if (this.isGivenUp || this.retryAt - Date.now() > waitMs || this.retryAt >= this.deadline) this.giveUp();
    const turnAt = Math.max(this.retryAt, this.lastRequestAt + Math.max(this.gapMs, robots?.delayMs ?? 0));
    if (Date.now() >= this.deadline) throw this.outOfTime();
    if (turnAt >= this.deadline) throw new CrawlDelayed(this.outOfTime().message);
    while (Date.now() < turnAt) await pause(turnAt - Date.now());
    this.lastRequestAt = Date.now();
    this.requests++;
    this.options.onRequest?.(this.requests);
  }

  private outOfTime(): CrawlStopped {
    return new CrawlStopped(`it reached the limit of ${pluralize(this.bounds.timeMs / 1000, "second")}`);
  }

  private giveUp(): never {
    this.isGivenUp = true;
    const until = new Date(this.retryAt).toISOString();
    const advice =
      this.explainShopifyLimit() ?? "If that goes on, import a product CSV or set up the store's connector";
    throw new CrawlStopped(`the site asked not to be visited again before ${until}. ${advice}`);
  }

  /** A dropped connection or a 5xx often passes, so it gets a second try. */
  private async getOrRetry(url: URL, options: RequestOptions): Promise<Reply> {
    if (this.failuresInARow >= MAX_FAILURES_IN_A_ROW) {
      throw new CrawlStopped(`${MAX_FAILURES_IN_A_ROW} addresses in a row failed`);
    }
    const first = await this.attempt(url, options);
    const outcome = hasFailed(first) ? await this.attempt(url, options) : first;
    this.failuresInARow = hasFailed(outcome) ? this.failuresInARow + 1 : 0;
    if (outcome instanceof NoReply) throw outcome;
    return outcome;
  }

  private async attempt(url: URL, { headers, isForRobots }: RequestOptions): Promise<Reply | NoReply> {
    try {
      return await this.connection.get(url, {
        prepare: async (next) => {
          await this.takeTurn(next, isForRobots ? undefined : await this.getRobots(next));
          return { ...headers, ...signatureHeaders(this.options.signature, next) };
        },
        maxBytes: this.bounds.replyBytes,
        timeoutMs: Math.max(1, Math.min(this.bounds.replyMs, this.deadline - Date.now())),
        onBytes: (count) => {
          this.bytes += count;
        },
      });
    } catch (error) {
      if (!(error instanceof NoReply)) throw error;
      if (Date.now() >= this.deadline) throw this.outOfTime();
      return error;
    }
  }
}

function hasFailed(outcome: Reply | NoReply): boolean {
  if (outcome instanceof NoReply) return outcome.kind === "failed" || outcome.kind === "late";
  return outcome.status >= 500 && !asksToWait(outcome);
}

/** A 503 that names no time is an ordinary failure. */
function asksToWait(reply: Reply): boolean {
  return reply.status === 429 || (reply.status === 503 && retryAfterMs(reply) !== undefined);
}

interface Robots {
  allows(url: URL): boolean;
  delayMs: number;
  sitemaps: string[];
}

/** As RFC 9309 has it: a missing robots.txt allows everything, and one that cannot be read allows nothing. */
async function readRobots(crawler: Crawler, origin: string): Promise<Robots> {
  const address = new URL("/robots.txt", origin);
  const reply = await crawler.get(address, { isForRobots: true }).catch((error) => {
    if (!(error instanceof NoReply && error.kind === "off_site")) throw error;
  });
  const { status = 404, bytes = Buffer.of() } = reply ?? {};
  if (status >= 500) throw new NoReply("failed", `its robots.txt answered ${status}, so no page may be read`);
  const rules = robotsParser(address.href, status === 200 ? decodeText(bytes.subarray(0, MAX_RULE_BYTES)) : "");
  return {
    allows: (url) => rules.isAllowed(url.href, ROBOT_NAME) === true,
    delayMs: (rules.getCrawlDelay(ROBOT_NAME) ?? 0) * 1000,
    sitemaps: rules.getSitemaps(),
  };
}
