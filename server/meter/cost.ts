// What a call can cost at most, and what it did cost. Both are whole micro-dollars, rounded up once.

import { z } from "zod";
import type { Model, Rates } from "./models.ts";

/** The API adds a prompt of its own for tools, and for an answer's schema. */
const HIDDEN_PROMPT_TOKENS = 1000;
/** US-only inference costs a tenth more, and a workspace can switch it on without our asking. */
const LIST_TENTHS = 10;
const US_ONLY_TENTHS = 11;

const tokens = z.int().min(0);

export const usageSchema = z.object({
  input_tokens: tokens,
  output_tokens: tokens,
  cache_creation_input_tokens: tokens.nullish(),
  cache_read_input_tokens: tokens.nullish(),
  cache_creation: z.object({ ephemeral_1h_input_tokens: tokens.nullish() }).nullish(),
  inference_geo: z.string().nullish(),
});
export type Usage = z.infer<typeof usageSchema>;

/**
 * No token is shorter than a byte, once the text is normalised as a tokenizer may normalise it. Thinking that is
 * passed back can count for more than its visible bytes, so the tokens that made it are added.
 */
export function worstCaseMicros(model: Model, body: object, thinkingTokens: number): number {
  const json = JSON.stringify(body);
  const bytes = Math.max(Buffer.byteLength(json), Buffer.byteLength(json.normalize("NFKC")));
  const promptTokens = bytes + HIDDEN_PROMPT_TOKENS + thinkingTokens;
  const rates = pickRates(model, promptTokens);
  const highestInputNanos = Math.max(rates.inputNanos, rates.cacheWriteNanos, rates.cacheReadNanos);
  return toMicros(promptTokens * highestInputNanos + model.maxTokens * rates.outputNanos, US_ONLY_TENTHS);
}

export function costMicros(model: Model, usage: Usage): number {
  const written = usage.cache_creation_input_tokens ?? 0;
  const writtenForAnHour = Math.min(written, usage.cache_creation?.ephemeral_1h_input_tokens ?? 0);
  const read = usage.cache_read_input_tokens ?? 0;
  const rates = pickRates(model, usage.input_tokens + written + read);
  const nanos =
    usage.input_tokens * rates.inputNanos +
    (written - writtenForAnHour) * rates.cacheWriteNanos +
    writtenForAnHour * rates.cacheWriteHourNanos +
    read * rates.cacheReadNanos +
    usage.output_tokens * rates.outputNanos;
  return toMicros(nanos, usage.inference_geo === "us" ? US_ONLY_TENTHS : LIST_TENTHS);
}

function pickRates({ rates, longPrompt }: Model, promptTokens: number): Rates {
  return longPrompt && promptTokens > longPrompt.overTokens ? longPrompt.rates : rates;
}

function toMicros(nanos: number, tenths: number): number {
  return Math.ceil((nanos * tenths) / 10_000);
}
