// Scores how well a product's words match a search, and orders the results.
// docs/measurements.md says how the weights were chosen.

import type { Candidate } from "./candidates.ts";
import { type Fit, isTheThing, judgeFit } from "./fit.ts";
import { type Match, matchTerms } from "./matches.ts";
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
  /** It has only one of the search's words. That is enough only if the word is the main noun, and the rarest. */
  isWeak: boolean;
}

const SOLD_OUT = 0.75;
const ACCESSORY = 0.85;
/** Enough to lead among products that fit about equally well, and no more. */
const FEATURED = 1.1;
const LEADERS = 5;
const LIKE_THE_LEADERS = 0.12;

export function scoreCandidate(candidate: Candidate, terms: QueryTerm[]): Hit {
  const matches = matchTerms(candidate, terms);
  const titleTerms = candidate.title.split(" ");
  const inTitle = matches.filter(({ field }) => field === "title").length;
  const shareOfTitle = Math.min(1, inTitle / titleTerms.length);
  const wordOrder = matches.filter(({ isAdjacent }) => isAdjacent).length / Math.max(1, matches.length - 1);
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
    isWeak: isWeak(matches, terms),
  };
}

function isWeak(matches: Match[], terms: QueryTerm[]): boolean {
  const found = matches.filter(
    ({ term, strength }) => strength > 0 && term.role !== "optional" && term.role !== "unit",
  );
  const [only] = found;
  return only !== undefined && found.length === 1 && isWeakAlone(only.term, terms);
}

export function isWeakAlone({ isHead, weight }: QueryTerm, terms: QueryTerm[]): boolean {
  return !isHead || terms.some((other) => other.role === "name" && other.weight > weight);
}

function shareMatched(matches: Match[]): number {
  let [matched, all] = [0, 0];
  for (const [index, { term, strength, isAdjacent }] of matches.entries()) {
    const weight = term.weight * ROLE_WEIGHTS[term.role] * (term.isHead ? HEAD_WEIGHT : 1);
    const next = matches[index + 1];
    const hasAnotherUnit = next?.term.role === "unit" && !next.isAdjacent;
    all += weight;
    if (term.role !== "unit" || isAdjacent) matched += weight * strength * (hasAnotherUnit ? WITH_ANOTHER_UNIT : 1);
  }
  return matched / all;
}

export function rankHits(hits: Hit[]): Candidate[] {
  const leaders = sortByScore(hits).slice(0, LEADERS);
  const leadingTitles = new Map(leaders.map((hit) => [hit, new Set(hit.titleTerms)]));
  const weighed = hits.map((hit) => {
    // A shopper who names a product wants that one, even if only to hear that it is sold out.
    const stock = hit.candidate.available === 0 && !hit.isNamed ? SOLD_OUT : 1;
    const featuring = hit.candidate.isFeatured ? FEATURED : 1;
    return {
      ...hit,
      score: hit.score * stock * featuring * (1 + LIKE_THE_LEADERS * scoreLikeness(leadingTitles, hit)),
    };
  });
  const lowestThing = Math.min(...weighed.filter(isAskedFor).map(({ score }) => score));
  for (const hit of weighed) {
    if (hit.fit === "accessory") hit.score = Math.min(hit.score, lowestThing) * ACCESSORY;
  }
  return sortByScore(weighed).map(({ candidate }) => candidate);
}

function isAskedFor({ fit, isTheThing }: Hit): boolean {
  return fit === "whole" && isTheThing;
}

function sortByScore(hits: Hit[]): Hit[] {
  return hits.toSorted((a, b) => b.score - a.score);
}

/** From 0 to 1: how much of its title the other top hits share. It breaks ties between products with the same words. */
function scoreLikeness(leadingTitles: Map<Hit, Set<string>>, hit: Hit): number {
  let [shared, compared] = [0, 0];
  for (const [leader, title] of leadingTitles) {
    if (leader === hit) continue;
    shared += hit.titleTerms.filter((term) => title.has(term)).length;
    compared += hit.titleTerms.length;
  }
  return shared / Math.max(1, compared);
}
