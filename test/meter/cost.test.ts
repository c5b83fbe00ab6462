import fc from "fast-check";
import { expect, test } from "vitest";
import { costMicros, worstCaseMicros } from "../../server/meter/cost.ts";
import { findModel } from "../../server/meter/models.ts";
import { billMicros, MODELS } from "../support/api-rules.ts";

const haiku = findModel({ model: "claude-haiku-5-5" });

test("each kind of token is charged at its own price, and the sum is rounded up once", () => {
  const usage = {
    input_tokens: 1001,
    output_tokens: 201,
    cache_creation_input_tokens: 2001,
    cache_read_input_tokens: 3001,
  };
  // 100.1 + 100.5 + 250.125 + 30.01
  expect(costMicros(haiku, usage)).toBe(481);
  expect(costMicros(haiku, { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: 1 })).toBe(1);
});

test("an hour's cache, US-only inference and a long prompt each raise the price", () => {
  const written = { input_tokens: 0, output_tokens: 0, cache_creation_input_tokens: 1000 };
  expect(costMicros(haiku, { ...written, cache_creation: { ephemeral_1h_input_tokens: 1000 } })).toBe(200);
  expect(costMicros(haiku, { input_tokens: 1000, output_tokens: 0, inference_geo: "us" })).toBe(110);
  expect(costMicros(haiku, { input_tokens: 100_000, output_tokens: 0 })).toBe(10_000);
  expect(costMicros(haiku, { input_tokens: 100_000, output_tokens: 0, cache_read_input_tokens: 1 })).toBe(50_001);
});

test("the meter agrees with a separately written bill on any usage", () => {
  const tokens = fc.nat(150_000);
  const usage = fc.record({
    input_tokens: tokens,
    output_tokens: tokens,
    cache_creation_input_tokens: fc.option(tokens),
    cache_read_input_tokens: fc.option(tokens),
    inference_geo: fc.constantFrom("us", "global", null),
  });
  const agrees = (model, used) => costMicros(findModel({ model }), used) === billMicros(model, used);
  fc.assert(fc.property(fc.constantFrom(...Object.keys(MODELS)), usage, agrees), { seed: 1, numRuns: 500 });
});

test.each([
  ["plain text", "mug ".repeat(500)],
  ["text that normalising makes eleven times longer", "\ufdfa".repeat(2000)],
  ["a prompt past the long-prompt tier", "x".repeat(99_500)],
])("the hold covers a token for every byte of %s", (_, text) => {
  const worst = {
    input_tokens: 0,
    cache_creation_input_tokens: Buffer.byteLength(text.normalize("NFKC")) + 700 + 300,
    output_tokens: haiku.maxTokens,
    inference_geo: "us",
  };
  expect(worstCaseMicros(haiku, { text }, 300)).toBeGreaterThanOrEqual(billMicros(haiku.id, worst));
});

test("a model with no known price is refused, even when a known id is its prefix", () => {
  expect(() => findModel({ model: "claude-sonnet-5-9" })).toThrow(/No price is known for the model claude-sonnet-5-9/);
});

test("prices in the config admit an unknown model", () => {
  const model = findModel({ model: "claude-next", prices: { input: 0.07, output: 3 } });
  expect(costMicros(model, { input_tokens: 1000, output_tokens: 10, cache_read_input_tokens: 1000 })).toBe(170);
});
