// How well a product's words match a search. docs/search.md says how the weights were chosen.

import type { Candidate } from "./candidates.ts";
import { type Fit, fitOf, isTheThing } from "./fit.ts";
import { type Match, matchesIn } from "./matches.ts";
import type { QueryTerm, Role } from "./query-terms.ts";

const ROLE_WEIGHTS: Record<Role, number> = { name: 1, quality: 1, unit: 0.8, detail: 0.8, number: 0.7, optional: 0.5 };
const HEAD_WEIGHT = 1.1;
const BONUSES = { wordOrder: 0.15, shareOfTitle: 0.2, beingTheThing: 0.1 };

export interface Hit {
  candidate: Candidate;
  fit: Fit;
  score: number;
  /** Its title says that it is what the search asks for. */
  isTheThing: boolean;
  /** The search is its whole title, and that is more than one word. */
  isNamed: boolean;
}

export function hitOf(candidate: Candidate, terms: QueryTerm[]): Hit {
  const matches = matchesIn(candidate, terms);
  const inTitle = matches.filter(({ field }) => field === "title").length;
  const shareOfTitle = inTitle / Math.max(inTitle, candidate.title.split(" ").length);
  const wordOrder = matches.filter(({ followsOn }) => followsOn).length / Math.max(1, matches.length - 1);
  const isIt = matches.some((match) => match.term.isHead && isTheThing(candidate, match));
  const bonus =
    BONUSES.wordOrder * wordOrder + BONUSES.shareOfTitle * shareOfTitle + (isIt ? BONUSES.beingTheThing : 0);
  return {
    candidate,
    fit: fitOf(candidate, matches),
    score: shareMatched(matches) * (1 + bonus),
    isTheThing: isIt,
    isNamed: inTitle > 1 && shareOfTitle === 1,
  };
}

function shareMatched(matches: Match[]): number {
  let [matched, all] = [0, 0];
  for (const { term, strength, followsOn } of matches) {
    const weight = term.weight * ROLE_WEIGHTS[term.role] * (term.isHead ? HEAD_WEIGHT : 1);
    all += weight;
    if (term.role !== "unit" || followsOn) matched += weight * strength;
  }
  return matched / all;
}
