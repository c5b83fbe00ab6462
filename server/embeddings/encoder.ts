// Turns a text into a vector. A call holds its thread, so this runs only in the model's own process.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import runtime from "onnxruntime-node";
import { FILES, MODEL } from "./model.ts";

/** More than `MODEL.maxTokens` can hold. */
const MAX_CHARACTERS = 1500;
/** English has nine in ten of its words whole in the model's vocabulary, and its neighbours about half. */
const ENGLISH_SHARE = 0.62;

export interface Encoder {
  /** Of length 1. */
  encode(text: string): Promise<Float32Array>;
  /** The model knows only English, and ranks other languages worse than their words do. */
  canRead(text: string): boolean;
}

export async function loadEncoder(folder: string): Promise<Encoder> {
  const readJson = ({ path }: { path: string }): object => JSON.parse(readFileSync(join(folder, path), "utf8"));
  const tokenizer = new Tokenizer(readJson(FILES.tokenizer), readJson(FILES.tokenizerConfig));
  const session = await runtime.InferenceSession.create(join(folder, FILES.weights.path), {
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // Either would hold on to the memory of the longest text so far.
    enableCpuMemArena: false,
    enableMemPattern: false,
  });

  async function encode(text: string): Promise<Float32Array> {
    const all: number[] = tokenizer.encode(text.slice(0, MAX_CHARACTERS)).ids;
    // The last token marks the end, so a cut keeps it.
    const ids = all.length > MODEL.maxTokens ? [...all.slice(0, MODEL.maxTokens - 1), ...all.slice(-1)] : all;
    const toTensor = (values: number[]): runtime.Tensor =>
      new runtime.Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);
    const output = await session.run({
      input_ids: toTensor(ids),
      attention_mask: toTensor(ids.map(() => 1)),
      token_type_ids: toTensor(ids.map(() => 0)),
    });
    return poolTokens(output.last_hidden_state?.data as Float32Array);
  }

  function canRead(text: string): boolean {
    const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
    const known = words.filter((word) => /^[a-z]+$/.test(word) && tokenizer.token_to_id(word) !== undefined);
    return known.length >= ENGLISH_SHARE * words.length;
  }

  return { encode, canRead };
}

function poolTokens(tokens: Float32Array): Float32Array {
  const sum = new Float32Array(MODEL.dimensions);
  for (let at = 0; at < tokens.length; at++) {
    sum[at % MODEL.dimensions] = (sum[at % MODEL.dimensions] as number) + (tokens[at] as number);
  }
  return normalize(sum);
}

export function normalize(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}
