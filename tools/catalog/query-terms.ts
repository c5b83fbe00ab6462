// Turns a shopper's words into terms that this catalog uses, or into a SKU however it is punctuated.

import { codeTerm, isUnspaced, toRuns, toTerm, toTerms } from "../text/terms.ts";
import type { Catalog } from "./queries.ts";
import { correctTypo, findAdjacentSplit, findLooseSplit } from "./respell.ts";
import { findRelatives, findSpellings, type Spelling } from "./spellings.ts";
import {
  describes,
  findHeadIndex,
  isGoods,
  isOptional,
  isPreposition,
  isStopWord,
  otherNameOfUnit,
  UNITS,
} from "./word-roles.ts";

const MAX_WORDS = 48;
/** Each of these is looked up in many spellings. */
const MAX_NAMING_WORDS = 24;
const MAX_TERMS = 16;
/** Beside its rarity, so that one rare word does not outweigh two common ones. */
const BASE_WEIGHT = 4;
/** "Back" and "pack" both find "backpack", which is not two words' worth. */
const HALF_A_WORD = 0.7;
const SEGMENTER = new Intl.Segmenter("und", { granularity: "word" });

/**
 * In "sturdy 12 oz navy travel mug with lid", "travel" and "mug" are `name`s, "navy" is a `quality`, "lid" a `detail`
 * and "sturdy" `optional`. A `unit` counts only beside its `number`.
 */
export type Role = "name" | "quality" | "number" | "unit" | "detail" | "optional";

export interface QueryTerm {
  word: string;
  role: Role;
  /** Names the thing itself: "mug" in "navy mug with a lid". */
  isHead: boolean;
  /** Its spellings in this catalog, surest first. One may be a phrase. Empty when no product has it. */
  spellings: string[];
  /** The same, with their counts. */
  found: Spelling[];
  /** Terms that are akin to it. They help to order the products that fit, and never make one fit. */
  relatives: string[];
  /** Rarer terms weigh more. */
  weight: number;
}

/** A catalog serves one request, in which the same words are read several times. */
const termsRead = new WeakMap<Catalog, Map<string, QueryTerm[]>>();

const MIN_SKU_LENGTH = 4;
/** Within a sentence, "long-sleeve" is words, while "LS-NAVY" and "ls200" may be codes. */
const CODE_IN_A_SENTENCE = /\d|^\W*[A-Z]+(?:[-_][A-Z]+)+\W*$/;
const START_OF_A_CODE = /^[a-z]+[-_]?\d[\w-]*$/i;

export function buildQueryTerms(text: string, catalog: Catalog): QueryTerm[] {
  const byText = termsRead.get(catalog) ?? new Map<string, QueryTerm[]>();
  const key = text.trim().replace(/\s+/g, " ");
  const terms = byText.get(key) ?? catalog.inOneRead(() => readQueryTerms(key, catalog));
  termsRead.set(catalog, byText.set(key, terms));
  return terms;
}

function readQueryTerms(text: string, catalog: Catalog): QueryTerm[] {
  const codes = findSkus(text, catalog);
  if (codes.length > 0) {
    const spellings = codes.map(({ phrase }) => phrase);
    return [{ word: text, role: "name", isHead: true, spellings, found: codes, relatives: [], weight: 1 }];
  }

  const written = toRuns(text).flatMap(segmentRun).slice(0, MAX_WORDS);
  const end = written.flatMap((word, at) => (isStopWord(word) ? [] : at))[MAX_NAMING_WORDS];
  const words = written.slice(0, end).flatMap((word) => splitCompound(word, catalog));
  const head = findHeadIndex(words);
  const spellings = findSpellings(words, catalog);
  const size = catalog.size();
  const terms = words.flatMap((word, at): QueryTerm[] => {
    const found = spellings[at] ?? [];
    const role = findRole(words, at, head) ?? (found.length > 0 ? "detail" : undefined);
    if (!role || (role !== "number" && role !== "unit" && isRepeated(words, at, head))) return [];
    const relatives = role === "name" ? findRelatives(toTerm(word), catalog) : [];
    const weight = weighTerm(spellings, at, size);
    return [
      { word, role, isHead: at === head, spellings: found.map(({ phrase }) => phrase), found, relatives, weight },
    ];
  });
  return terms.filter((term, index) => index < MAX_TERMS || term.isHead);
}

function isRepeated(words: string[], at: number, head: number): boolean {
  const word = words[at] as string;
  return at !== head && (words.indexOf(word) < at || word === words[head]);
}

function weighTerm(spellings: Spelling[][], at: number, catalogSize: number): number {
  const own = spellings[at] ?? [];
  const surest = own.filter(({ likeness }) => likeness === own[0]?.likeness);
  const rarity = Math.log(1 + catalogSize / Math.max(1, ...surest.map(({ products }) => products)));
  const neighbours = [...(spellings[at - 1] ?? []), ...(spellings[at + 1] ?? [])];
  const isHalfAWord = neighbours.some((other) => own.some(({ phrase }) => phrase === other.phrase));
  return BASE_WEIGHT + rarity * (isHalfAWord ? HALF_A_WORD : 1);
}

function segmentRun(run: string): string[] {
  return isUnspaced(run) ? Array.from(SEGMENTER.segment(run), ({ segment }) => segment) : [run];
}

/** Splits "powerbank" where the catalog never writes it so. */
function splitCompound(word: string, catalog: Catalog): string[] {
  const term = toTerm(word);
  if (isStopWord(word) || isOptional(word) || catalog.frequencies([term]).size > 0) return [word];
  const sideBySide = findAdjacentSplit(word, catalog);
  if (sideBySide) return sideBySide;
  const loose = !isGoods(term) && findLooseSplit(word, catalog);
  return loose && !correctTypo(word, [], catalog) ? loose : [word];
}

function findRole(words: string[], at: number, head: number): Role | undefined {
  const word = words[at] as string;
  const followsANumber = /^\d/.test(words[at - 1] ?? "");
  if (at === head) return "name";
  if (followsANumber && (UNITS.has(toTerm(word)) || otherNameOfUnit(word))) return "unit";
  if (isStopWord(word)) return undefined;
  if (/^\d/.test(word)) return "number";
  if (isOptional(word) || UNITS.has(toTerm(word))) return "optional";
  if (describes(word)) return "quality";
  return at > head && words.slice(head, at).some(isPreposition) ? "detail" : "name";
}

/** The SKU that is typed, or all that start so when only the start of one is. Empty for a search in words. */
export function findSkus(text: string, catalog: Catalog): Spelling[] {
  const tokens = text.trim().split(/\s+/, MAX_WORDS);
  const whole = tokens.join(" ");
  const typed = tokens.filter((token) => tokens.length === 1 || CODE_IN_A_SENTENCE.test(token));
  const codes = [...(/\d/.test(whole) ? [whole] : []), ...typed]
    .filter((token) => toRuns(token).length > 1)
    .map(codeTerm)
    .filter((code) => code.length >= MIN_SKU_LENGTH);
  const exact = keepSkus(codes, catalog).slice(0, 1);
  const [start] = codes;
  if (exact.length > 0 || !start || !START_OF_A_CODE.test(whole) || catalog.allInOneTitle(toTerms(whole))) return exact;
  // What follows must not go on with its number: TW-101 is the start of TW-101-NAVY, and not of TW-1010.
  return keepSkus(catalog.labelTerms(`${start}[^0-9]*`), catalog);
}

function keepSkus(terms: string[], catalog: Catalog): Spelling[] {
  const found = catalog.frequencies(terms);
  return terms.flatMap((phrase) => {
    const frequency = found.get(phrase);
    return frequency?.names && !frequency.titles ? { phrase, likeness: 1, ...frequency } : [];
  });
}
