// Anthropic's list prices as of 2026-12-25, and the request that each model takes.

import type { Config } from "../config/schema.ts";
import { InputError } from "../errors.ts";

/** Nano-dollars a token, since a token can cost a hundredth of a micro-dollar. */
export interface Rates {
  inputNanos: number;
  outputNanos: number;
  cacheWriteNanos: number;
  cacheWriteHourNanos: number;
  cacheReadNanos: number;
}

export interface Model {
  id: string;
  rates: Rates;
  /** A prompt of more tokens than this, cached ones included, prices the whole call at these rates. */
  longPrompt?: { overTokens: number; rates: Rates };
  maxTokens: number;
  effort?: "low";
}

/** From US dollars a million tokens. A cache write costs 1.25 times the input, or twice for an hour. */
function rates(input: number, output: number, cacheRead: number, cacheWrite = input * 1.25): Rates {
  const nanos = (dollars: number): number => Math.ceil(Number((dollars * 1000).toFixed(6)));
  return {
    inputNanos: nanos(input),
    outputNanos: nanos(output),
    cacheWriteNanos: nanos(cacheWrite),
    cacheWriteHourNanos: nanos(input * 2),
    cacheReadNanos: nanos(cacheRead),
  };
}

// Thinking counts toward max_tokens, so a model that thinks needs room for it, and several think at high effort unless
// told. No request sets `thinking`, a sampling value or a forced tool: each of those is a 400 on some model.
const LOW_EFFORT = { maxTokens: 2048, effort: "low" } as const;
const DOES_NOT_THINK = { maxTokens: 512 };
/** An effort is a 400 on a model that has none. */
const UNKNOWN_MODEL = { maxTokens: 2048, effort: undefined };

const HAIKU_LONG_PROMPT = { overTokens: 100_000, rates: rates(0.5, 2.5, 0.05) };

export const MODELS: Model[] = [
  { id: "claude-haiku-5-5", rates: rates(0.1, 0.5, 0.01), longPrompt: HAIKU_LONG_PROMPT, ...LOW_EFFORT },
  { id: "claude-haiku-4-5", rates: rates(1, 5, 0.1), ...DOES_NOT_THINK },
  { id: "claude-haiku-4-5-20251001", rates: rates(1, 5, 0.1), ...DOES_NOT_THINK },
  { id: "claude-sonnet-5-6", rates: rates(2, 10, 0.1), ...LOW_EFFORT },
  { id: "claude-sonnet-5-5", rates: rates(2, 10, 0.1), ...LOW_EFFORT },
  { id: "claude-sonnet-5", rates: rates(2, 10, 0.2), ...LOW_EFFORT },
  { id: "claude-sonnet-4-6", rates: rates(3, 15, 0.3), ...LOW_EFFORT },
  { id: "claude-opus-5-6", rates: rates(4, 20, 0.2), ...LOW_EFFORT },
  { id: "claude-opus-5-5", rates: rates(4, 20, 0.2), ...LOW_EFFORT },
  { id: "claude-opus-5", rates: rates(5, 25, 0.5), ...LOW_EFFORT },
  { id: "claude-opus-4-8", rates: rates(5, 25, 0.5), ...LOW_EFFORT },
  { id: "claude-opus-4-7", rates: rates(5, 25, 0.5), ...LOW_EFFORT },
  { id: "claude-opus-4-6", rates: rates(5, 25, 0.5), ...LOW_EFFORT },
  { id: "claude-opus-4-5", rates: rates(5, 25, 0.5), ...LOW_EFFORT },
  { id: "claude-opus-4-5-20251101", rates: rates(5, 25, 0.5), ...LOW_EFFORT },
  { id: "claude-fable-5-2", rates: rates(8, 40, 0.2), ...LOW_EFFORT },
  { id: "claude-mythos-5-2", rates: rates(8, 40, 0.2), ...LOW_EFFORT },
  { id: "claude-fable-5-1", rates: rates(10, 50, 0.25), ...LOW_EFFORT },
  { id: "claude-mythos-5-1", rates: rates(10, 50, 0.25), ...LOW_EFFORT },
  { id: "claude-fable-5", rates: rates(10, 50, 1), ...LOW_EFFORT },
  { id: "claude-mythos-5", rates: rates(10, 50, 1), ...LOW_EFFORT },
];

/** A call whose price is unknown cannot be capped, so such a model is refused. */
export function findModel({ model: id, prices }: Pick<Config, "model" | "prices">): Model {
  const known = MODELS.find((model) => model.id === id);
  if (prices) {
    const given = rates(prices.input, prices.output, prices.cacheRead ?? prices.input, prices.cacheWrite);
    const { maxTokens, effort } = known ?? UNKNOWN_MODEL;
    return { id, rates: given, maxTokens, effort };
  }
  if (known) return known;
  throw new InputError(
    "unknown_model",
    `No price is known for the model ${id}, so its spend could not be capped. In floorwalker.yaml, name a known ` +
      "model such as claude-haiku-5-5, or give this one's US dollars a million tokens: prices: { input: 1, output: 5 }",
  );
}
