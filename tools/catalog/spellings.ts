// The ways in which this catalog writes each word of a search.

import { isUnspaced, toTerm, toTerms } from "../text/terms.ts";
import type { Catalog, Frequency } from "./queries.ts";
import { correctTypo, findAdjacentSplit } from "./respell.ts";
import { findSynonyms, type SynonymKind } from "./synonyms.ts";
import { describes, isOptional, isStopWord, mayBePartOfName, otherNameOfUnit } from "./word-roles.ts";

export interface Spelling extends Frequency {
  /** A term, or several that stand side by side. */
  phrase: string;
  /** How surely it is what the shopper meant, up to 1. */
  likeness: number;
  isGuess?: boolean;
}

/** A spelling that is worth looking up, for `length` words of the search. */
interface Alternative {
  phrase: string;
  likeness: number;
  isGuess?: boolean;
  length?: number;
}

const LIKENESS: Record<SynonymKind | "guess", number> = { own: 1, guess: 0.95, same: 0.75, near: 0.7 };
const MAX_SPELLINGS = 24;
const [LEAST_ROOT, MAX_ROOT] = [4, 30];
/** Each guess reads part of the vocabulary, and a long message may hold dozens of words that no product has. */
const MAX_GUESSED_WORDS = 4;
/** Finding the pairs that end with a character reads all of it. */
const MAX_SCANNED_CHARACTERS = 6;
const MAX_OTHER_TERMS = 4;
const INFLECTED = /^([\p{sc=Cyrillic}\p{sc=Greek}]{3,}?)(?:[аеиоуыьюяі]{1,2}|[ое]в|[αεηιουω]{1,2}σ?)?$/u;

/** Surest first. A word that no product has, in any spelling, gets none. */
export function findSpellings(words: string[], catalog: Catalog): Spelling[][] {
  const all = words.map((): Spelling[] => []);
  function addIfInCatalog(alternatives: Alternative[], at: number): void {
    for (const { phrase, likeness, isGuess, length = 1 } of alternatives) {
      const { products, names, titles } = estimateFrequency(phrase, catalog);
      if (products === 0) continue;
      for (const own of all.slice(at, at + length)) own.push({ phrase, likeness, isGuess, products, names, titles });
    }
  }

  const terms = words.map((word) => toTerms(word).join(" "));
  for (const at of words.keys()) {
    addIfInCatalog([...listWrittenForms(words, at, catalog), ...listSynonyms(terms.slice(at), catalog)], at);
  }
  const nouns = [...words.entries()].filter(([, word]) => !isStopWord(word) && !isOptional(word) && !describes(word));
  const otherTerms = nouns.flatMap(([at]) => all[at]?.[0]?.phrase ?? []).slice(-MAX_OTHER_TERMS);
  for (const [at, word] of nouns.filter(([at]) => all[at]?.length === 0).slice(-MAX_GUESSED_WORDS)) {
    const guess = correctTypo(word, otherTerms, catalog);
    if (guess)
      addIfInCatalog(
        [{ phrase: guess, likeness: LIKENESS.guess, isGuess: true }, ...listSynonyms([guess], catalog)],
        at,
      );
  }
  return all.map((own) => own.sort((a, b) => b.likeness - a.likeness).slice(0, MAX_SPELLINGS));
}

/** The word itself, another name of its unit, its other forms, and the word joined to the next. */
function listWrittenForms(words: string[], at: number, catalog: Catalog): Alternative[] {
  const [previous = "", word = "", next = ""] = [words[at - 1], words[at], words[at + 1]];
  const unit = /^\d/.test(previous) ? otherNameOfUnit(word) : undefined;
  const mayScan = words.slice(0, at).filter(isOneCharacter).length < MAX_SCANNED_CHARACTERS;
  const phrases =
    unit || !isStopWord(word)
      ? [toTerms(word).join(" "), unit, ...findOtherForms(word, mayScan, catalog)]
      : findNamesWithFiller([previous, word, next], catalog);
  const alternatives: Alternative[] = phrases.flatMap((phrase) => (phrase ? { phrase, likeness: 1 } : []));

  const joined = word + next;
  const mayJoin = next && /^\p{L}+$/u.test(joined) && !isUnspaced(joined) && !isSentence(word, next);
  if (mayJoin && estimateFrequency(toTerm(joined), catalog).titles > 0)
    alternatives.push({ phrase: toTerm(joined), likeness: 1, length: 2 });
  return alternatives;
}

/** Filler counts where a title has it beside the same neighbour: "trash can", "carry on". */
function findNamesWithFiller([previous, word, next]: [string, string, string], catalog: Catalog): string[] {
  if (!mayBePartOfName(word)) return [];
  const isANeighbour = (other: string): boolean =>
    mayBePartOfName(other) || (other !== "" && !isStopWord(other) && !describes(other));
  return [isANeighbour(previous) ? [previous, word] : [], isANeighbour(next) ? [word, next] : []]
    .map((pair) => pair.map(toTerm).join(" "))
    .filter((phrase) => phrase && catalog.allInOneTitle([phrase]));
}

/** "Pull over" may be a pullover, but "a round" is not "around", nor "for mat" "format". */
function isSentence(word: string, next: string): boolean {
  return isStopWord(word) && (word.length <= 3 || isStopWord(next));
}

function isOneCharacter(word: string): boolean {
  return isUnspaced(word) && [...word].length === 1;
}

function findOtherForms(word: string, mayScan: boolean, catalog: Catalog): string[] {
  // The index holds pairs of such characters, so one alone is found through the pairs that it is part of.
  if (isOneCharacter(word)) {
    const pairs = catalog.titleTerms(mayScan ? `*${word}*` : `${word}*`).sort((a, b) => b.titles - a.titles);
    return pairs.slice(0, MAX_SPELLINGS).map(({ term }) => term);
  }
  // The stemmer knows only English, and a Russian or Greek noun changes its last letters with every case.
  const root = INFLECTED.exec(word)?.[1];
  if (root)
    return catalog.titleTerms(`${root}*`).flatMap(({ term }) => (INFLECTED.exec(term)?.[1] === root ? term : []));
  return [findAdjacentSplit(word, catalog)?.map(toTerm).join(" ") ?? ""];
}

function listSynonyms(terms: string[], catalog: Catalog): Alternative[] {
  return findSynonyms(terms, catalog.synonyms)
    .filter(({ kind, length }) => kind !== "near" || !catalog.anyInATitle([terms.slice(0, length).join(" ")]))
    .map(({ phrase, length, kind }) => ({ phrase, length, likeness: LIKENESS[kind] }));
}

/** Terms that start with this one, or that it starts with: "wooden" for "wood", and "bath" for "bathroom". */
export function findRelatives(term: string, catalog: Catalog): string[] {
  if (term.length < LEAST_ROOT || term.length > MAX_ROOT || term.includes(" ")) return [];
  const lengths = Array.from({ length: term.length - LEAST_ROOT }, (_, index) => index + LEAST_ROOT);
  const roots = catalog.frequencies(lengths.map((length) => term.slice(0, length)));
  const longer = catalog.titleTerms(`${term}?*`).map((other) => other.term);
  return [...roots.keys(), ...longer].slice(0, MAX_SPELLINGS);
}

/** A phrase is no commoner than its rarest word. */
function estimateFrequency(phrase: string, catalog: Catalog): Frequency {
  const terms = phrase.split(" ");
  const found = catalog.frequencies(terms);
  const least = (count: keyof Frequency): number => Math.min(...terms.map((term) => found.get(term)?.[count] ?? 0));
  return { products: least("products"), names: least("names"), titles: least("titles") };
}
