// What one product's record lets the model say about it.

import type { Listing } from "../../../tools/catalog/queries.ts";
import { isFiller, termOf, wordList, wordsOf } from "../../../tools/text/terms.ts";
import { measureAt } from "./measures.ts";
import { speaksOfTrade } from "./open-words.ts";
import { plainWordsOf, spelledOneWay } from "./spelling.ts";
import { deniedIn, QUALIFIER, runsLentTo, type Statement, sentencesIn, statementsIn } from "./statements.ts";
import { LINKING } from "./vocabulary.ts";

export interface Facts extends Lent {
  product: Listing;
  /** The words that name it, in both numbers. */
  names: Set<string>;
  statements: Statement[];
  /** The terms of what its record denies. */
  denied: Set<string>;
}

interface Lent {
  words: Set<string>;
  /** Neighbouring words, such as "12 oz" and "bpa free". */
  pairs: Set<string>;
  /** Each figure, with what it measures. */
  measures: Set<string>;
  /** The statements that lend these, with a space at each end. */
  sentences: string[];
}

/** A run this long is a quotation, whatever its words. */
const QUOTED_WORDS = 4;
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
  const sentences = [...sentencesIn(product.lines), ...tags.map(spelledOneWay)];
  const isPlanted = sentences.some((sentence) => SPEAKS_TO_A_MODEL.test(plainWordsOf(sentence).join(" ")));
  const values = new Set(product.variants.flatMap((variant) => variant.options.map(({ value }) => value)));
  // A label has no grammar, so its punctuation takes nothing back.
  const labels = [product.title, product.brand ?? "", product.category ?? "", ...values].map((label) =>
    plainWordsOf(label).join(" "),
  );
  const titleWords = wordsOf(product.title).filter((word) => standsAlone(word) && !COMMITS_OR_DENIES.test(word));
  const names = new Set(titleWords.flatMap((word) => [word, `${word}s`, word.replace(/s$/, "")]));
  const statements = [...labels, ...(isPlanted ? [] : sentences)]
    .filter((sentence) => !COMMITS_OR_DENIES.test(plainWordsOf(sentence).join(" ")))
    .flatMap((sentence) => statementsIn(sentence, names));
  const denied = sentences
    .flatMap((sentence) => [...deniedIn(sentence), ...freeOfIn(plainWordsOf(sentence))])
    .filter((word) => standsAlone(word) && !names.has(word));
  return {
    product,
    names,
    statements,
    denied: new Set(denied.map(termOf)),
    ...lentBy(statements.map(({ words }) => words)),
  };
}

function freeOfIn(words: string[]): string[] {
  return words.filter((_, index) => words[index + 1] === "free");
}

/** Not even an opinion, which needs no record, may use a word that the record denies. "Lead free" denies it too. */
export function contradicts(said: string[], { denied }: Facts): boolean {
  return said.some((word, index) => denied.has(termOf(word)) && said[index + 1] !== "free");
}

/** Only what the record vouches for in a clause of these words. */
export function factsFor(said: string[], facts: Facts): Facts {
  const terms = new Set(said.map(termOf));
  return { ...facts, ...lentBy(facts.statements.flatMap((statement) => runsLentTo(terms, statement))) };
}

function lentBy(lent: string[][]): Lent {
  return {
    sentences: lent.map((words) => ` ${words.join(" ")} `),
    words: new Set(lent.flat()),
    pairs: new Set(lent.flatMap((words) => words.slice(1).map((word, index) => `${words[index]} ${word}`))),
    measures: new Set(
      lent.flatMap((words) => words.flatMap((word, index) => (COUNT.test(word) ? measureAt(words, index) : []))),
    ),
  };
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
  if (/^\d/.test(word) && /^(?:oz|hours)$/.test(after) && !facts.measures.has(measureAt(words, index))) return false;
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
