// What part a word plays in a search or a title.

import { isFiller, runsOf, termOf, termsOf } from "../text/terms.ts";
import { SEARCH } from "../text/word-lists.ts";
import { isGoods } from "./goods.ts";
import { isColorOrSize } from "./options.ts";

const SHOPPING = new Set(SEARCH.words("shopping"));
const FOREIGN_FILLER = new Set(runsOf(SEARCH.text("foreign filler")));
const NAME_FILLER = new Set(SEARCH.words("name filler"));
const PREPOSITIONS = new Set(runsOf(SEARCH.text("prepositions")));
export const UNITS = new Set(termsOf(SEARCH.text("units")));
const SHORT_UNITS = SEARCH.phrases("short units").map(termsOf);
const FOREIGN_COLORS = new RegExp(`^(?:${SEARCH.words("foreign color stems").join("|")})h?[aeio]?s?$`);
const MANNER = new Set(termsOf(SEARCH.text("manner")));

export function namesNothing(word: string): boolean {
  return isFiller(word) || SHOPPING.has(word);
}

/** Filler that some names have: a trash can, a pull-out bed, a U lock. */
export function mayBePartOfAName(word: string): boolean {
  return NAME_FILLER.has(word);
}

export function isPreposition(word: string): boolean {
  return PREPOSITIONS.has(word);
}

/** A product that lacks such a word is no worse a fit. */
export function isOptional(word: string): boolean {
  const isParticle = /^\p{sc=Hiragana}+$/u.test(word);
  return FOREIGN_FILLER.has(word) || PREPOSITIONS.has(word) || MANNER.has(termOf(word)) || isParticle;
}

/** A number, unit, color or size, which says what a thing is like and never what it is. */
export function describes(word: string): boolean {
  const term = termOf(word);
  return (
    /^(?:\d|[a-z]$|small$|medium$|large$)/.test(word) ||
    UNITS.has(term) ||
    isColorOrSize(term) ||
    FOREIGN_COLORS.test(word)
  );
}

/** The last noun before the first preposition that follows one: "mug" in "navy mug with a lid". -1 with no noun. */
export function findHeadIndex(words: string[]): number {
  let head = -1;
  for (const [index, word] of words.entries()) {
    if (head >= 0 && isPreposition(word) && !isInsideAName(words, index)) break;
    // The last word of "hand cream" is the thing, and that of "tee cream" is its color.
    const isNoun = !describes(word) || (isGoods(termOf(word)) && !isGoods(termOf(words[head] ?? "")));
    if (isNoun && !namesNothing(word) && !isOptional(word)) head = index;
  }
  return head;
}

/** The "in" of "12 in pan" and of "plug in lamp". */
function isInsideAName(words: string[], at: number): boolean {
  const [before = "", word = ""] = [words[at - 1], words[at]];
  if (/^\d/.test(before)) return true;
  const isAnyGoods = (some: string[]): boolean => some.some((one) => isGoods(termOf(one)) && !describes(one));
  return (
    /^(?:in|on|to|under)$/.test(word) && !isAnyGoods(words.slice(0, at)) && isAnyGoods(words.slice(at + 1, at + 3))
  );
}

/** "watt" for the "w" of "60 w", and the other way round. */
export function otherNameOfUnit(word: string): string | undefined {
  const term = termOf(word);
  return SHORT_UNITS.find((names) => names.includes(term))?.find((name) => name !== term);
}
