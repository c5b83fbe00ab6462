// Search on real shoppers' queries and real stores' catalogs. docs/measurements.md has the method and the sources.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { catalogAfter, catalogWith } from "../support/catalog.ts";

const sample = (...path) => join(process.env.FLOORWALKER_SAMPLES, ...path);
const rowsOf = (name) => parse(readFileSync(sample("relevance", name)), { columns: true });
const dcgOf = (gains) => gains.slice(0, 10).reduce((sum, gain, index) => sum + gain / Math.log2(index + 2), 0);
const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

// Above MiniSearch, which scores 0.567 on this sample.
test("nDCG@10 is at least 0.58", { timeout: 180_000 }, async () => {
  const { search } = await catalogWith(rowsOf("products.csv"));
  const gainsByQuery = new Map();
  for (const { query, id, relevance } of rowsOf("labels.csv")) {
    gainsByQuery.set(query, (gainsByQuery.get(query) ?? new Map()).set(id, relevance - 1));
  }
  const scores = [...gainsByQuery].map(([query, gains]) => {
    const ideal = dcgOf([...gains.values()].sort((a, b) => b - a));
    return dcgOf(search(query).map((id) => gains.get(id) ?? 0)) / ideal;
  });
  const [tuned, other] = [0, 1].map((half) => meanOf(scores.filter((_, index) => index % 2 === half)).toFixed(3));
  console.log(`nDCG@10 ${meanOf(scores).toFixed(3)}: ${tuned} on the half that was tuned on, ${other} on the other`);
  expect(meanOf(scores)).toBeGreaterThanOrEqual(0.58);
});

/** Model-labelled: none of the stores below sells any of these. */
const UNSOLD = `kayak, navy kayak, lawn mower, gaming laptop, wedding dress, car battery, sleeping bag, coffee table,
  washing machine, stainless steel colander, snow tires, yoga mat, tennis racket, smart watch, chainsaw, telescope,
  helicopter, airline tickets, fishing rod, garden hose, wireless router, travel insurance, metal detector, rain barrel,
  microscope, lavadora, cortacésped, Waschmaschine, Rasenmäher, холодильник, tondeuse à gazon, 冷蔵庫`.split(/,\s+/);

test.each([
  "etsy.csv",
  "feed-hardlife.xml",
  "feed-webpets.tsv",
  "shopify-apparel.csv",
  "shopify-storefront-products.json",
  "shopify-supermarket.csv",
  "spreadsheet-kitchen.csv",
  "woo-russian.csv",
  "woo-spanish.csv",
])(
  "in %s, products are found by their titles and their pages, and what it does not sell is not found",
  async (file) => {
    const { search, catalog, importer } = await catalogAfter((store) => store.importPaths([sample("catalogs", file)]));
    expect(UNSOLD.filter((query) => search(query).length > 0)).toEqual([]);
    const products = importer.products().slice(0, 100);
    const isFound = ({ title }) => catalog.byIds(search(title)).some((found) => found.title === title);
    expect(products.filter((product) => !isFound(product)).map(({ title }) => title)).toEqual([]);
    const withPages = catalog.byIds(products.map(({ id }) => id)).filter(({ url }) => url);
    expect(withPages.filter(({ url }) => catalog.atPage(url)?.url !== url).map(({ url }) => url)).toEqual([]);
  },
);
