import { join } from "node:path";
import { expect, test } from "vitest";
import { DEMO_FOLDER } from "../../../server/package.ts";
import { askDirectly, figuresOf, readQuestions } from "../../support/policy.ts";

test("direct mode quotes or offers the answer to model-labelled questions on the demo's pages", async () => {
  const questions = readQuestions(join(import.meta.dirname, "demo-questions.jsonl"));

  const figures = figuresOf(await askDirectly([join(DEMO_FOLDER, "exports")], questions));

  console.info("demo", figures);
  expect(figures.quoted).toBeGreaterThanOrEqual(36);
  expect(figures.offered).toBeGreaterThanOrEqual(42);
  expect(figures.longest).toBeLessThanOrEqual(2000);
});
