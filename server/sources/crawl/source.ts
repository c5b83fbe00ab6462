// A store's own site as a source: its catalog and its policy pages, read with no credential.

import type { Environment } from "../../config/read.ts";
import { InputError } from "../../errors.ts";
import { type Entry, type Reading, type Source, warning } from "../entries.ts";
import { NoReply } from "../request.ts";
import { toSourceId } from "./addresses.ts";
import { CrawlDelayed, CrawlStopped } from "./crawler.ts";
import { detectPlatform, listPages } from "./platform.ts";
import { policyEntries } from "./policies.ts";
import { type Findings, openSite, type Site } from "./site.ts";
import { startVisit, type VisitOptions } from "./visit.ts";

const CHECK_BOUNDS = { timeMs: 10_000, waitMs: 0 };

interface SiteOptions extends VisitOptions {
  /** For a WooCommerce store whose catalog comes through its connector. */
  only?: "policy";
}

interface SiteSource extends Source {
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
  const given = new URL(address);
  const source: SiteSource = {
    id: toSourceId(given),
    name: address,
    async *read() {
      const visit = await startVisit(given, options);
      try {
        const site = await openSite(visit, given);
        source.findings = site.findings;
        yield* readSite(site, source.name, options.only);
        source.keeps = [...visit.unfinished];
      } catch (error) {
        throw explainFailure(address, error);
      } finally {
        await visit.close();
      }
    },
  };
  return source;
}

/** What the site says of itself, or an InputError if it cannot be read now. It makes few requests, and keeps nothing. */
export async function checkSite(address: string, environment?: Environment): Promise<Findings> {
  const given = new URL(address);
  const visit = await startVisit(given, { bounds: CHECK_BOUNDS, isAfresh: true, environment });
  let findings: Findings = { url: address, platform: "other", keptOut: [] };
  try {
    const site = await openSite(visit, given);
    findings = site.findings;
    const { name } = await detectPlatform(site);
    if (name === "other" && site.homeMiss && !site.homeMiss.isOrdinary) throw nothingRead(address, site);
  } catch (error) {
    // A long Crawl-delay leaves no time to learn more, and is no fault.
    if (!(error instanceof CrawlDelayed)) throw explainFailure(address, error);
  } finally {
    await visit.close();
  }
  return findings;
}

function explainFailure(address: string, error: unknown): unknown {
  if (error instanceof NoReply && error.leadsTo) return new SiteMoved(address, error.leadsTo);
  if (!(error instanceof NoReply || error instanceof CrawlStopped)) return error;
  return new InputError("unreachable", `${address} could not be read: ${error.message}.`, { cause: error });
}

// One pass over a site that has been reached: its policy pages, its catalog, and what to say when it has neither.

const PARTS = {
  catalog: {
    name: "the catalog",
    noneFound:
      "No products were found: there is no Shopify or WooCommerce list, and no page with schema.org product data. " +
      "Import a product export.",
  },
  policy: {
    name: "the policy pages",
    noneFound: "No policy or FAQ page was found. Import each by its address, or as a file.",
  },
};
type Part = keyof typeof PARTS;

async function* readSite(site: Site, address: string, only?: "policy"): AsyncGenerator<Reading> {
  const { visit, homeMiss } = site;
  const platform = only ? undefined : await detectPlatform(site);
  const warnings = new Set<string>();
  let records = 0;

  async function* policies(): AsyncGenerator<Entry> {
    yield* policyEntries(site, await (platform?.pages() ?? listPages(site, "woocommerce")));
  }

  async function* tallied(part: Part, entries: Reading["entries"]): AsyncGenerator<Entry> {
    const before = records;
    for await (const entry of reportIfStopped(site, part, entries)) {
      // A sitemap's fault bears on both parts.
      if (entry.type === "warning" && warnings.has(entry.text)) continue;
      if (entry.type === "warning") warnings.add(entry.text);
      if (entry.type === "product" || entry.type === "page") records++;
      yield entry;
    }
    if (records === before && !visit.unfinished.has(part)) yield site.gap(part, PARTS[part].noneFound);
  }

  // The pages go first: they are few, and a large catalog may use up the bounds.
  const pages: Entry[] = [];
  for await (const entry of tallied("policy", policies())) pages.push(entry);
  if (homeMiss && !homeMiss.isOrdinary) {
    const text = homeMiss.about("The home page");
    pages.unshift(homeMiss.isPassing ? site.gap("policy", text) : warning(text));
  }
  if (platform) yield { kind: "catalog", entries: tallied("catalog", platform.catalog()) };
  if (records === 0 && (!only || homeMiss)) throw nothingRead(address, site, [...warnings]);
  yield { kind: "policy", entries: pages };
}

async function* reportIfStopped(site: Site, part: Part, entries: Reading["entries"]): AsyncGenerator<Entry> {
  try {
    yield* entries;
  } catch (error) {
    if (!(error instanceof CrawlStopped || error instanceof NoReply)) throw error;
    const cause = `The reading of ${PARTS[part].name} was cut short: ${error.message}.`;
    yield site.gap(part, `${cause} What was not reached is kept as it was.`);
  }
}

function nothingRead(address: string, { homeMiss }: Site, warnings: string[] = []): InputError {
  const advice = "Export the products and pages from the store's admin, and import the files.";
  if (homeMiss && !homeMiss.isOrdinary) {
    return new InputError(`site_${homeMiss.kind}`, `${address} could not be read: ${homeMiss.message}. ${advice}`);
  }
  const sentences = [`No products or policy pages were found at ${address}.`, ...warnings.slice(0, 3), advice];
  return new InputError("site_empty", sentences.join(" "));
}
