// Asks the indexes for the products that are worth scoring, at a cost that stays small however common the words are.

import { anyOf } from "../text/terms.ts";
import type { Bounds, Candidate } from "./candidates.ts";
import { hasPhrase } from "./matches.ts";
import type { Catalog } from "./queries.ts";
import type { QueryTerm } from "./query-terms.ts";

/** How many products may be ranked for having just one of the words. */
const MAX_SINGLE_MATCHES = 2000;
const MAX_PAIRED_TERMS = 4;
/** The most that a caller shows. With so many that have every word, those with less have no chance. */
const MOST_SHOWN = 24;
/** What the model is given of a search. */
const MOST_LOOKED_AT = 8;

/** In tiers: every word in the title and labels, then some of them there, then every word anywhere. */
export function gather(catalog: Catalog, terms: QueryTerm[], bounds: Bounds): Candidate[] {
  const [known, needed] = [terms.filter(isLookedUp), neededOf(terms)];
  const found = new Map<string, Candidate>();
  let complete = 0;
  function add(candidates: Candidate[]): void {
    for (const candidate of candidates) {
      if (!found.has(candidate.id) && needed.every((term) => isIn(candidate, term))) complete++;
      found.set(candidate.id, candidate);
    }
  }

  add(withWholeName(catalog, terms, bounds));
  const isSettled = complete >= MOST_SHOWN && known.length === needed.length;
  if (known.length > 1 && !isSettled) add(catalog.candidates(someOf(known), bounds));
  if (!needed.some(isInADescription)) return [...found.values()];
  // With a sort, any product that is left out may be the cheapest.
  const head = needed.length > 1 && (complete < MOST_LOOKED_AT || bounds.sort) && needed.find(({ isHead }) => isHead);
  if (head) {
    const others = everyOne(needed.filter((term) => term !== head));
    add(catalog.candidatesByDescription(`{title labels}: ${anyOf(head.spellings)} AND ${others}`, bounds));
  }
  if (complete < MOST_SHOWN || bounds.sort) add(catalog.candidatesByDescription(everyOne(needed), bounds));
  return [...found.values()];
}

function isIn({ title, labels, body }: Candidate, { spellings }: QueryTerm): boolean {
  return spellings.some((phrase) => hasPhrase(title, phrase) || hasPhrase(labels, phrase) || hasPhrase(body, phrase));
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
function someOf(terms: QueryTerm[]): string {
  const rarestFirst = terms.toSorted((a, b) => namesWith(a) - namesWith(b));
  const groups: string[] = [];
  let matches = 0;
  let paired = 0;
  for (const [index, term] of rarestFirst.entries()) {
    matches += namesWith(term);
    const rarer = rarestFirst.slice(0, index).flatMap(({ spellings }) => spellings);
    if (matches <= MAX_SINGLE_MATCHES) groups.push(anyOf(term.spellings));
    else if (index > 0 && paired++ < MAX_PAIRED_TERMS) groups.push(`(${anyOf(term.spellings)} AND ${anyOf(rarer)})`);
  }
  return groups.join(" OR ");
}

function namesWith({ found }: QueryTerm): number {
  return found.reduce((sum, { names }) => sum + names, 0);
}
