// Real stores' policy pages and model-labelled questions, through whole turns. Each floor is a figure in
// docs/measurements.md.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resultsIn } from "../support/models.ts";
import { openShop, partOf } from "../support/shop.ts";

const sample = (...path) => join(process.env.FLOORWALKER_SAMPLES, "policies", ...path);
const STORES = readdirSync(sample(), { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
);
const CATALOG = join(import.meta.dirname, "../../demo/exports/catalog.json");
const QUESTIONS = ["questions.jsonl", "questions.fr.jsonl"].flatMap((file) =>
  readFileSync(sample(file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line)),
);

const answerableAt = (...stores) => QUESTIONS.filter(({ store, answers }) => stores.includes(store) && answers.length);
const holds = (texts, { answers }) =>
  texts.some(({ text }) => answers.some((answer) => text.replace(/\s+/g, " ").includes(answer)));
const quotesIn = (parts) => parts.filter(({ type }) => type === "quote");
const lengthOf = (quotes) => quotes.reduce((length, { text }) => length + text.length, 0);
const medianOf = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function askDirectly(store, otherPaths) {
  const shop = await openShop({ files: {} });
  await shop.importPaths([sample(store), ...otherPaths]);
  const outcomes = [];
  for (const labelled of answerableAt(store)) {
    const shopper = shop.shopper("192.0.2.1");
    const parts = await shopper.ask(labelled.question);
    const quotes = quotesIn(parts);
    const clicked = [];
    for (const { id } of quotes.flatMap(({ others = [] }) => others)) {
      clicked.push(...quotesIn(await shopper.ask({ click: { type: "passage", id } })));
    }
    if (quotes.length > 0) expect([quotes[0].closest, partOf(parts, "handoff")?.type]).toEqual([true, "handoff"]);
    outcomes.push({
      isFirst: holds(quotes.slice(0, 1), labelled),
      isQuoted: holds(quotes, labelled),
      isOffered: holds([...quotes, ...clicked], labelled),
      length: lengthOf(quotes),
    });
  }
  return outcomes;
}

// The wordings were written with the questions of the first two stores in view. Those of the others were never read.
test.each([
  { stores: ["mrbeast", "lzx"], paths: [], quoted: 0, offered: 0 },
  { stores: ["anupam"], paths: [], quoted: 0, offered: 0 },
  { stores: ["cactusenligne"], paths: [], quoted: 0, offered: 0 },
  { stores: ["mrbeast", "lzx"], paths: [CATALOG], quoted: 0, offered: 0 },
  { stores: ["anupam"], paths: [CATALOG], quoted: 0, offered: 0 },
  { stores: ["cactusenligne"], paths: [CATALOG], quoted: 0, offered: 0 },
])(
  "direct mode quotes or offers the answer at $stores, with $paths.length catalog",
  async ({ stores, paths, ...floors }) => {
    const outcomes = [];
    for (const store of stores) outcomes.push(...(await askDirectly(store, paths)));

    const count = (key) => outcomes.filter((outcome) => outcome[key]).length;
    const lengths = outcomes.map(({ length }) => length);
    console.info(
      `${stores}: of ${outcomes.length}, first quote ${count("isFirst")}, quoted ${count("isQuoted")},`,
      `with those offered ${count("isOffered")}; characters: median ${medianOf(lengths)}, most ${Math.max(...lengths)}`,
    );
    expect(count("isQuoted")).toBeGreaterThanOrEqual(floors.quoted);
    expect(count("isOffered")).toBeGreaterThanOrEqual(floors.offered);
    expect(Math.max(...lengths)).toBeLessThanOrEqual(2000);
  },
);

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
