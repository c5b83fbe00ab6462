// Turns a shopper's words into terms that this catalog uses.

import { codeTerm, isUnspaced, runsOf, termOf } from "../text/terms.ts";
import { isGoods } from "./goods.ts";
import type { Catalog } from "./queries.ts";
import { guessAt, looseSplitOf, splitOf } from "./respell.ts";
import { type Spelling, spellingsOf } from "./spellings.ts";
import {
  describes,
  headIndexOf,
  isOptional,
  isPreposition,
  namesNothing,
  otherNameOfUnit,
  UNITS,
} from "./word-roles.ts";

const MAX_WORDS = 48;
const MAX_TERMS = 16;
const LEAST_CODE_LENGTH = 4;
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
  /** Rarer terms weigh more. */
  weight: number;
}

export function queryTermsOf(text: string, catalog: Catalog): QueryTerm[] {
  const code = codeIn(text, catalog);
  if (code)
    return [{ word: code.phrase, role: "name", isHead: true, spellings: [code.phrase], found: [code], weight: 1 }];

  const written = runsOf(text).flatMap(segmentsOf).slice(0, MAX_WORDS);
  const words = written.flatMap((word) => apart(word, catalog));
  const head = headIndexOf(words);
  const spellings = spellingsOf(words, catalog);
  const size = catalog.size();
  const terms = words.flatMap((word, at): QueryTerm[] => {
    const role = roleOf(words, at, head);
    const isRepeated =
      at !== head && !/^\d/.test(word) && role !== "unit" && (words.indexOf(word) < at || word === words[head]);
    if (!role || isRepeated) return [];
    const found = spellings[at] ?? [];
    const surest = found.filter(({ likeness }) => likeness === found[0]?.likeness);
    const weight = Math.log(1 + size / Math.max(1, ...surest.map(({ products }) => products)));
    return [{ word, role, isHead: at === head, spellings: found.map(({ phrase }) => phrase), found, weight }];
  });
  return terms.filter((term, index) => index < MAX_TERMS || term.isHead);
}

/** A SKU, however it is punctuated, alone or in a sentence. */
function codeIn(text: string, catalog: Catalog): Spelling | undefined {
  const looksLikeOne = (token: string): boolean =>
    runsOf(token).length > 1 && /\d|^\W*[a-z]+(?:[-_][a-z]+)+\W*$/i.test(token);
  const codes = [text, ...text.split(/\s+/, MAX_WORDS)].filter(looksLikeOne).map(codeTerm);
  const found = catalog.frequencies(codes.filter((code) => code.length >= LEAST_CODE_LENGTH));
  for (const phrase of codes) {
    const frequency = found.get(phrase);
    if (frequency?.names && !frequency.titles) return { phrase, likeness: 1, ...frequency };
  }
  return undefined;
}

function segmentsOf(run: string): string[] {
  return isUnspaced(run) ? Array.from(SEGMENTER.segment(run), ({ segment }) => segment) : [run];
}

/** Splits "powerbank" where the catalog never writes it so. */
function apart(word: string, catalog: Catalog): string[] {
  const term = termOf(word);
  if (namesNothing(word) || isOptional(word) || catalog.frequencies([term]).size > 0) return [word];
  const sideBySide = splitOf(word, catalog);
  if (sideBySide) return sideBySide;
  const loose = !isGoods(term) && looseSplitOf(word, catalog);
  return loose && !guessAt(word, [], catalog) ? loose : [word];
}

function roleOf(words: string[], at: number, head: number): Role | undefined {
  const word = words[at] as string;
  const followsANumber = /^\d/.test(words[at - 1] ?? "");
  if (at === head) return "name";
  if (followsANumber && (UNITS.has(termOf(word)) || otherNameOfUnit(word))) return "unit";
  if (namesNothing(word)) return undefined;
  if (/^\d/.test(word)) return "number";
  if (isOptional(word) || UNITS.has(termOf(word))) return "optional";
  if (describes(word)) return "quality";
  return at > head && words.slice(head, at).some(isPreposition) ? "detail" : "name";
}
