// The ways in which this catalog writes each word of a search.

import { isUnspaced, termOf, termsOf } from "../text/terms.ts";
import type { Catalog, Frequency } from "./queries.ts";
import { findAdjacentSplit, guessAt } from "./respell.ts";
import { type Kinship, synonymsAt } from "./synonyms.ts";
import { describes, isOptional, mayBePartOfAName, namesNothing, otherNameOfUnit } from "./word-roles.ts";

export interface Spelling extends Frequency {
  /** A term, or several that stand side by side. */
  phrase: string;
  /** How surely it is what the shopper meant, up to 1. */
  likeness: number;
  isGuess?: boolean;
}

/** A spelling that is worth looking up, for `length` words of the search. */
interface Offer {
  phrase: string;
  likeness: number;
  isGuess?: boolean;
  length?: number;
}

const LIKENESS: Record<Kinship | "guess", number> = { own: 1, guess: 0.95, same: 0.75, near: 0.7 };
const MAX_SPELLINGS = 24;
const [LEAST_ROOT, MAX_ROOT] = [4, 30];
/** Each guess reads part of the vocabulary, and a long message may hold dozens of words that no product has. */
const MAX_GUESSED_WORDS = 4;
/** Finding the pairs that end with a character reads all of it. */
const MAX_SCANNED_CHARACTERS = 6;
const MAX_COMPANY = 4;
const INFLECTED = /^([\p{sc=Cyrillic}\p{sc=Greek}]{3,}?)(?:[аеиоуыьюяі]{1,2}|[ое]в|[αεηιουω]{1,2}σ?)?$/u;

/** Surest first. A word that no product has, in any spelling, gets none. */
export function findSpellings(words: string[], catalog: Catalog): Spelling[][] {
  const all = words.map((): Spelling[] => []);
  function take(offers: Offer[], at: number): void {
    for (const { phrase, likeness, isGuess, length = 1 } of offers) {
      const { products, names, titles } = estimateFrequency(phrase, catalog);
      if (products === 0) continue;
      for (const own of all.slice(at, at + length)) own.push({ phrase, likeness, isGuess, products, names, titles });
    }
  }

  const terms = words.map((word) => termsOf(word).join(" "));
  for (const at of words.keys()) {
    take([...writingsAt(words, at, catalog), ...synonymOffers(terms.slice(at), catalog)], at);
  }
  const nouns = [...words.entries()].filter(([, word]) => !namesNothing(word) && !isOptional(word) && !describes(word));
  const company = nouns.flatMap(([at]) => all[at]?.[0]?.phrase ?? []).slice(-MAX_COMPANY);
  for (const [at, word] of nouns.filter(([at]) => all[at]?.length === 0).slice(-MAX_GUESSED_WORDS)) {
    const guess = guessAt(word, company, catalog);
    if (guess)
      take([{ phrase: guess, likeness: LIKENESS.guess, isGuess: true }, ...synonymOffers([guess], catalog)], at);
  }
  return all.map((own) => own.sort((a, b) => b.likeness - a.likeness).slice(0, MAX_SPELLINGS));
}

/** The word itself, another name of its unit, its other forms, and the word joined to the next. */
function writingsAt(words: string[], at: number, catalog: Catalog): Offer[] {
  const [previous = "", word = "", next = ""] = [words[at - 1], words[at], words[at + 1]];
  const unit = /^\d/.test(previous) ? otherNameOfUnit(word) : undefined;
  const mayScan = words.slice(0, at).filter(isOneCharacter).length < MAX_SCANNED_CHARACTERS;
  const phrases =
    unit || !namesNothing(word)
      ? [termsOf(word).join(" "), unit, ...findOtherForms(word, mayScan, catalog)]
      : namesAround([previous, word, next], catalog);
  const offers: Offer[] = phrases.flatMap((phrase) => (phrase ? { phrase, likeness: 1 } : []));

  const joined = word + next;
  const mayJoin = next && /^\p{L}+$/u.test(joined) && !isUnspaced(joined) && !isSentence(word, next);
  if (mayJoin && estimateFrequency(termOf(joined), catalog).titles > 0)
    offers.push({ phrase: termOf(joined), likeness: 1, length: 2 });
  return offers;
}

/** Filler counts where a title has it beside the same neighbour: "trash can", "carry on". */
function namesAround([previous, word, next]: [string, string, string], catalog: Catalog): string[] {
  if (!mayBePartOfAName(word)) return [];
  const isANeighbour = (other: string): boolean =>
    mayBePartOfAName(other) || (other !== "" && !namesNothing(other) && !describes(other));
  return [isANeighbour(previous) ? [previous, word] : [], isANeighbour(next) ? [word, next] : []]
    .map((pair) => pair.map(termOf).join(" "))
    .filter((phrase) => phrase && catalog.allInOneTitle([phrase]));
}

/** "Pull over" may be a pullover, but "a round" is not "around", nor "for mat" "format". */
function isSentence(word: string, next: string): boolean {
  return namesNothing(word) && (word.length <= 3 || namesNothing(next));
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
  return [findAdjacentSplit(word, catalog)?.map(termOf).join(" ") ?? ""];
}

function synonymOffers(terms: string[], catalog: Catalog): Offer[] {
  return synonymsAt(terms, catalog.synonyms)
    .filter(({ kinship, length }) => kinship !== "near" || !catalog.anyInATitle([terms.slice(0, length).join(" ")]))
    .map(({ phrase, length, kinship }) => ({ phrase, length, likeness: LIKENESS[kinship] }));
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
