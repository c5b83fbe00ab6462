// Multinomial logistic regression, which learns the intents from the examples each time that it is first needed.
// It is fed a message's letters here, and the message's vector in server/embeddings/.

import { fold } from "../../tools/text/terms.ts";
import { EXAMPLES, type Example, INTENTS } from "./examples.ts";

const PASSES = 10;
const LETTERS_RATE = 2;
/** Learning from less would take most of the time and change nothing. */
const SMALL_ERROR = 0.003;
const LETTER_RUNS = [2, 3, 4];
const MAX_LENGTH = 400;
/** A prime, by which the examples are visited in a mixed order that is the same every time. */
const STRIDE = 7919;

/** A vector of length 1, of which only the places in `at` are not zero. */
export interface Features {
  at: Int32Array;
  values: Float32Array;
}

/** The logarithm of each intent's probability, in the order of `INTENTS`. */
export type Classifier = (features: Features) => number[];

/** It keeps the mean of the weights over the second half of training, so the order of the examples hardly matters. */
export function trainClassifier(rows: { features: Features; label: number }[], size: number, rate: number): Classifier {
  const intents = INTENTS.map(() => ({ latest: new Float32Array(size), mean: new Float32Array(size) }));
  const predict = (kind: "latest" | "mean", features: Features): number[] =>
    toLogProbabilities(intents.map((weights) => dot(weights[kind], features)));
  const steps = PASSES * rows.length;
  for (let step = 0; step < steps; step++) {
    const { features, label } = rows[(step * STRIDE) % rows.length] as (typeof rows)[number];
    const odds = predict("latest", features);
    // A change counts in the mean for the share of that half which is still to come.
    const share = Math.min(1, 2 * (1 - step / steps));
    for (const [intent, { latest, mean }] of intents.entries()) {
      const error = Number(intent === label) - Math.exp(odds[intent] as number);
      if (Math.abs(error) <= SMALL_ERROR) continue;
      add(latest, features, error * rate);
      add(mean, features, error * rate * share);
    }
  }
  return (features) => predict("mean", features);
}

function dot(weights: Float32Array, { at, values }: Features): number {
  let sum = 0;
  for (let index = 0; index < at.length; index++)
    sum += (weights[at[index] as number] as number) * (values[index] as number);
  return sum;
}

function add(weights: Float32Array, { at, values }: Features, times: number): void {
  for (let index = 0; index < at.length; index++) {
    const place = at[index] as number;
    weights[place] = (weights[place] as number) + times * (values[index] as number);
  }
}

export function toLogProbabilities(scores: number[]): number[] {
  const highest = Math.max(...scores);
  const total = Math.log(scores.reduce((sum, score) => sum + Math.exp(score - highest), 0));
  return scores.map((score) => score - highest - total);
}

/** Its words, pairs of words and runs of letters, so that a typo or another ending still shares most of them. */
function listPieces(text: string): Set<string> {
  const words =
    fold(text.slice(0, MAX_LENGTH))
      .replace(/\d+/g, "0")
      .match(/[\p{L}\p{M}0]+/gu) ?? [];
  const pairs = [...words, "$"].map((word, index) => `${words[index - 1] ?? "^"} ${word}`);
  const pieces = new Set([...words.map((word) => `=${word}`), ...pairs]);
  for (const word of words) {
    const padded = `<${word}>`;
    // Two letters tell something only in a script that has many.
    for (const length of LETTER_RUNS.slice(/^[a-z0]/.test(word) ? 1 : 0)) {
      for (let start = 0; start + length <= padded.length; start++) pieces.add(padded.slice(start, start + length));
    }
  }
  return pieces;
}

export function trainOnLetters(examples: Example[]): (text: string) => number[] {
  const places = new Map<string, number>();
  const pieces = examples.map(({ text }) => listPieces(text));
  for (const piece of pieces.flatMap((set) => [...set])) if (!places.has(piece)) places.set(piece, places.size);
  function toFeatures(set: Set<string>): Features {
    const at = new Int32Array([...set].flatMap((piece) => places.get(piece) ?? []));
    return { at, values: new Float32Array(at.length).fill(1 / Math.sqrt(set.size)) };
  }
  const rows = examples.map(({ intent }, index) => ({
    features: toFeatures(pieces[index] as Set<string>),
    label: INTENTS.indexOf(intent),
  }));
  const classify = trainClassifier(rows, places.size, LETTERS_RATE);
  return (text) => classify(toFeatures(listPieces(text)));
}

let byLetters: ReturnType<typeof trainOnLetters> | undefined;

export function classifyByLetters(text: string): number[] {
  byLetters ??= trainOnLetters(EXAMPLES);
  return byLetters(text);
}
