// The one normaliser. Import writes its terms into the indexes and search looks the same terms up, so a change
// here needs a store migration that indexes everything again.

import { stemmer } from "stemmer";
import { COMMON } from "./word-lists.ts";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー";
const WORD = new RegExp(`[${UNSPACED}]+|\\d+(?:[./]\\d+)?|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`, "gu");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
/** Printable ASCII with no apostrophe, as most text is. */
const ALREADY_PLAIN = /^[ -&(-_a-~]*$/;
const MAX_REMEMBERED_WORDS = 50_000;
const MAX_REMEMBERED_LENGTH = 12;

/** Letters that Unicode does not take apart into a plain letter and its accent. */
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/** Spellings of one word, which the stemmer does not know to be one. */
const SAME_TERM = new Map(
  COMMON.phrases("same term")
    .map((group) => wordList(group).map(stemmer))
    .flatMap(([first, ...others]) => others.map((other) => [other, first as string])),
);

/** Stores and shoppers write sizes and amounts in many ways. */
const MEASURE_REWRITES: [written: RegExp, plain: string][] = [
  [/(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?![\d,])/g, "$1$2"],
  [/(?<![\d.,])(\d+),(\d{1,2})(?![\d,])/g, "$1.$2"],
  [/(?<![\p{L}\d.])\.(?=\d)/gu, "0."],
  [/(\d\.\d*?[1-9])0+(?!\d)|(\d)\.0+(?!\d)/g, "$1$2"],
  // "12 in navy" and "2 in 1" are not lengths, so a spaced "in" needs its full stop.
  [/(\d)(?: ?(?:["”]|''|′′)|[ -]?in\.|in(?![a-wyz\d]))/gi, "$1 inch "],
  [/(\d)['’′](?![a-wyz])/gi, "$1 ft "],
  [/(\d) ?[×*] ?(?=\d)/g, "$1 x "],
  [/(\d ?(?:inch|ft|cm|mm))x(?= ?\d)/gi, "$1 x "],
];

/** Lower case, with no accents or apostrophes. */
export function fold(text: string): string {
  if (ALREADY_PLAIN.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u0591-\u05bd\u064b-\u0652'’`]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** "12oz Café-Mugs" gives 12, oz, cafe, mugs. Scripts that use no spaces give overlapping pairs of characters. */
export function toWords(text: string): string[] {
  const runs = toRuns(text);
  return runs.some(isUnspaced) ? runs.flatMap((run) => (isUnspaced(run) ? toPairs(run) : run)) : runs;
}

/** As `toWords`, but a stretch of a script that uses no spaces stays whole. */
export function toRuns(text: string): string[] {
  const folded = fold(withPlainMeasures(text.replace(/[™®]/g, " ")));
  return folded.replace(/\bt[- ]?(shirts?)\b/g, "tee $1").match(WORD) ?? [];
}

export function isUnspaced(word: string): boolean {
  return STARTS_UNSPACED.test(word);
}

function toPairs(run: string): string[] {
  const characters = [...run];
  if (characters.length === 1) return characters;
  return characters.slice(1).map((character, index) => `${characters[index]}${character}`);
}

/** Stemming would be most of an import's time, and a catalog uses the same few thousand words throughout. */
const termsByWord = new Map<string, string>();

export function toTerm(word: string): string {
  const known = termsByWord.get(word);
  if (known !== undefined) return known;
  const stem = stemmer(word);
  const term = SAME_TERM.get(stem) ?? stem;
  if (termsByWord.size >= MAX_REMEMBERED_WORDS) termsByWord.clear();
  // A longer string may be a view of the whole description that it came from, and would keep that in memory.
  if (word.length <= MAX_REMEMBERED_LENGTH) termsByWord.set(word, term);
  return term;
}

export function toTerms(text: string): string[] {
  return toWords(text).map(toTerm);
}

/** A SKU as a single term, however it is punctuated. */
export function codeTerm(code: string): string {
  return fold(code).replace(/[^\p{L}\p{N}]/gu, "");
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

const FILLER = new Set(COMMON.words("filler"));
const NEGATIONS = new Set(COMMON.words("negations"));

export function isNegation(word: string): boolean {
  return NEGATIONS.has(word);
}

export function isFiller(word: string): boolean {
  return FILLER.has(word);
}

/** The distinct terms that say what a question is about. */
export function toContentTerms(text: string): string[] {
  const words = toWords(text).filter((word) => !isFiller(word));
  return [...new Set(words.map(toTerm))];
}

/** `1½"`, `1-1/2 in.` and `1 1/2in` all give "1 1/2 inch". */
function withPlainMeasures(text: string): string {
  if (!/\p{N}/u.test(text)) return text;
  let plain = text
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replaceAll("⁄", "/");
  for (const [written, replacement] of MEASURE_REWRITES) plain = plain.replace(written, replacement);
  return plain;
}
