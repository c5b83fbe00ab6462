// What one product's record lets the model say about it.

import type { Listing } from "../../../tools/catalog/queries.ts";
import { sentencesOf } from "../../../tools/text/cut.ts";
import { isFiller } from "../../../tools/text/filler.ts";
import { wordsOf } from "../../../tools/text/terms.ts";
import { LINKING } from "./vocabulary.ts";
import { COMMITS_OR_DENIES, SPEAKS_TO_A_MODEL } from "./wordings.ts";

export interface Facts {
  product: Listing;
  /** The words that name it, in both numbers. */
  names: Set<string>;
  words: Set<string>;
  /** Neighbouring words, such as "12 oz" and "bpa free". */
  pairs: Set<string>;
}

/** These say something only together with the word before them. */
const QUALIFIER = /^(?:free|safe|proof|resistant|friendly|certified|approved|included)$/;
const COUNT = /^(?:\d.*|one|two|three|four|five|six|seven|eight|nine|ten|dozen|pair|second|every)$/;
const TIME = /^(?:hours?|hrs?|h|minutes?|mins?)$/;

export function factsOf(product: Listing): Facts {
  const sentences = product.lines.flatMap(sentencesOf).map(plainWordsOf);
  const isPlanted = sentences.some((words) => SPEAKS_TO_A_MODEL.test(words.join(" ")));
  const values = new Set(product.variants.flatMap((variant) => variant.options.map(({ value }) => value)));
  const labels = [product.title, product.category ?? "", ...values].map(plainWordsOf);
  const lent = [...labels, ...(isPlanted ? [] : sentences)].filter((words) => !COMMITS_OR_DENIES.test(words.join(" ")));
  const names = wordsOf(product.title).filter((word) => standsAlone(word) && !COMMITS_OR_DENIES.test(word));
  return {
    product,
    names: new Set(names.flatMap((word) => [word, `${word}s`, word.replace(/s$/, "")])),
    words: new Set(lent.flat()),
    pairs: new Set(lent.flatMap((words) => words.slice(1).map((word, index) => `${words[index]} ${word}`))),
  };
}

/** Folded words, with each unit spelled one way. */
export function plainWordsOf(text: string): string[] {
  return wordsOf(text).map((word) => word.replace(/^ounces?$/, "oz").replace(/^(?:hour|hrs?)$/, "hours"));
}

/** "Ceramic" means something by itself. "For", "two" and "safe" mean what their neighbours make them mean. */
export function standsAlone(word: string): boolean {
  return !isFiller(word) && !LINKING.has(word) && !QUALIFIER.test(word) && !COUNT.test(word);
}

/** Whether the record has this word, and has it in the same company if it needs any. */
export function isRecorded(words: string[], index: number, facts: Facts): boolean {
  const { words: recorded, pairs } = facts;
  const [before = "", word = "", after = ""] = [words[index - 1], words[index], words[index + 1]];
  const follows = pairs.has(`${before} ${word}`);
  const leads = pairs.has(`${word} ${after}`);
  if (standsAlone(word)) return recorded.has(word) || recorded.has(word.replace(/s$/, ""));
  if (QUALIFIER.test(word)) return follows;
  // "Cold for 24 hours" must not become "here in 24 hours".
  if (COUNT.test(word)) return leads && standsAlone(after) && (!TIME.test(after) || isTimedAsRecorded(words, facts));
  return follows && leads;
}

/** The clause also has the word that the record puts the time on: the "cold" of "cold for 24 hours". */
function isTimedAsRecorded(words: string[], { pairs }: Facts): boolean {
  return words.some((word) => standsAlone(word) && pairs.has(`${word} for`));
}
