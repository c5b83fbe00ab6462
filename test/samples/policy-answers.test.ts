// Real stores' policy pages and model-labelled questions, through whole turns. Each floor is a figure in
// docs/measurements.md.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resultsIn } from "../support/models.ts";
import { askDirectly, figuresOf, holds, readQuestions } from "../support/policy.ts";
import { openShop } from "../support/shop.ts";

const sample = (...path) => join(process.env.FLOORWALKER_SAMPLES, "policies", ...path);
const STORES = readdirSync(sample(), { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
);
const CATALOG = join(import.meta.dirname, "../../demo/exports/catalog.json");
const QUESTIONS = ["questions.jsonl", "questions.fr.jsonl"].flatMap((file) => readQuestions(sample(file)));

const answerableAt = (...stores) => QUESTIONS.filter(({ store, answers }) => stores.includes(store) && answers.length);

// The wordings were written with the questions of the first two stores in view. Those of the others were never read.
test.each([
  { stores: ["mrbeast", "lzx"], quoted: 50, offered: 53 },
  { stores: ["anupam"], quoted: 20, offered: 23 },
  { stores: ["cactusenligne"], quoted: 21, offered: 22 },
])("direct mode quotes or offers the answer at $stores", async ({ stores, quoted, offered }) => {
  const outcomes = [];
  for (const store of stores) outcomes.push(...(await askDirectly([sample(store), CATALOG], answerableAt(store))));

  const figures = figuresOf(outcomes);

  console.info(stores.join(", "), figures);
  expect(figures.quoted).toBeGreaterThanOrEqual(quoted);
  expect(figures.offered).toBeGreaterThanOrEqual(offered);
  expect(figures.longest).toBeLessThanOrEqual(2000);
});

/** How many of the questions had their answer in what the model was sent. */
async function givenToClaude(stores, questions) {
  let query: string;
  let view: { passages?: object[]; leftOut?: string };
  const claude = (body) => {
    view = resultsIn(body)[0];
    return { call: ["quote_policy", view ? { ids: [] } : { query }] };
  };
  const shop = await openShop({ files: {}, claude, config: { caps: { visitor: 2 } } });
  await shop.importPaths(stores.map((store) => sample(store)));
  let given = 0;
  for (const labelled of questions) {
    [query, view] = [labelled.question, undefined];
    await shop.shopper("192.0.2.1").ask(query);
    if (holds(view?.passages ?? [], labelled)) given++;
  }
  console.info(`${stores}: Claude was given the answer to ${given} of ${questions.length}`);
  return { share: given / questions.length, view };
}

test("Claude is given the answering passage", async () => {
  const shares = [];
  for (const store of STORES.filter((name) => answerableAt(name).length > 0)) {
    shares.push((await givenToClaude([store], answerableAt(store))).share);
  }
  expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeGreaterThanOrEqual(0.98);
});

test("Claude is given the answering passage when all the stores' pages together pass its budget", async () => {
  const { share, view } = await givenToClaude(STORES, answerableAt(...STORES));
  expect(view.leftOut).toBeDefined();
  expect(share).toBeGreaterThanOrEqual(0.98);
});
