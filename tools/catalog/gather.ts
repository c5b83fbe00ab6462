// Asks the indexes for the products that are worth scoring, at a cost that stays small however common the words are.

import { anyOf } from "../text/terms.ts";
import type { Bounds, Candidate } from "./candidates.ts";
import type { Catalog } from "./queries.ts";
import type { QueryTerm } from "./query-terms.ts";

/** How many products may be ranked for having just one of the words. */
const MAX_SINGLE_MATCHES = 3000;
const MAX_PAIRED_TERMS = 4;

export function gather(catalog: Catalog, terms: QueryTerm[], bounds: Bounds): Candidate[] {
  const known = lookedUp(terms);
  if (known.length === 0) return [];
  const found = withWholeName(catalog, terms, bounds);
  if (known.length > 1) found.push(...catalog.candidates(someOf(known), bounds));
  if (known.some(isInADescription)) {
    const all = everyOne(known);
    const head = known.find(({ isHead }) => isHead);
    if (head && known.length > 1) {
      found.push(...catalog.candidatesByDescription(`{title labels}: ${anyOf(head.spellings)} AND ${all}`, bounds));
    }
    found.push(...catalog.candidatesByDescription(all, bounds));
  }
  return [...new Map(found.map((candidate) => [candidate.id, candidate])).values()];
}

/** The products that have all the words in their titles and labels. */
export function withWholeName(catalog: Catalog, terms: QueryTerm[], bounds: Bounds): Candidate[] {
  const known = lookedUp(terms);
  return known.length > 0 ? catalog.candidates(everyOne(known), bounds) : [];
}

function lookedUp(terms: QueryTerm[]): QueryTerm[] {
  const known = terms.filter(({ spellings, role }) => spellings.length > 0 && role !== "unit");
  const needed = known.filter(({ role }) => role !== "optional");
  return needed.length > 0 ? needed : known;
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
  let matches = 0;
  const rare = rarestFirst.filter((term) => {
    matches += namesWith(term);
    return matches <= MAX_SINGLE_MATCHES;
  });
  const common = rarestFirst.slice(rare.length, rare.length + MAX_PAIRED_TERMS);
  const singles = rare.map((term) => [term]);
  const pairs = common.flatMap((term, index) =>
    [...rare.slice(0, 1), ...common.slice(0, index)].map((other) => [term, other]),
  );
  return [...singles, ...pairs].map((group) => `(${everyOne(group)})`).join(" OR ");
}

function namesWith({ found }: QueryTerm): number {
  return found.reduce((sum, { names }) => sum + names, 0);
}
