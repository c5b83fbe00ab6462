// Real questions about a product, each asked on its page. docs/measurements.md has the figures.

import { join } from "node:path";
import { expect } from "vitest";
import { testWithModel } from "../support/embeddings.ts";
import { feed } from "../support/fixtures.ts";
import { readQuestions } from "../support/policy.ts";
import { allowForNoise } from "../support/quality.ts";
import { cardsOf, kindsOf, openShop } from "../support/shop.ts";

testWithModel("the line that answers comes first, and a silent listing is admitted", async () => {
  const rows = readQuestions(join(process.env.FLOORWALKER_SAMPLES, "product-questions", "questions.jsonl"));
  const products = rows.map(({ title, lines }, index) => ({
    id: `p${index}`,
    title,
    url: `/products/p${index}`,
    description: lines.map(({ text }) => text).join("\n"),
  }));
  const shop = await openShop({ files: { "feed.json": feed({ products }) }, hasModel: true });
  const [answered, silent] = [[], []];

  for (const [index, { question, lines }] of rows.entries()) {
    const parts = await shop.shopper().ask(question, { page: `https://shop.example.com/products/p${index}` });
    const isAdmitted = kindsOf(parts).includes("not_listed");
    const [first = "no line"] = cardsOf(parts)[0]?.details ?? [];
    const answers = lines.filter(({ label }) => label === 2).map(({ text }) => text.replace(/\s+/g, " "));
    if (answers.length > 0) answered.push(!isAdmitted && answers.some((text) => text.includes(first)));
    else silent.push(isAdmitted);
  }

  const [first, admitted] = [answered, silent].map((outcomes) => outcomes.filter(Boolean).length / outcomes.length);
  console.info("Product questions", { first, admitted });
  expect(first).toBeGreaterThanOrEqual(allowForNoise(0.75, answered.length));
  expect(admitted).toBeGreaterThanOrEqual(allowForNoise(0.65, silent.length));
});
