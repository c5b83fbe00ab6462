// What part a word plays in a search or a title: a kind of goods, a description, or neither.
//
// The goods are a list of English names. A catalog cannot say which words are missing from it, so without the list
// "clock" would be taken for a typo of "click", and a search for a dishwasher would find every mug that is safe in one.

import { isFiller, toRuns, toTerm, toTerms } from "../text/terms.ts";
import { GOODS, SEARCH } from "../text/word-lists.ts";
import { isColorOrSize } from "./options.ts";

const SHOPPING = new Set(SEARCH.words("shopping"));
const FOREIGN_FILLER = new Set(toRuns(SEARCH.text("foreign filler")));
const NAME_FILLER = new Set(SEARCH.words("name filler"));
const PREPOSITIONS = new Set(toRuns(SEARCH.text("prepositions")));
export const UNITS = new Set(toTerms(SEARCH.text("units")));
const SHORT_UNITS = SEARCH.phrases("short units").map(toTerms);
const FOREIGN_COLORS = new RegExp(`^(?:${SEARCH.words("foreign color stems").join("|")})h?[aeio]?s?$`);
const MANNER = new Set(toTerms(SEARCH.text("manner")));

const ACCESSORIES = new Set(toTerms(GOODS.text("accessories")));
const VAGUE = new Set(toTerms(GOODS.text("vague")));
const MATERIALS = new Set(toTerms(GOODS.text("materials")));
const AISLES = GOODS.text("aisles").split("\n\n");
const AISLE_OF = new Map(AISLES.flatMap((aisle, index) => toTerms(aisle).map((term) => [term, index])));

/** Such as "the", "please" or "buy". */
export function isStopWord(word: string): boolean {
  return isFiller(word) || SHOPPING.has(word);
}

/** Filler that some names have: a trash can, a pull-out bed, a U lock. */
export function mayBePartOfName(word: string): boolean {
  return NAME_FILLER.has(word);
}

export function isPreposition(word: string): boolean {
  return PREPOSITIONS.has(word);
}

/** A product that lacks such a word is no worse a fit. */
export function isOptional(word: string): boolean {
  const isParticle = /^\p{sc=Hiragana}+$/u.test(word);
  return FOREIGN_FILLER.has(word) || PREPOSITIONS.has(word) || MANNER.has(toTerm(word)) || isParticle;
}

/** A number, unit, color or size, which says what a thing is like and never what it is. */
export function describes(word: string): boolean {
  const term = toTerm(word);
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
    const isNoun = !describes(word) || (isGoods(toTerm(word)) && !isGoods(toTerm(words[head] ?? "")));
    if (isNoun && !isStopWord(word) && !isOptional(word)) head = index;
  }
  return head;
}

/** The "in" of "12 in pan" and of "plug in lamp". */
function isInsideAName(words: string[], at: number): boolean {
  const [before = "", word = ""] = [words[at - 1], words[at]];
  if (/^\d/.test(before)) return true;
  const isAnyGoods = (some: string[]): boolean => some.some((one) => isGoods(toTerm(one)) && !describes(one));
  return (
    /^(?:in|on|to|under)$/.test(word) && !isAnyGoods(words.slice(0, at)) && isAnyGoods(words.slice(at + 1, at + 3))
  );
}

/** "watt" for the "w" of "60 w", and the other way round. */
export function otherNameOfUnit(word: string): string | undefined {
  const term = toTerm(word);
  return SHORT_UNITS.find((names) => names.includes(term))?.find((name) => name !== term);
}

export function isMaterial(term: string): boolean {
  return MATERIALS.has(term);
}

export function isGoods(term: string): boolean {
  return isDefinite(term) || isVague(term);
}

export function isAccessory(term: string): boolean {
  return ACCESSORIES.has(term);
}

export function isVague(term: string): boolean {
  return VAGUE.has(term) || ACCESSORIES.has(term);
}

/** It says by itself what a thing is. */
export function isDefinite(term: string): boolean {
  return AISLE_OF.has(term);
}

/** A "Polo Shirt" is a polo, but a "Coffee Mug" is not coffee. */
export function areUnlike(one: string, other: string): boolean {
  return isDefinite(one) && isDefinite(other) && AISLE_OF.get(one) !== AISLE_OF.get(other);
}
