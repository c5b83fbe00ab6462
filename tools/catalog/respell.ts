// Guesses at a word that the catalog does not have: a typo, an unfinished word, or two words run together.

import { isUnspaced, toTerm } from "../text/terms.ts";
import { findCorrections } from "../text/typos.ts";
import type { Catalog } from "./queries.ts";
import { isGoods } from "./word-roles.ts";

const MAX_LETTERS = 30;
const MAX_GUESSES = 6;
/** The shortest words that may have one typo, and two. Alone, a short word is too easily taken for another. */
const LEAST_LETTERS = { alone: [5, 9], withOthers: [4, 6] };
/** In the log of a guess's odds: each typo costs this much, and each other word that shares a title with it adds it. */
const EVIDENCE = 3;

interface Guess {
  term: string;
  odds: number;
  /** It is so far from what was typed that some title must also have another word of the search. */
  needsSupport: boolean;
}

/** Two words that some title has side by side: "power" and "bank" for "powerbank". */
export function findAdjacentSplit(word: string, catalog: Catalog): string[] | undefined {
  return listSplits(word, 2, catalog).find((halves) => catalog.allInOneTitle([halves.map(toTerm).join(" ")]));
}

/** Two words that some title has anywhere. */
export function findLooseSplit(word: string, catalog: Catalog): string[] | undefined {
  return listSplits(word, 3, catalog).find((halves) => catalog.allInOneTitle(halves.map(toTerm)));
}

function listSplits(word: string, leastLetters: number, catalog: Catalog): string[][] {
  if (!isSpelled(word)) return [];
  const splits: string[][] = [];
  for (let at = leastLetters; at <= word.length - leastLetters; at++) splits.push([word.slice(0, at), word.slice(at)]);
  const found = catalog.frequencies(splits.flat().map(toTerm));
  return splits.filter((halves) => halves.every((half) => found.get(toTerm(half))?.titles));
}

function isSpelled(word: string): boolean {
  return word.length <= MAX_LETTERS && !isUnspaced(word) && !/\d/.test(word);
}

/** The title term that a misspelled word most likely means. `otherTerms` are the rest of the search. */
export function correctTypo(word: string, otherTerms: string[], catalog: Catalog): string | undefined {
  const typosAllowed = (least: number[]): number => least.filter((letters) => word.length >= letters).length;
  const allowed = typosAllowed(otherTerms.length > 0 ? LEAST_LETTERS.withOthers : LEAST_LETTERS.alone);
  if (allowed === 0 || !isSpelled(word) || isGoods(toTerm(word))) return undefined;
  const corrections = findCorrections(word, catalog.titleTerms(`${[...word][0]}*`), allowed);
  const near = corrections.map(({ known, typos }) => ({
    term: known.term,
    needsSupport: typos > typosAllowed(LEAST_LETTERS.alone),
    odds: Math.log(known.titles) - EVIDENCE * typos,
  }));
  if (otherTerms.length === 0) return pickLikeliest(near, otherTerms, catalog);
  return (
    pickLikeliest(near, otherTerms, catalog) ??
    pickLikeliest(guessFirstLetter(toTerm(word), catalog), otherTerms, catalog)
  );
}

function pickLikeliest(guesses: Guess[], otherTerms: string[], catalog: Catalog): string | undefined {
  const weighed = sortByOdds(guesses)
    .slice(0, MAX_GUESSES)
    .flatMap((guess) => {
      const supporters = otherTerms.filter((other) => catalog.allInOneTitle([guess.term, other])).length;
      return guess.needsSupport && supporters === 0 ? [] : { ...guess, odds: guess.odds + EVIDENCE * supporters };
    });
  return sortByOdds(weighed)[0]?.term;
}

/** A last resort: the first letter is rarely the one mistyped, and "goats" must not become "coats". */
function guessFirstLetter(stem: string, catalog: Catalog): Guess[] {
  return [`?${stem}`, `?${stem.slice(1)}`, stem.slice(1)]
    .flatMap((pattern) => catalog.titleTerms(pattern))
    .map(({ term, titles }) => ({ term, needsSupport: true, odds: Math.log(titles) }));
}

function sortByOdds(guesses: Guess[]): Guess[] {
  return guesses.sort((a, b) => b.odds - a.odds);
}
