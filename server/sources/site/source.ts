// A store's own site as a source: its catalog and its policy pages, read with no credential.

import type { Environment } from "../../config/read.ts";
import { InputError } from "../../errors.ts";
import type { Source } from "../entries.ts";
import { NoReply } from "../request.ts";
import { CutShort, OutPaced } from "./crawler.ts";
import { identify } from "./platform.ts";
import { nothingRead, readSite } from "./readings.ts";
import { type Findings, openSite } from "./site.ts";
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
    id: given.href,
    name: address,
    async *read() {
      const visit = await startVisit(given, options);
      try {
        const site = await openSite(visit, given);
        source.findings = site.findings;
        yield* readSite(site, source.name, options.only);
        source.keeps = [...visit.unfinished];
      } catch (error) {
        throw explained(address, error);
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
    const { name } = await identify(site);
    if (name === "other" && site.homeMiss && !site.homeMiss.isOrdinary) throw nothingRead(address, site);
  } catch (error) {
    // A long Crawl-delay leaves no time to learn more, and is no fault.
    if (!(error instanceof OutPaced)) throw explained(address, error);
  } finally {
    await visit.close();
  }
  return findings;
}

function explained(address: string, error: unknown): unknown {
  if (error instanceof NoReply && error.leadsTo) return new SiteMoved(address, error.leadsTo);
  if (!(error instanceof NoReply || error instanceof CutShort)) return error;
  return new InputError("unreachable", `${address} could not be read: ${error.message}.`, { cause: error });
}
