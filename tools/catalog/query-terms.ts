// Turns a shopper's words into terms that this catalog uses.

import { isFiller } from "../text/filler.ts";
import { codeTerm, termOf, termsOf, wordList, wordsOf } from "../text/terms.ts";
import { isColorOrSize, optionTermsOf } from "./options.ts";
import type { Catalog } from "./queries.ts";

const MAX_WORDS = 16;
const MIN_LETTERS_TO_CORRECT = 5;

/** Words about shopping, which say nothing of the product wanted. */
const SHOPPING = new Set(
  wordList(`
    available best browse buy carry catalog come comes cost costs estimate everything find good great ideas interested
    item items nice offer options order price prices pricing product products purchase quote recommend search sell
    stock stuff suggest total
  `),
);
const PREPOSITIONS = new Set(wordList("for with without in to that which made from by on under"));
const UNITS = new Set(termsOf("oz ml inch cm mm ft lb kg gal x size color"));

const SYNONYMS = [
  "hoodie sweatshirt",
  "hat cap beanie",
  "sweater jumper pullover",
  "sneaker trainer",
  "pants trousers",
  "sofa couch",
  "backpack rucksack",
  "notebook journal",
  "flashlight torch",
  "cup mug tumbler",
].map(termsOf);

export interface QueryTerm {
  /** Its spellings in this catalog. Empty when no product has it. */
  spellings: string[];
  /** Rarer terms weigh more. */
  weight: number;
  /** Names the thing itself: "mug" in "navy mug with a lid". */
  isHead: boolean;
}

export function queryTermsOf(text: string, catalog: Catalog): QueryTerm[] {
  const code = text.split(/\s+/).find((token) => isCode(token, catalog));
  if (code) return [{ spellings: [codeTerm(code)], weight: 1, isHead: true }];

  const words = respell(wordsOf(text), catalog);
  const wanted = [...new Set(words.filter(namesSomething))].slice(0, MAX_WORDS);
  const head = headOf(words);
  const size = catalog.size();
  return wanted.map((word) => {
    const found = catalog.frequencies(spellingsOf(termOf(word), catalog));
    const products = Math.max(1, ...[...found.values()].map((counts) => counts.products));
    return { spellings: [...found.keys()], weight: Math.log(1 + size / products), isHead: word === head };
  });
}

function namesSomething(word: string): boolean {
  return !isFiller(word) && !SHOPPING.has(word);
}

function isCode(token: string, catalog: Catalog): boolean {
  const looksLikeOne = wordsOf(token).length > 1 && /\d|^[A-Z-]{5,}\W*$/.test(token);
  return looksLikeOne && catalog.frequencies([codeTerm(token)]).size > 0;
}

/** The last noun before the first preposition that follows one. */
function headOf(words: string[]): string | undefined {
  let head: string | undefined;
  for (const word of words) {
    if (head && PREPOSITIONS.has(word)) break;
    const describes = /^\d/.test(word) || UNITS.has(termOf(word)) || optionTermsOf(word).every(isColorOrSize);
    if (namesSomething(word) && !describes) head = word;
  }
  return head;
}

/** Joins "back pack" and splits "powerbank", where the catalog writes them the other way. */
function respell(words: string[], catalog: Catalog): string[] {
  const isKnown = (word: string): boolean => catalog.frequencies([termOf(word)]).size > 0;
  const isInATitle = (word: string): boolean => catalog.anyInATitle([termOf(word)]);
  const respelled: string[] = [];
  for (const word of words.slice(0, MAX_WORDS * 4)) {
    const previous = respelled.at(-1) ?? "";
    const joined = previous + word;
    const mayJoin = /^[a-z]+$/.test(joined) && previous && namesSomething(previous) && namesSomething(word);
    // A catalog may say "tee" alone, so the "shirt" of "T-shirt" is not looked for.
    if (previous === "tee" && termOf(word) === "shirt") continue;
    if (mayJoin && isInATitle(joined)) {
      respelled[respelled.length - 1] = joined;
    } else if (namesSomething(word) && !isKnown(word)) {
      respelled.push(...(splitsOf(word).find((halves) => halves.every(isInATitle)) ?? [word]));
    } else {
      respelled.push(word);
    }
  }
  return respelled;
}

function splitsOf(word: string): string[][] {
  if (!/^[a-z]{6,24}$/.test(word)) return [];
  const points = Array.from({ length: word.length - 5 }, (_, index) => index + 3);
  return points.map((point) => [word.slice(0, point), word.slice(point)]);
}

function spellingsOf(term: string, catalog: Catalog): string[] {
  const synonyms = SYNONYMS.find((group) => group.includes(term)) ?? [term];
  const found = catalog.frequencies(synonyms);
  if (found.get(term)?.titles) return [term];
  if (found.size > 0) return synonyms;
  const near = [...catalog.frequencies(oneEditFrom(term))].filter(([, counts]) => counts.titles > 0);
  near.sort((a, b) => b[1].titles - a[1].titles);
  return near.slice(0, 1).map(([spelling]) => spelling);
}

/** The first letter stays: it is rarely the one mistyped, and "boats" must not become "coats". */
function oneEditFrom(term: string): string[] {
  if (term.length < MIN_LETTERS_TO_CORRECT || !/^[a-z]{1,24}$/.test(term)) return [];
  const edits: string[] = [];
  for (let at = 1; at <= term.length; at++) {
    const [before, rest] = [term.slice(0, at), term.slice(at)];
    edits.push(before + rest.slice(1), before + rest.slice(1, 2) + rest.slice(0, 1) + rest.slice(2));
    for (const letter of "abcdefghijklmnopqrstuvwxyz")
      edits.push(before + letter + rest, before + letter + rest.slice(1));
  }
  return edits;
}
