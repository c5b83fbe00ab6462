// One pass over a site that has been reached: its policy pages, its catalog, and what to say when it has neither.

import { InputError } from "../../errors.ts";
import type { Entry, Reading } from "../entries.ts";
import { NoReply } from "../request.ts";
import { CutShort } from "./crawler.ts";
import { identify, listPages } from "./platform.ts";
import { policyEntries } from "./policies.ts";
import { type Site, warning } from "./site.ts";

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

export async function* readSite(site: Site, address: string, only?: "policy"): AsyncGenerator<Reading> {
  const { visit, homeMiss } = site;
  const platform = only ? undefined : await identify(site);
  const warnings = new Set<string>();
  let records = 0;

  async function* policies(): AsyncGenerator<Entry> {
    yield* policyEntries(site, await (platform?.pages() ?? listPages(site, "woocommerce")));
  }

  async function* tallied(part: Part, entries: Reading["entries"]): AsyncGenerator<Entry> {
    const before = records;
    for await (const entry of toItsEnd(site, part, entries)) {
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

async function* toItsEnd(site: Site, part: Part, entries: Reading["entries"]): AsyncGenerator<Entry> {
  try {
    yield* entries;
  } catch (error) {
    if (!(error instanceof CutShort || error instanceof NoReply)) throw error;
    const cause = `The reading of ${PARTS[part].name} was cut short: ${error.message}.`;
    yield site.gap(part, `${cause} What was not reached is kept as it was.`);
  }
}

export function nothingRead(address: string, { homeMiss }: Site, warnings: string[] = []): InputError {
  const advice = "Export the products and pages from the store's admin, and import the files.";
  if (homeMiss && !homeMiss.isOrdinary) {
    return new InputError(`site_${homeMiss.kind}`, `${address} could not be read: ${homeMiss.message}. ${advice}`);
  }
  const sentences = [`No products or policy pages were found at ${address}.`, ...warnings.slice(0, 3), advice];
  return new InputError("site_empty", sentences.join(" "));
}
