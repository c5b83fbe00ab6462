// How well a product's words match a search. docs/measurements.md says how the weights were chosen.

import type { Candidate } from "./candidates.ts";
import { type Fit, isTheThing, judgeFit } from "./fit.ts";
import { type Match, matchesIn } from "./matches.ts";
import type { QueryTerm, Role } from "./query-terms.ts";

const ROLE_WEIGHTS: Record<Role, number> = { name: 1, quality: 1, detail: 0.9, optional: 0.9, unit: 0.8, number: 0.7 };
const HEAD_WEIGHT = 1.1;
/** The 12 of a "12 pack", in a search for 12 oz. */
const WITH_ANOTHER_UNIT = 0.5;
const BONUSES = { wordOrder: 0.15, shareOfTitle: 0.2, beingTheThing: 0.1 };

export interface Hit {
  candidate: Candidate;
  titleTerms: string[];
  fit: Fit;
  score: number;
  /** From 0 to 1: how much of the search it has, and in how telling a field. */
  share: number;
  /** It has every word that matters, in some field. */
  hasEveryWord: boolean;
  /** Its title or labels have the thing that is asked for. */
  isInItsName: boolean;
  /** Its title says that it is what the search asks for. */
  isTheThing: boolean;
  /** The search is its whole title, and that is more than one word. */
  isNamed: boolean;
  /** It has just one of the search's words, and that is not both the thing and the rarest of them. */
  isFaint: boolean;
}

export function scoreCandidate(candidate: Candidate, terms: QueryTerm[]): Hit {
  const matches = matchesIn(candidate, terms);
  const titleTerms = candidate.title.split(" ");
  const inTitle = matches.filter(({ field }) => field === "title").length;
  const shareOfTitle = Math.min(1, inTitle / titleTerms.length);
  const wordOrder = matches.filter(({ followsOn }) => followsOn).length / Math.max(1, matches.length - 1);
  const isIt = matches.some((match) => match.term.isHead && isTheThing(candidate, match));
  const bonus =
    BONUSES.wordOrder * wordOrder + BONUSES.shareOfTitle * shareOfTitle + (isIt ? BONUSES.beingTheThing : 0);
  const share = shareMatched(matches);
  return {
    candidate,
    titleTerms,
    fit: judgeFit(candidate, matches),
    score: share * (1 + bonus),
    share,
    hasEveryWord: matches.every(({ term, field }) => field || term.role === "unit"),
    isInItsName: matches.every(({ term, field }) => !term.isHead || field === "title" || field === "labels"),
    isTheThing: isIt,
    isNamed: titleTerms.length > 1 && shareOfTitle === 1,
    isFaint: isFaint(matches, terms),
  };
}

function isFaint(matches: Match[], terms: QueryTerm[]): boolean {
  const found = matches.filter(
    ({ term, strength }) => strength > 0 && term.role !== "optional" && term.role !== "unit",
  );
  const [only] = found;
  return only !== undefined && found.length === 1 && isFaintAlone(only.term, terms);
}

export function isFaintAlone({ isHead, weight }: QueryTerm, terms: QueryTerm[]): boolean {
  return !isHead || terms.some((other) => other.role === "name" && other.weight > weight);
}

function shareMatched(matches: Match[]): number {
  let [matched, all] = [0, 0];
  for (const [index, { term, strength, followsOn }] of matches.entries()) {
    const weight = term.weight * ROLE_WEIGHTS[term.role] * (term.isHead ? HEAD_WEIGHT : 1);
    const next = matches[index + 1];
    const hasAnotherUnit = next?.term.role === "unit" && !next.followsOn;
    all += weight;
    if (term.role !== "unit" || followsOn) matched += weight * strength * (hasAnotherUnit ? WITH_ANOTHER_UNIT : 1);
  }
  return matched / all;
}
