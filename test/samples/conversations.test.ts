// Natural conversations with no key, against each turn's model-labelled checks. docs/measurements.md has the figures.

import { join } from "node:path";
import { expect } from "vitest";
import { DEMO_FOLDER } from "../../server/package.ts";
import { testBothWays } from "../support/embeddings.ts";
import { quotesIn, readQuestions } from "../support/policy.ts";
import { cardsOf, idsOf, openShop } from "../support/shop.ts";

const SAMPLES = process.env.FLOORWALKER_SAMPLES;

const CHECKS = {
  anyCard: (ids, parts) => idsOf(cardsOf(parts)).some((id) => ids.includes(id)),
  allCards: (groups, parts) => groups.every((ids) => CHECKS.anyCard(ids, parts)),
  noCard: (ids, parts) => !CHECKS.anyCard(ids, parts),
  maxPrice: (most, parts) => cardsOf(parts).every(({ price }) => Number(price?.amount ?? 0) <= most),
  quoteHasAny: (strings, parts) => CHECKS.shownHasAny(strings, quotesIn(parts)),
  shownHasAny: (strings, parts) =>
    parts.some(({ others: _, chips: __, ...shown }) => strings.some((text) => JSON.stringify(shown).includes(text))),
  anyNotice: (codes, parts) => parts.some(({ code }) => codes.includes(code)),
  anyPart: (types, parts) => parts.some(({ type }) => types.includes(type)),
  noPart: (types, parts) => !CHECKS.anyPart(types, parts),
};

testBothWays("most natural turns are right", async (hasModel) => {
  const shops = new Map();
  const outcomes = [];
  for (const { store, files, page, lang, turns } of readQuestions(
    join(SAMPLES, "conversations", "conversations.jsonl"),
  )) {
    const paths = files.map((file) => (file === "--demo" ? join(DEMO_FOLDER, "exports") : join(SAMPLES, file)));
    if (!shops.has(store)) shops.set(store, await openShop({ files: {}, paths, hasModel }));
    const shopper = shops.get(store).shopper("192.0.2.1");
    for (const turn of turns) {
      const parts = await shopper.ask(turn.message, { page, lang });
      outcomes.push(Object.entries(turn.expect).every(([name, wanted]) => CHECKS[name](wanted, parts)));
    }
  }

  const right = outcomes.filter(Boolean).length / outcomes.length;
  console.info("Natural turns", { hasModel, right });
  expect(right).toBeGreaterThanOrEqual(hasModel ? 0.7 : 0.55);
});
