// Where a product has each term of a search.

import { toTerm } from "../text/terms.ts";
import type { Candidate } from "./candidates.ts";
import type { QueryTerm } from "./query-terms.ts";
import type { Spelling } from "./spellings.ts";

const FIELDS = ["title", "labels", "body"] as const;
const STRENGTHS = { title: 1, labels: 0.7, body: 0.35, anotherWord: 0.72, relative: 0.7 };
/** The endings that make one word from another. A plural is the same word. */
const ENDING = /(ing|ed|er|or|al|ic|ion|ive|able|ful|ness|ment)s?$/;

export interface Match {
  term: QueryTerm;
  /** The best field that has it, if any does. */
  field?: (typeof FIELDS)[number];
  spelling?: Spelling;
  /** From 0 to 1, by its field and the likeness of its spelling. */
  strength: number;
  /** It stands right after the term that is before it in the search, as it does there. */
  isAdjacent: boolean;
  /** The stemmer makes one term of "dress" and "dressing", and of "organic" and "organizer". */
  onlySharesStem: boolean;
}

export function matchTerms(candidate: Candidate, terms: QueryTerm[]): Match[] {
  const matches = terms.map((term) => matchTerm(term, candidate));
  for (const [index, match] of matches.entries()) {
    const [before, own] = [matches[index - 1]?.spelling?.phrase, match.spelling?.phrase];
    if (!before || !own) continue;
    const pair = `${before} ${own}`;
    // "Back" and "pack" both match "backpack".
    match.isAdjacent = before === own || FIELDS.some((field) => hasPhrase(candidate[field], pair));
  }
  return matches;
}

function matchTerm(term: QueryTerm, candidate: Candidate): Match {
  const match: Match = {
    term,
    field: undefined,
    spelling: undefined,
    strength: 0,
    isAdjacent: false,
    onlySharesStem: false,
  };
  for (const field of FIELDS) {
    if (STRENGTHS[field] <= match.strength) break;
    // A guess was made among titles, and is too weak to stand on a description.
    const counts = ({ phrase, isGuess }: Spelling): boolean =>
      !(isGuess && field === "body") && hasPhrase(candidate[field], phrase);
    const spelling = term.found.find(counts);
    const strength = STRENGTHS[field] * (spelling?.likeness ?? 0);
    if (strength > match.strength) Object.assign(match, { field, spelling, strength });
  }
  match.onlySharesStem = onlySharesStem(match, candidate);
  if (match.onlySharesStem) match.strength = STRENGTHS.anotherWord;
  if (!match.field && term.relatives.some((word) => hasPhrase(candidate.title, word)))
    match.strength = STRENGTHS.relative;
  return match;
}

function onlySharesStem({ term, field, spelling }: Match, { wording }: Candidate): boolean {
  if (field !== "title" || term.role !== "name" || hasPhrase(wording, term.word)) return false;
  const written = wording.split(" ").filter((word) => toTerm(word) === spelling?.phrase);
  const isItsOwnTerm = spelling?.phrase === toTerm(term.word) && written.length > 0;
  return isItsOwnTerm && !written.some((word) => ENDING.exec(word)?.[1] === ENDING.exec(term.word)?.[1]);
}

/** Whole terms only. This runs thousands of times a search, so it makes no new string. */
export function hasPhrase(terms: string, phrase: string): boolean {
  for (let at = terms.indexOf(phrase); at >= 0; at = terms.indexOf(phrase, at + 1)) {
    const end = at + phrase.length;
    if ((at === 0 || terms[at - 1] === " ") && (end === terms.length || terms[end] === " ")) return true;
  }
  return false;
}
