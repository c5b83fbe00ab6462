// The order of the products that fit: by their words, then by what they are and whether they can be had.

import type { Candidate } from "./candidates.ts";
import type { Hit } from "./score.ts";

const SOLD_OUT = 0.75;
const ACCESSORY = 0.85;
/** Enough to lead among products that fit about equally well, and no more. */
const FEATURED = 1.1;
const LEADERS = 5;
const LIKE_THE_LEADERS = 0.12;

export function inOrder(hits: Hit[]): Candidate[] {
  const leaders = bestFirst(hits).slice(0, LEADERS);
  const leadingTitles = new Map(leaders.map((hit) => [hit, new Set(hit.titleTerms)]));
  const weighed = hits.map((hit) => {
    // A shopper who names a product wants that one, even if only to hear that it is sold out.
    const stock = hit.candidate.available === 0 && !hit.isNamed ? SOLD_OUT : 1;
    const featuring = hit.candidate.isFeatured ? FEATURED : 1;
    return { ...hit, score: hit.score * stock * featuring * (1 + LIKE_THE_LEADERS * likenessTo(leadingTitles, hit)) };
  });
  const lowestThing = Math.min(...weighed.filter(isAskedFor).map(({ score }) => score));
  for (const hit of weighed) {
    if (hit.fit === "accessory") hit.score = Math.min(hit.score, lowestThing) * ACCESSORY;
  }
  return bestFirst(weighed).map(({ candidate }) => candidate);
}

function isAskedFor({ fit, isTheThing }: Hit): boolean {
  return fit === "whole" && isTheThing;
}

function bestFirst(hits: Hit[]): Hit[] {
  return hits.toSorted((a, b) => b.score - a.score);
}

/** From 0 to 1. Of two products with the same words of the search, the one like the other best hits is the likelier. */
function likenessTo(leadingTitles: Map<Hit, Set<string>>, hit: Hit): number {
  let [shared, compared] = [0, 0];
  for (const [leader, title] of leadingTitles) {
    if (leader === hit) continue;
    shared += hit.titleTerms.filter((term) => title.has(term)).length;
    compared += hit.titleTerms.length;
  }
  return shared / Math.max(1, compared);
}
