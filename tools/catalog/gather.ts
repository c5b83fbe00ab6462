// Asks the indexes for the products that are worth scoring, at a cost that stays small however common the words are.

import { anyOf } from "../text/terms.ts";
import type { Bounds, Candidate } from "./candidates.ts";
import type { Catalog } from "./queries.ts";
import type { QueryTerm } from "./query-terms.ts";

/** How many products may be ranked for having just one of the words. */
const MAX_SINGLE_MATCHES = 3000;
const MAX_PAIRED_TERMS = 4;
/** The most that a caller shows. With so many that have every word, those with less have no chance. */
const ENOUGH = 24;

/** In tiers: every word in the title and labels, then every word anywhere, then some of them in the title and labels. */
export function gather(catalog: Catalog, terms: QueryTerm[], bounds: Bounds): Candidate[] {
  const named = withWholeName(catalog, terms, bounds);
  const found = new Map(named.map((candidate) => [candidate.id, candidate]));
  function add(candidates: Candidate[]): void {
    for (const candidate of candidates) found.set(candidate.id, candidate);
  }
  for (const match of inDescriptions(neededOf(terms))) {
    // Any of them may be the cheapest.
    if (found.size < ENOUGH || bounds.sort) add(catalog.candidatesByDescription(match, bounds));
  }
  const known = terms.filter(isLookedUp);
  const hasEnough = found.size >= ENOUGH && known.length === neededOf(terms).length;
  const isSettled = hasEnough && (known.length === 2 || named.length >= ENOUGH * 2);
  if (known.length > 1 && !isSettled)
    add(catalog.candidates(someOf(known, hasEnough ? 0 : MAX_SINGLE_MATCHES), bounds));
  return [...found.values()];
}

/** First those that at least name the thing itself. */
function inDescriptions(terms: QueryTerm[]): string[] {
  if (!terms.some(isInADescription)) return [];
  const all = everyOne(terms);
  const head = terms.length > 1 && terms.find(({ isHead }) => isHead);
  return head ? [`{title labels}: ${anyOf(head.spellings)} AND ${all}`, all] : [all];
}

/** The first tier alone. */
export function withWholeName(catalog: Catalog, terms: QueryTerm[], bounds: Bounds): Candidate[] {
  const needed = neededOf(terms);
  return needed.length > 0 ? catalog.candidates(everyOne(needed), bounds) : [];
}

function neededOf(terms: QueryTerm[]): QueryTerm[] {
  const known = terms.filter(isLookedUp);
  const needed = known.filter(({ role }) => role !== "optional");
  return needed.length > 0 ? needed : known;
}

function isLookedUp({ spellings, role }: QueryTerm): boolean {
  return spellings.length > 0 && role !== "unit";
}

function isInADescription({ found }: QueryTerm): boolean {
  return found.some(({ products, names }) => products > names);
}

function everyOne(terms: QueryTerm[]): string {
  return terms.map(({ spellings }) => anyOf(spellings)).join(" AND ");
}

/** Any one of the rarer terms, or any two of the commoner. */
function someOf(terms: QueryTerm[], maxSingleMatches: number): string {
  const rarestFirst = terms.toSorted((a, b) => namesWith(a) - namesWith(b));
  const groups: string[] = [];
  let matches = 0;
  let paired = 0;
  for (const [index, term] of rarestFirst.entries()) {
    matches += namesWith(term);
    const rarer = rarestFirst.slice(0, index).flatMap(({ spellings }) => spellings);
    if (matches < maxSingleMatches) groups.push(anyOf(term.spellings));
    else if (index > 0 && paired++ < MAX_PAIRED_TERMS) groups.push(`(${anyOf(term.spellings)} AND ${anyOf(rarer)})`);
  }
  return groups.join(" OR ");
}

function namesWith({ found }: QueryTerm): number {
  return found.reduce((sum, { names }) => sum + names, 0);
}
