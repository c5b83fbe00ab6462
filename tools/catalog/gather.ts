// Asks the indexes for the products that are worth scoring, at a cost that stays small however common the words are.

import { anyOf } from "../text/terms.ts";
import { type Bounds, type Candidate, MAX_DESCRIBED } from "./candidates.ts";
import { hasPhrase } from "./matches.ts";
import type { Catalog } from "./queries.ts";
import type { QueryTerm } from "./query-terms.ts";
import { type Hit, isFaintAlone, scoreCandidate } from "./score.ts";

/** How many products may be ranked for having just one of the words. */
const MAX_SINGLE_MATCHES = 2000;
const MAX_PAIRED_TERMS = 4;
/** The most that a caller shows. With so many that have every word, those with less have no chance. */
const MOST_SHOWN = 24;
/** What the model is given of a search. */
const MOST_LOOKED_AT = 8;

/** In tiers: every word in the title and labels, then some of them there, then every word anywhere. */
export function gather(catalog: Catalog, terms: QueryTerm[], bounds: Bounds): Hit[] {
  const [known, needed] = [terms.filter(isLookedUp), pickNeededTerms(terms)];
  const hits = new Map<string, Hit>();
  let complete = 0;
  function add(candidates: Candidate[]): void {
    for (const candidate of candidates.filter(({ id }) => !hits.has(id))) {
      hits.set(candidate.id, scoreCandidate(candidate, terms));
      if (needed.every((term) => isIn(candidate, term))) complete++;
    }
  }

  add(withWholeName(catalog, terms, bounds));
  const isSettled = complete >= MOST_SHOWN && known.length === needed.length;
  const partial = known.length > 1 && !isSettled && buildPartialQuery(known, tooFaint(terms, [...hits.values()]));
  if (partial) add(catalog.candidates(partial, bounds));
  // With a sort, any product that is left out may be the cheapest.
  if (needed.some(isInADescription) && (complete < MOST_SHOWN || bounds.sort)) {
    add(withEveryWord(catalog, needed, bounds, complete < MOST_LOOKED_AT || Boolean(bounds.sort)));
  }
  return [...hits.values()];
}

/** When there are too many to look at and few so far, those that are named for the thing come first. */
function withEveryWord(catalog: Catalog, needed: QueryTerm[], bounds: Bounds, hasFew: boolean): Candidate[] {
  const anywhere = catalog.candidatesByDescription(everyOne(needed), bounds);
  const head = needed.find(({ isHead }) => isHead);
  if (!head || needed.length === 1 || !hasFew || anywhere.length < MAX_DESCRIBED) return anywhere;
  const others = everyOne(needed.filter((term) => term !== head));
  const named = catalog.candidatesByDescription(`{title labels}: ${anyOf(head.spellings)} AND ${others}`, bounds);
  return [...named, ...anywhere];
}

function isIn({ title, labels, body }: Candidate, { spellings }: QueryTerm): boolean {
  return spellings.some((phrase) => hasPhrase(title, phrase) || hasPhrase(labels, phrase) || hasPhrase(body, phrase));
}

/** The first tier alone. */
export function withWholeName(catalog: Catalog, terms: QueryTerm[], bounds: Bounds): Candidate[] {
  const needed = pickNeededTerms(terms);
  return needed.length > 0 ? catalog.candidates(everyOne(needed), bounds) : [];
}

function pickNeededTerms(terms: QueryTerm[]): QueryTerm[] {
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

/**
 * The terms that are not worth looking up alone. Beside a whole hit a faint one is never shown, and in a search of two
 * words only a relative of the other word can make a product more than faint.
 */
function tooFaint(terms: QueryTerm[], firstTier: Hit[]): QueryTerm[] {
  const isAPair = terms.length === 2 && pickNeededTerms(terms).length === 2;
  if (!isAPair || !firstTier.some(({ fit }) => fit === "whole")) return [];
  const mayBeHelped = (term: QueryTerm): boolean => terms.some((other) => other !== term && other.relatives.length > 0);
  return terms.filter((term) => isFaintAlone(term, terms) && !mayBeHelped(term));
}

/** Any one of the rarer terms, or any two of the commoner. Empty when all are left out. */
function buildPartialQuery(terms: QueryTerm[], leftOut: QueryTerm[]): string {
  const rarestFirst = terms.toSorted((a, b) => namesWith(a) - namesWith(b));
  const groups: string[] = [];
  let matches = 0;
  let paired = 0;
  for (const [index, term] of rarestFirst.entries()) {
    matches += namesWith(term);
    if (leftOut.includes(term)) continue;
    const rarer = rarestFirst.slice(Math.max(0, index - MAX_PAIRED_TERMS), index).flatMap(({ spellings }) => spellings);
    if (matches <= MAX_SINGLE_MATCHES) groups.push(anyOf(term.spellings));
    else if (index > 0 && paired++ < MAX_PAIRED_TERMS) groups.push(`(${anyOf(term.spellings)} AND ${anyOf(rarer)})`);
  }
  return groups.join(" OR ");
}

function namesWith({ found }: QueryTerm): number {
  return found.reduce((sum, { names }) => sum + names, 0);
}
