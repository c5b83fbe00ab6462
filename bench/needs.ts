// Stated needs, searched by words and meaning, against a plain FTS5 query of the same words on the same catalog.
// Arguments: [products = 100000].

import { buildToolContext } from "../server/ask/context.ts";
import { readFilters } from "../tools/catalog/filters.ts";
import { findProducts } from "../tools/catalog/find.ts";
import { openFts5 } from "./support/engines.ts";
import { inventEnglishProducts, NEEDS, PEOPLE, random, writeEnglishFeed } from "./support/english.ts";
import { median, millisecondsFor, percentile, report } from "./support/report.ts";
import { shopWith, startEmbeddings } from "./support/stage.ts";

const LISTINGS = 2500;
const WARM_UP = 20;
const QUERIES = 120;
const CARDS = 4;
const MAX_TIMES_FTS5 = 2;

const products = inventEnglishProducts(Number(process.argv[2] ?? 100_000), LISTINGS);
const shop = await shopWith([writeEnglishFeed(products)]);
const fts5 = openFts5(shop.folder, products);
await startEmbeddings(shop, { isPatient: true });
if (!shop.embeddings.status.canReadCatalog) throw new Error("The local model is not ranking products");

async function search(need: string, maxPrice: number): Promise<void> {
  const context = buildToolContext(shop);
  const found = await findProducts(context, readFilters(`${need} under $${maxPrice}`, context.catalog), CARDS);
  if (found.products.length === 0) throw new Error(`Nothing was found for "${need}"`);
}

// No need is asked twice, since the model remembers its latest queries.
const needs = NEEDS.flatMap((need) => PEOPLE.map((person) => `to ${need} for ${person}`));
const openings = ["something", "anything", "a gift", "a good way"];
const queries = openings.flatMap((opening) => needs.map((need) => `${opening} ${need}`)).slice(0, WARM_UP + QUERIES);
const times = { ours: [] as number[], fts5: [] as number[] };
for (const [index, need] of queries.entries()) {
  const maxPrice = 20 + Math.floor(60 * random());
  const oursMs = await millisecondsFor(() => search(need, maxPrice));
  const fts5Ms = await millisecondsFor(async () => fts5(need, maxPrice));
  if (index < WARM_UP) continue;
  times.ours.push(oursMs);
  times.fts5.push(fts5Ms);
}

for (const [name, timesMs] of Object.entries(times)) {
  console.log(`${name}: median ${median(timesMs).toFixed(1)} ms, p95 ${percentile(timesMs, 0.95).toFixed(1)} ms`);
}
const ratio = percentile(times.ours, 0.95) / percentile(times.fts5, 0.95);
report([
  {
    what: "A stated need's p95, against FTS5's",
    measured: `${ratio.toFixed(2)} times`,
    target: `at most ${MAX_TIMES_FTS5}`,
    isMet: ratio <= MAX_TIMES_FTS5,
  },
]);
await shop.close();
