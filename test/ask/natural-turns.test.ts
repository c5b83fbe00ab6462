// Natural conversations with the demo store and no key. The turns and their checks are model-written and model-labelled.

import { join } from "node:path";
import { expect } from "vitest";
import { DEMO_FOLDER } from "../../server/package.ts";
import { testBothWays } from "../support/embeddings.ts";
import { readQuestions } from "../support/policy.ts";
import { checkTurns, shareRight } from "../support/quality.ts";
import { openShop } from "../support/shop.ts";

testBothWays("direct mode gets most natural turns right", async (hasModel) => {
  const shop = await openShop({ files: {}, paths: [join(DEMO_FOLDER, "exports")], hasModel });
  const outcomes = [];
  for (const conversation of readQuestions(join(import.meta.dirname, "natural-turns.jsonl"))) {
    outcomes.push(...(await checkTurns(shop.shopper(), conversation)));
  }

  const wrong = outcomes.filter(({ isRight }) => !isRight).map(({ message }) => message);
  console.info("Natural turns", { hasModel, turns: outcomes.length, wrong });
  expect(shareRight(outcomes)).toBeGreaterThanOrEqual(hasModel ? 0.7 : 0.55);
});
