// Natural conversations with no key, against each turn's model-labelled checks. docs/measurements.md has the figures.

import { join } from "node:path";
import { expect } from "vitest";
import { DEMO_FOLDER } from "../../server/package.ts";
import { testBothWays } from "../support/embeddings.ts";
import { readQuestions } from "../support/policy.ts";
import { checkTurns, shareRight } from "../support/quality.ts";
import { openShop } from "../support/shop.ts";

const SAMPLES = process.env.FLOORWALKER_SAMPLES;

testBothWays("most natural turns are right", async (hasModel) => {
  const shops = new Map();
  const outcomes = [];
  for (const { store, files, ...conversation } of readQuestions(
    join(SAMPLES, "conversations", "conversations.jsonl"),
  )) {
    const paths = files.map((file) => (file === "--demo" ? join(DEMO_FOLDER, "exports") : join(SAMPLES, file)));
    if (!shops.has(store)) shops.set(store, await openShop({ files: {}, paths, hasModel }));
    outcomes.push(...(await checkTurns(shops.get(store).shopper(), conversation)));
  }

  const right = shareRight(outcomes);
  console.info("Natural turns", { hasModel, right });
  expect(right).toBeGreaterThanOrEqual(hasModel ? 0.7 : 0.55);
});
