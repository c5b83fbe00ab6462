// Real stores' policy pages and model-labelled questions, through whole turns. docs/measurements.md has the figures.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { testBothWays, testWithModel } from "../support/embeddings.ts";
import { briefingIn } from "../support/models.ts";
import { askDirectly, figuresOf, holds, readQuestions } from "../support/policy.ts";
import { openShop } from "../support/shop.ts";

const sample = (...path) => join(process.env.FLOORWALKER_SAMPLES, "policies", ...path);
const STORES = readdirSync(sample(), { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
);
const CATALOG = join(import.meta.dirname, "../../demo/exports/catalog.json");
const QUESTIONS = ["questions.jsonl", "questions.fr.jsonl"].flatMap((file) => readQuestions(sample(file)));

const answerableAt = (...stores) => QUESTIONS.filter(({ store, answers }) => stores.includes(store) && answers.length);

async function measure(stores, hasModel) {
  const outcomes = [];
  for (const store of stores) {
    const questions = QUESTIONS.filter((question) => question.store === store);
    outcomes.push(...(await askDirectly([sample(store), CATALOG], questions, hasModel)));
  }
  const figures = figuresOf(outcomes);
  console.info(`${stores}, ${hasModel ? "with" : "without"} the local model`, figures);
  return figures;
}

testBothWays("direct mode quotes the answer, and nothing where the pages are silent", async (hasModel) => {
  const figures = await measure(["mrbeast", "lzx", "anupam"], hasModel);

  expect(figures.first).toBeGreaterThanOrEqual(0.55);
  expect(figures.quoted).toBeGreaterThanOrEqual(hasModel ? 0.72 : 0.62);
  expect(figures.silent).toBeGreaterThanOrEqual(0.5);
  expect(figures.longest).toBeLessThanOrEqual(2000);
});

testWithModel("in a French store, the local model makes no answer worse", async () => {
  const [withModel, without] = [await measure(["cactusenligne"], true), await measure(["cactusenligne"], false)];

  expect(withModel.quoted).toBeGreaterThanOrEqual(Math.max(without.quoted, 0.62));
  expect(withModel.silent).toBeGreaterThanOrEqual(without.silent);
});

/** How many of the questions had their answer in the model's first request. */
async function givenToClaude(stores, questions) {
  const claude = () => ({ answer: { lead: "not_covered" } });
  const paths = stores.map((store) => sample(store));
  const shop = await openShop({ files: {}, paths, claude, config: { caps: { visitor: 2 } }, hasModel: true });
  let [given, context] = [0, ""];
  for (const labelled of questions) {
    await shop.shopper("192.0.2.1").ask(labelled.question);
    ({ context } = briefingIn(shop.standIn.requests.at(-1)));
    if (holds([{ text: context }], labelled)) given++;
  }
  console.info(`${stores}: Claude was given the answer to ${given} of ${questions.length}`);
  return { share: given / questions.length, context };
}

testWithModel("Claude is given the answering passage", async () => {
  const shares = [];
  for (const store of STORES.filter((name) => answerableAt(name).length > 0)) {
    shares.push((await givenToClaude([store], answerableAt(store))).share);
  }
  expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeGreaterThanOrEqual(0.96);
});

testWithModel("Claude is given the answering passage when all the stores' pages together pass its budget", async () => {
  const { share, context } = await givenToClaude(STORES, answerableAt(...STORES));
  expect(context).toContain("The store has more passages");
  expect(share).toBeGreaterThanOrEqual(0.96);
});
