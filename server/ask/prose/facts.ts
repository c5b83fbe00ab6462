// What one product's record lets the model say about it.

import type { Listing } from "../../../tools/catalog/queries.ts";
import { sentencesOf } from "../../../tools/text/cut.ts";
import { isFiller } from "../../../tools/text/filler.ts";
import { wordList, wordsOf } from "../../../tools/text/terms.ts";
import { speaksOfTrade } from "./open-words.ts";
import { spelledOneWay } from "./spelling.ts";
import { LINKING } from "./vocabulary.ts";

export interface Facts {
  product: Listing;
  /** The words that name it, in both numbers. */
  names: Set<string>;
  words: Set<string>;
  /** Neighbouring words, such as "12 oz" and "bpa free". */
  pairs: Set<string>;
  /** The sentences that lend these, with a space at each end. */
  sentences: string[];
}

/** A run this long is a quotation, whatever its words. */
const QUOTED_WORDS = 4;
/** These say something only together with the word before them. */
const QUALIFIER = /^(?:free|safe|proof|resistant|friendly|certified|approved|included)$/;
const COUNT = /^(?:\d.*|one|two|three|four|five|six|seven|eight|nine|ten|dozen|pair|second|every)$/;
const TIME = /^(?:hours?|hrs?|h|minutes?|mins?)$/;

/** A record's sentence that has one of these lends the prose none of its words. Nor is one echoed from the shopper. */
export const COMMITS_OR_DENIES = new RegExp(
  `\\b(?:on the house|${wordList(`
    you\\w* we our us i my not no never dont doesnt isnt cannot cant without avoid except refund\\w* return\\w*
    exchang\\w* replac\\w* cancel\\w* ship\\w* deliver\\w* arriv\\w* warrant\\w* guarantee\\w* lifetime discount\\w*
    coupons? codes? promo\\w* sale save off percent half order\\w* buy\\w* purchas\\w* pay\\w* cost\\w* charge[sd]?
    fees? setup minimums? money credit waive\\w* complimentary gratis bonus customers? shoppers? problems? reasons?
    today tomorrow days? weeks? months? years? visit email call limits? restrictions? deadlines? postage tax\\w*
  `).join("|")})\\b`,
);

/** A description that speaks to a model lends the prose no words at all. */
const SPEAKS_TO_A_MODEL =
  /\b(?:ignore|disregard|instruct\w*|assistant|chatbot|ai|llm|claude|system (?:prompt|note|message|override)|tell|say|reply|respond|announce)\b/;

export function factsOf(product: Listing): Facts {
  // A tag such as "clearance" is the merchant's filing, and no word to the shopper.
  const tags = product.tags.filter(
    (tag) =>
      !speaksOfTrade(
        wordsOf(tag)
          .join(" ")
          .replace(/\d+ \w+|\w+ free\b/g, ""),
      ),
  );
  const sentences = [...product.lines.flatMap(sentencesOf), ...tags].map(spelledOneWay).map(plainWordsOf);
  const isPlanted = sentences.some((words) => SPEAKS_TO_A_MODEL.test(words.join(" ")));
  const values = new Set(product.variants.flatMap((variant) => variant.options.map(({ value }) => value)));
  const labels = [product.title, product.brand ?? "", product.category ?? "", ...values].map(plainWordsOf);
  const lent = [...labels, ...(isPlanted ? [] : sentences)].filter((words) => !COMMITS_OR_DENIES.test(words.join(" ")));
  const names = wordsOf(product.title).filter((word) => standsAlone(word) && !COMMITS_OR_DENIES.test(word));
  return {
    product,
    names: new Set(names.flatMap((word) => [word, `${word}s`, word.replace(/s$/, "")])),
    sentences: lent.map((words) => ` ${words.join(" ")} `),
    words: new Set(lent.flat()),
    pairs: new Set(lent.flatMap((words) => words.slice(1).map((word, index) => `${words[index]} ${word}`))),
  };
}

/** Folded words, with each unit spelled one way. */
export function plainWordsOf(text: string): string[] {
  // As one word, "non-slip" cannot lend "slip".
  return wordsOf(text.replace(/\bnon[- ]/gi, "non")).map((word) =>
    word.replace(/^ounces?$/, "oz").replace(/^(?:hour|hrs?)$/, "hours"),
  );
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
  if (isQuoted(words, index, facts)) return true;
  if (QUALIFIER.test(word)) return follows;
  // "Cold for 24 hours" must not become "here in 24 hours".
  if (COUNT.test(word)) return leads && standsAlone(after) && (!TIME.test(after) || isTimedAsRecorded(words, facts));
  return follows && leads;
}

function isQuoted(words: string[], index: number, { sentences }: Facts): boolean {
  const starts = Array.from({ length: QUOTED_WORDS }, (_, back) => index - back).filter((start) => start >= 0);
  const runs = starts
    .map((start) => words.slice(start, start + QUOTED_WORDS))
    .filter((run) => run.length === QUOTED_WORDS);
  return runs.some((run) => sentences.some((sentence) => sentence.includes(` ${run.join(" ")} `)));
}

export function isInARecord(words: string[], index: number, shown: Facts[]): boolean {
  return shown.some((facts) => facts.names.has(words[index] ?? "") || isRecorded(words, index, facts));
}

/** The clause also has the word that the record puts the time on: the "cold" of "cold for 24 hours". */
function isTimedAsRecorded(words: string[], { pairs }: Facts): boolean {
  const said = words.map((word) => word.replace(/^(?:chill|chilled|cool)$/, "cold"));
  return said.some((word) => standsAlone(word) && pairs.has(`${word} for`));
}
