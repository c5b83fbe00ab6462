// Works out which of the products shown a clause is about.

import { wordsOf } from "../../../tools/text/terms.ts";
import { type Facts, standsAlone } from "./facts.ts";

const POSITIONS = ["first", "second", "third", "fourth"];
const BY_POSITION = /\bthe (?:first|second|third|fourth|other)(?: one| result| option)?\b/g;
const BY_FEATURE = /\bthe (\w+) (?:one|option|version|model)\b/;
const EVERY = /\b(?:both|these|they|theyre|(?<!\d )each|either|whichever|all of|all (?:three|four))\b/;

/** By title, by a word that only its title has, by position, by a feature, or as before. */
export function subjectsIn(clause: string, shown: Facts[], before: Facts[]): Facts[] {
  const text = ` ${wordsOf(clause).join(" ")} `;
  const words = text.split(" ");
  const isOnlyIts = (word: string, facts: Facts): boolean =>
    facts.names.has(word) && shown.every((other) => other === facts || !other.names.has(word));
  const named = shown.filter(
    (facts, position) =>
      text.includes(` ${titleOf(facts)} `) ||
      text.includes(` the ${POSITIONS[position]} `) ||
      words.some((word) => isOnlyIts(word, facts)),
  );
  if (named.length > 0) return named;
  if (/\bthe other\b/.test(text) && before.length > 0) return shown.filter((facts) => !before.includes(facts));
  if (EVERY.test(text)) return shown;
  const feature = BY_FEATURE.exec(text)?.[1];
  if (feature === undefined) return before;
  const having = shown.filter((facts) => standsAlone(feature) && facts.words.has(feature));
  return having.length === 1 ? having : [];
}

/** "The Harbor Mug", "the mug" and "the second one" all become IT. */
export function withProductsMarked(text: string, shown: Facts[]): string {
  const titled = shown.reduce((rest, facts) => ` ${rest} `.replaceAll(` ${titleOf(facts)} `, " IT ").trim(), text);
  return titled
    .replace(BY_POSITION, "IT")
    .replace(/\bthe (\p{L}+)\b/gu, (phrase, word) => (shown.some(({ names }) => names.has(word)) ? "IT" : phrase))
    .replace(/\b(?:the )?IT(?: IT)*/g, "IT");
}

/** The clause as `promise.ts` reads it: "a mug" is the goods too. */
export function withNamesMarked(words: string[], shown: Facts[]): string {
  return words.map((word) => (shown.some(({ names }) => names.has(word)) ? "IT" : word)).join(" ");
}

function titleOf({ product }: Facts): string {
  return wordsOf(product.title).join(" ");
}
