import { join } from "node:path";
import { expect } from "vitest";
import { DEMO_FOLDER } from "../../../server/package.ts";
import { testBothWays } from "../../support/embeddings.ts";
import { askDirectly, figuresOf, readQuestions } from "../../support/policy.ts";

testBothWays(
  "direct mode quotes or offers the answer to model-labelled questions on the demo's pages",
  async (hasModel) => {
    const questions = readQuestions(join(import.meta.dirname, "demo-questions.jsonl"));

    const figures = figuresOf(await askDirectly([join(DEMO_FOLDER, "exports")], questions, hasModel));

    console.info("demo", figures);
    expect(figures.quoted).toBeGreaterThanOrEqual(hasModel ? 0.72 : 0.65);
    expect(figures.offered).toBeGreaterThanOrEqual(0.8);
    expect(figures.longest).toBeLessThanOrEqual(2000);
  },
);
