// Whether two shoppers asked the same thing, by the words that they share.

import { toContentTerms, toTerms } from "../../tools/text/terms.ts";

/** They say that something is wanted, and not what. */
const ASKING = new Set(toTerms("sell carry stock offer sale buy available find"));

export type Subject = Set<string>;

/** A question of nothing but filler is like only itself. */
export function extractSubject(question: string): Subject {
  const terms = toContentTerms(question).filter((term) => !ASKING.has(term));
  return new Set(terms.length > 0 ? terms : [question.toLowerCase()]);
}

/** "Red kayaks" is like "kayak". "Ship mugs to Canada" is not like "ship mugs to Mexico". */
export function isAlike(a: Subject, b: Subject): boolean {
  const shared = countShared(a, b);
  const [fewer, more] = a.size < b.size ? [a.size, b.size] : [b.size, a.size];
  return shared === fewer ? 2 * shared >= more : shared >= 0.8 * more;
}

/** Stricter: one answer may well stand for both. */
export function isSame(a: Subject, b: Subject): boolean {
  return countShared(a, b) >= 0.8 * Math.max(a.size, b.size);
}

function countShared(a: Subject, b: Subject): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared;
}
