// Finds a SKU in a search, however it is punctuated.

import { codeTerm, runsOf, termsOf } from "../text/terms.ts";
import type { Catalog } from "./queries.ts";
import type { Spelling } from "./spellings.ts";

const LEAST_LENGTH = 4;
const MAX_TOKENS = 48;
/** Within a sentence, "long-sleeve" is words, while "LS-NAVY" and "ls200" may be codes. */
const CODE_IN_A_SENTENCE = /\d|^\W*[A-Z]+(?:[-_][A-Z]+)+\W*$/;
const START_OF_A_CODE = /^[a-z]+[-_]?\d[\w-]*$/i;

/** The SKU that is typed, or all that start so when only the start of one is. Empty for a search in words. */
export function codesIn(text: string, catalog: Catalog): Spelling[] {
  const tokens = text.trim().split(/\s+/, MAX_TOKENS);
  const whole = tokens.join(" ");
  const typed = tokens.filter((token) => tokens.length === 1 || CODE_IN_A_SENTENCE.test(token));
  const codes = [...(/\d/.test(whole) ? [whole] : []), ...typed]
    .filter((token) => runsOf(token).length > 1)
    .map(codeTerm)
    .filter((code) => code.length >= LEAST_LENGTH);
  const exact = codesAmong(codes, catalog).slice(0, 1);
  const [start] = codes;
  if (exact.length > 0 || !start || !START_OF_A_CODE.test(whole) || catalog.allInOneTitle(termsOf(whole))) return exact;
  // What follows must not go on with its number: TW-101 is the start of TW-101-NAVY, and not of TW-1010.
  return codesAmong(catalog.labelTerms(`${start}[^0-9]*`), catalog);
}

function codesAmong(terms: string[], catalog: Catalog): Spelling[] {
  const found = catalog.frequencies(terms);
  return terms.flatMap((phrase) => {
    const frequency = found.get(phrase);
    return frequency?.names && !frequency.titles ? { phrase, likeness: 1, ...frequency } : [];
  });
}
