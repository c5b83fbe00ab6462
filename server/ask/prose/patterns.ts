// Builds the prose check's patterns. They are matched against folded words, with no punctuation or apostrophes.
// Capitals are marks left by code: IT for a product on screen, FACT for a figure that its record bears out, and
// ADVICE, POINTS or CHAT for a wording that has been accounted for.

import { wordList } from "../../../tools/text/terms.ts";

/** Any one of these words. */
export function oneOf(words: string): string {
  return `(?:${wordList(words).join("|")})`;
}

/** Any one of these wordings. */
export function either(...wordings: string[]): string {
  return `(?:${wordings.join("|")})`;
}

export function whole(...wordings: string[]): RegExp {
  return new RegExp(`^${either(...wordings)}$`);
}

/** For `replace`. It is global, so `test` would remember its place: use `having` for that. */
export function anywhere(...wordings: string[]): RegExp {
  return new RegExp(`\\b${either(...wordings)}\\b`, "g");
}

export function having(...wordings: string[]): RegExp {
  return new RegExp(`\\b${either(...wordings)}\\b`);
}

export const I_AM = "(?:im|i am)";
export const IS_NOT = "(?:isnt|is not|arent|are not)";
export const DO_NOT = "(?:dont|do not|doesnt|does not)";
export const THE_PAGE = `${oneOf("the its their this that either")} (?:product |stores )?${oneOf(
  "listings? descriptions? pages? details catalog records? specs cards? information",
)}`;
