// A store's own site as a source: its catalog and its policy pages, read with no credential.

import { cut } from "../../../tools/text/cut.ts";
import { InputError, messageOf } from "../../input-error.ts";
import type { Entry, Kind, Reading, Source } from "../entries.ts";
import { collapse } from "../pages/dom.ts";
import { NoReply } from "./connection.ts";
import { Crawler, type CrawlerOptions, CutShort, OutPaced } from "./crawler.ts";
import { openMemory } from "./memory.ts";
import { listPages, type Platform, platformOf } from "./platform.ts";
import { policyEntries } from "./policies.ts";
import { type Findings, openSite, type Site, warning } from "./site.ts";
import { Visit, type VisitOptions } from "./visit.ts";

export { isHomeAddress } from "./addresses.ts";

const MAX_NAME_LENGTH = 80;
const CHECK_BOUNDS = { timeMs: 10_000, waitMs: 0 };
const NONE_FOUND = {
  catalog:
    "No products were found: there is no Shopify or WooCommerce list, and no page with schema.org product data. " +
    "Import a product export.",
  policy: "No policy or FAQ page was found. Import each by its address, or as a file.",
};

export interface SiteOptions extends CrawlerOptions, VisitOptions {
  /** For a WooCommerce store whose catalog comes through its connector. */
  only?: "policy";
}

export interface SiteSource extends Source {
  /** Set once `read` has reached the site, and whole once it has finished. */
  findings?: Findings;
}

/** The home page redirects to another site, which the merchant may have meant. */
export class SiteMoved extends InputError {
  readonly leadsTo: string;

  constructor(address: string, { origin }: URL) {
    super("site_moved", `${address} leads to another site, ${origin}. If that is your store, give that address.`);
    this.leadsTo = origin;
  }
}

export function siteSource(address: string, options: SiteOptions = {}): SiteSource {
  const source: SiteSource = {
    id: new URL(address).href,
    name: address,
    read: () => visiting(address, options, (site) => readSite(site, source, options.only)),
  };
  return source;
}

/** What the site says of itself, or an InputError if it cannot be read now. It makes few requests, and keeps nothing. */
export async function checkSite(address: string, options: CrawlerOptions = {}): Promise<Findings> {
  let findings: Findings = { url: address, platform: "other", keptOut: [] };
  async function* probe(site: Site): AsyncGenerator<Platform> {
    findings = site.findings;
    yield await identify(site);
    if (site.homeMiss && !site.homeMiss.isOrdinary && findings.platform === "other")
      throw nothingRead(address, site, []);
  }
  try {
    for await (const _ of visiting(address, { bounds: CHECK_BOUNDS, isAfresh: true, ...options }, probe));
  } catch (error) {
    // A long Crawl-delay leaves no time to learn more, and is no fault.
    if (!((error as Error).cause instanceof OutPaced)) throw error;
  }
  return findings;
}

async function identify(site: Site): Promise<Platform> {
  const platform = await platformOf(site);
  site.findings.platform = platform.name;
  site.findings.name = cut(collapse(site.findings.name ?? site.home.titleName ?? ""), MAX_NAME_LENGTH) || undefined;
  return platform;
}

async function* visiting<Value>(
  address: string,
  options: SiteOptions,
  read: (site: Site) => AsyncIterable<Value>,
): AsyncGenerator<Value> {
  const given = new URL(address);
  const now = options.now ?? Date.now();
  const memory = await openMemory(options.folder, now);
  const waitKey = `retry ${given.origin}`;
  const crawler = new Crawler(given, options, (retryAt) => memory.keep(waitKey, retryAt));
  try {
    crawler.holdUntil(memory.recall<number>(waitKey) ?? 0);
    yield* read(await openSite(new Visit(crawler, memory, { ...options, now }), given));
  } catch (error) {
    if (error instanceof NoReply && error.leadsTo) throw new SiteMoved(address, error.leadsTo);
    if (!(error instanceof NoReply || error instanceof CutShort)) throw error;
    throw new InputError("unreachable", `${address} could not be read: ${messageOf(error)}.`, { cause: error });
  } finally {
    memory.close();
    await crawler.close();
  }
}

async function* readSite(site: Site, source: SiteSource, only?: "policy"): AsyncGenerator<Reading> {
  const { visit } = site;
  source.findings = site.findings;
  const platform = only ? undefined : await identify(site);
  const warnings: string[] = [];
  let records = 0;

  async function* tallied(
    kind: "catalog" | "policy",
    entries: () => Promise<Reading["entries"]>,
  ): AsyncGenerator<Entry> {
    const before = records;
    for await (const entry of toItsEnd(site, kind, entries)) {
      // A sitemap's fault bears on both kinds.
      if (entry.type === "warning" && warnings.includes(entry.text)) continue;
      if (entry.type === "warning") warnings.push(entry.text);
      if (entry.type === "product" || entry.type === "page") records++;
      yield entry;
    }
    if (records === before && !visit.unfinished.has(kind)) yield site.gap(kind, NONE_FOUND[kind]);
  }

  // The pages go first: they are few, and a large catalog may use up the bounds.
  const pages: Entry[] = [];
  const listing = () => platform?.pages() ?? listPages(site, "woocommerce");
  for await (const entry of tallied("policy", async () => policyEntries(site, await listing()))) pages.push(entry);
  if (site.homeMiss && !site.homeMiss.isOrdinary) {
    const text = site.homeMiss.about("The home page");
    pages.unshift(site.homeMiss.isPassing ? site.gap("policy", text) : warning(text));
  }
  if (platform) yield { kind: "catalog", entries: tallied("catalog", async () => platform.catalog()) };
  if (records === 0 && (!only || site.homeMiss)) throw nothingRead(source.name, site, warnings);
  yield { kind: "policy", entries: pages };
  source.keeps = [...visit.unfinished];
}

async function* toItsEnd(site: Site, kind: Kind, entries: () => Promise<Reading["entries"]>): AsyncGenerator<Entry> {
  try {
    yield* await entries();
  } catch (error) {
    if (!(error instanceof CutShort || error instanceof NoReply)) throw error;
    const what = kind === "catalog" ? "the catalog" : "the policy pages";
    yield site.gap(
      kind,
      `The reading of ${what} was cut short: ${error.message}. What was not reached is kept as it was.`,
    );
  }
}

function nothingRead(address: string, { homeMiss }: Site, warnings: string[]): InputError {
  const advice = "Export the products and pages from the store's admin, and import the files.";
  if (homeMiss && !homeMiss.isOrdinary) {
    return new InputError(`site_${homeMiss.kind}`, `${address} could not be read: ${homeMiss.message}. ${advice}`);
  }
  const causes = warnings.slice(0, 3).map((text) => ` ${text}`);
  return new InputError(
    "site_empty",
    `No products or policy pages were found at ${address}.${causes.join("")} ${advice}`,
  );
}
