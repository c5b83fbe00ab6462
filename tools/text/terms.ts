// The one normaliser. Import writes its terms into the indexes and search looks the same terms up, so a change
// here needs a store migration that indexes everything again.

import { stemmer } from "stemmer";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}ー";
const WORD = new RegExp(`[${UNSPACED}]+|\\d+(?:[./]\\d+)?|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`, "gu");
const UNSPACED_RUN = new RegExp(`^[${UNSPACED}]{2,}`, "u");

const SAME_TERM = new Map([
  ["grei", "grai"],
  ["colour", "color"],
  ["ounc", "oz"],
  ["pound", "lb"],
  ["feet", "ft"],
  ["foot", "ft"],
  ["litr", "liter"],
  ["aluminium", "aluminum"],
  ["jewelleri", "jewelri"],
  ["woman", "women"],
  ["man", "men"],
  ["knive", "knife"],
  ["scarv", "scarf"],
  ["shelv", "shelf"],
]);

/** Lower case, with no accents or apostrophes. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’`]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ß", "ss");
}

/** "12oz Café-Mugs" gives 12, oz, cafe, mugs. Scripts that use no spaces give overlapping pairs of characters. */
export function wordsOf(text: string): string[] {
  const folded = fold(text.replace(/[™®]/g, " "));
  const words = folded.replace(/\bt[- ]?(shirts?)\b/g, "tee $1").match(WORD) ?? [];
  return words.flatMap((word) => (UNSPACED_RUN.test(word) ? pairsOf(word) : word));
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.slice(1).map((character, index) => `${characters[index]}${character}`);
}

export function termOf(word: string): string {
  const stem = stemmer(word);
  return SAME_TERM.get(stem) ?? stem;
}

export function termsOf(text: string): string[] {
  return wordsOf(text).map(termOf);
}

/** A SKU as a single term, however it is punctuated. */
export function codeTerm(code: string): string {
  return wordsOf(code).join("");
}

/** Terms as FTS5 strings. They hold no quotation mark, so nothing that a shopper types is read as syntax. */
export function anyOf(terms: string[]): string {
  return `(${terms.map((term) => `"${term}"`).join(" OR ")})`;
}

export function allOf(terms: string[]): string {
  return `(${terms.map((term) => `"${term}"`).join(" AND ")})`;
}

/** A list of words, written as one string so that it reads as a list. */
export function wordList(list: string): string[] {
  return list.trim().split(/\s+/);
}
