// Where a product has each term of a search.

import type { Candidate } from "./candidates.ts";
import type { QueryTerm } from "./query-terms.ts";

const FIELD_WEIGHTS = { title: 1, labels: 0.7, body: 0.35 };
const FIELDS = ["title", "labels", "body"] as const;

export interface Match {
  term: QueryTerm;
  /** The best field that has it, if any does. */
  field?: (typeof FIELDS)[number];
  phrase?: string;
  /** From 0 to 1, by its field and the likeness of its spelling. */
  strength: number;
  /** It stands right after the term that is before it in the search, as it does there. */
  followsOn: boolean;
}

export function matchesIn(candidate: Candidate, terms: QueryTerm[]): Match[] {
  const matches = terms.map((term) => bestMatchOf(term, candidate));
  for (const [index, match] of matches.entries()) {
    const before = matches[index - 1]?.phrase;
    if (!before || !match.phrase) continue;
    const pair = `${before} ${match.phrase}`;
    // "Back" and "pack" both match "backpack".
    match.followsOn = before === match.phrase || FIELDS.some((field) => hasPhrase(candidate[field], pair));
  }
  return matches;
}

function bestMatchOf(term: QueryTerm, candidate: Candidate): Match {
  let best: Match = { term, strength: 0, followsOn: false };
  for (const field of FIELDS) {
    if (FIELD_WEIGHTS[field] <= best.strength) break;
    const spelling = term.found.find(({ phrase }) => hasPhrase(candidate[field], phrase));
    const strength = FIELD_WEIGHTS[field] * (spelling?.likeness ?? 0);
    if (strength > best.strength) best = { ...best, field, phrase: spelling?.phrase, strength };
  }
  return best;
}

export function hasPhrase(terms: string, phrase: string): boolean {
  return terms.includes(phrase) && ` ${terms} `.includes(` ${phrase} `);
}
