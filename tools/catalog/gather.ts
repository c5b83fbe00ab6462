// Asks the indexes for the products that are worth scoring, at a cost that stays small however common the words are.

import { anyOf } from "../text/terms.ts";
import { type Bounds, type Candidate, MAX_DESCRIBED } from "./candidates.ts";
import { hasPhrase } from "./matches.ts";
import type { Catalog } from "./queries.ts";
import type { QueryTerm } from "./query-terms.ts";
import { type Hit, isWeakAlone, scoreCandidate } from "./score.ts";

/** How many products may be ranked for having just one of the words. */
const MAX_SINGLE_MATCHES = 2000;
const MAX_PAIRED_TERMS = 4;
/** The most that a caller shows. Once this many products have every word, partial matches are not looked for. */
const MOST_SHOWN = 24;
/** What the model is given of a search. */
const MOST_LOOKED_AT = 8;

/** In tiers: every word in the title and labels, then some of them there, then every word anywhere. */
export function findHits(catalog: Catalog, terms: QueryTerm[], bounds: Bounds): Hit[] {
  const [known, needed] = [terms.filter(isSearchable), pickNeededTerms(terms)];
  const hits = new Map<string, Hit>();
  let complete = 0;
  function add(candidates: Candidate[]): void {
    for (const candidate of candidates.filter(({ id }) => !hits.has(id))) {
      hits.set(candidate.id, scoreCandidate(candidate, terms));
      if (needed.every((term) => hasTerm(candidate, term))) complete++;
    }
  }

  add(findByName(catalog, terms, bounds));
  const isSettled = complete >= MOST_SHOWN && known.length === needed.length;
  const partial = known.length > 1 && !isSettled && buildPartialQuery(known, listTooWeak(terms, [...hits.values()]));
  if (partial) add(catalog.candidates(partial, bounds));
  // With a sort, any product that is left out may be the cheapest.
  if (needed.some(isInSomeDescription) && (complete < MOST_SHOWN || bounds.sort)) {
    add(findWithEveryWord(catalog, needed, bounds, complete < MOST_LOOKED_AT || Boolean(bounds.sort)));
  }
  return [...hits.values()];
}

/** If more products match than can be read, and few have been found so far, prefer those with the noun in their name. */
function findWithEveryWord(catalog: Catalog, needed: QueryTerm[], bounds: Bounds, hasFew: boolean): Candidate[] {
  const anywhere = catalog.candidatesByDescription(matchAll(needed), bounds);
  const head = needed.find(({ isHead }) => isHead);
  if (!head || needed.length === 1 || !hasFew || anywhere.length < MAX_DESCRIBED) return anywhere;
  const others = matchAll(needed.filter((term) => term !== head));
  const named = catalog.candidatesByDescription(`{title labels}: ${anyOf(head.spellings)} AND ${others}`, bounds);
  return [...named, ...anywhere];
}

function hasTerm({ title, labels, body }: Candidate, { spellings }: QueryTerm): boolean {
  return spellings.some((phrase) => hasPhrase(title, phrase) || hasPhrase(labels, phrase) || hasPhrase(body, phrase));
}

/** The first tier: the products whose title and labels have every word. */
export function findByName(catalog: Catalog, terms: QueryTerm[], bounds: Bounds): Candidate[] {
  const needed = pickNeededTerms(terms);
  return needed.length > 0 ? catalog.candidates(matchAll(needed), bounds) : [];
}

function pickNeededTerms(terms: QueryTerm[]): QueryTerm[] {
  const known = terms.filter(isSearchable);
  const needed = known.filter(({ role }) => role !== "optional");
  return needed.length > 0 ? needed : known;
}

function isSearchable({ spellings, role }: QueryTerm): boolean {
  return spellings.length > 0 && role !== "unit";
}

function isInSomeDescription({ found }: QueryTerm): boolean {
  return found.some(({ products, names }) => products > names);
}

function matchAll(terms: QueryTerm[]): string {
  return terms.map(({ spellings }) => anyOf(spellings)).join(" AND ");
}

/**
 * The terms that are not worth looking up alone, since weak matches are dropped when there is an exact one. In a search
 * of two words, a product with one of them is a weak match unless it has a related form of the other.
 */
function listTooWeak(terms: QueryTerm[], firstTier: Hit[]): QueryTerm[] {
  const isAPair = terms.length === 2 && pickNeededTerms(terms).length === 2;
  if (!isAPair || !firstTier.some(({ fit }) => fit === "whole")) return [];
  const mayBeHelped = (term: QueryTerm): boolean => terms.some((other) => other !== term && other.relatives.length > 0);
  return terms.filter((term) => isWeakAlone(term, terms) && !mayBeHelped(term));
}

/** Any one of the rarer terms, or any two of the commoner. Empty when all are left out. */
function buildPartialQuery(terms: QueryTerm[], leftOut: QueryTerm[]): string {
  const rarestFirst = terms.toSorted((a, b) => countNames(a) - countNames(b));
  const groups: string[] = [];
  let matches = 0;
  let paired = 0;
  for (const [index, term] of rarestFirst.entries()) {
    matches += countNames(term);
    if (leftOut.includes(term)) continue;
    const rarer = rarestFirst.slice(Math.max(0, index - MAX_PAIRED_TERMS), index).flatMap(({ spellings }) => spellings);
    if (matches <= MAX_SINGLE_MATCHES) groups.push(anyOf(term.spellings));
    else if (index > 0 && paired++ < MAX_PAIRED_TERMS) groups.push(`(${anyOf(term.spellings)} AND ${anyOf(rarer)})`);
  }
  return groups.join(" OR ");
}

function countNames({ found }: QueryTerm): number {
  return found.reduce((sum, { names }) => sum + names, 0);
}
