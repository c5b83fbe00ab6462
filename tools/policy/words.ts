// The words of a policy page or a question, and their language.

import { fold, isFiller, termsOf } from "../text/terms.ts";
import { COMMON } from "../text/word-lists.ts";

const ELISION = /(?<!\p{L})(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)['’](?=\p{L}{2}|[aày])/giu;
const WORD = /[\p{L}\p{M}]+|\d+|[$€£₹%]/gu;
const TEXT_SPEAK = new Map(COMMON.phrases("text speak").map((pair) => pair.split(" ") as [string, string]));
const FILLER_LANGUAGES = new Map(
  ["fr", "es", "de"].flatMap((language) => COMMON.words(`${language} filler`).map((word) => [word, language] as const)),
);

/** Every word in order, as the phrases are written. "L'adresse" gives "adresse", and "won't" gives "wont". */
export function plainWords(text: string): string[] {
  const words = fold(text.replace(ELISION, "")).match(WORD) ?? [];
  return words.map((word) => TEXT_SPEAK.get(word) ?? word);
}

/** None for a word that names nothing, and several in a script without spaces. */
export function termsOfWord(word: string): string[] {
  return isFiller(word) || FILLER_LANGUAGES.has(word) || /^[a-z]$/.test(word) ? [] : termsOf(word);
}

/** Told by the small words. Undefined when they are too few to tell. */
export function detectLanguage(words: string[]): string | undefined {
  const votes = new Map<string, number>();
  for (const word of words) {
    const language = FILLER_LANGUAGES.get(word) ?? (isFiller(word) ? "en" : undefined);
    if (language) votes.set(language, (votes.get(language) ?? 0) + 1);
  }
  const [first, second] = [...votes].sort((a, b) => b[1] - a[1]);
  return first && first[1] > (second?.[1] ?? 0) * 1.5 ? first[0] : undefined;
}
