// The prose check. A message passes only if every clause is a courtesy, a refusal, a question or a description of
// the products shown. It is a filter, not a guarantee: for that, set tell_shopper to 0 or 1.

import type { Listing } from "../../../tools/catalog/queries.ts";
import { wordsOf } from "../../../tools/text/terms.ts";
import { isDescription, subjectsIn } from "./description.ts";
import { type Facts, factsOf, NEEDS_ITS_PAIR } from "./facts.ts";
import {
  ADVICE,
  ASKING,
  COMMITS_OR_DENIES,
  COURTESY,
  GRAMMAR,
  NOT_FOUND_FRAME,
  REFUSAL_FRAME,
  REFUSED,
} from "./words.ts";

export interface Scene {
  /** The cards on screen. */
  products: Listing[];
  /** The shopper's message. */
  question: string;
}

const MAX_LENGTH = 400;
const MAX_ECHOED_WORDS = 3;
/** No markup, addresses, percentages or emoji: a thumbs-up is a yes. */
const PLAIN_TEXT = /^[\p{L}\p{M}\p{Nd}\p{Sc}\s.,;:!?¡¿'’"“”()&|™®–—-]+$/u;
const ADDRESS = /[\p{L}\d]\.\p{L}{2}/u;
const CLAUSE_END =
  /[;:()–—]|,(?!\d)| - | (?:but|while|whereas|though) |(?<=\b(?:is|are|has|comes|costs)\b.*) and (?=the\b)/i;
const OPENS_A_QUESTION =
  /^(?:and |or |so )?(?:what|whats|which|who|how|where|is|are|do|does|would|will|were|want|need|any|anything|shall|should|can|looking)\b/;
/** "Shall I order it?" offers an act. Showing and searching are all that the model can do. */
const OFFERS_AN_ACT =
  /\b(?:me to|(?:shall|should|can|could) i|i (?:can|will)|you know)\b(?! (?:show|search|look|find|compare|narrow|check|help|which|what|how)\b)/;

export function isAccountedFor(text: string, scene: Scene): boolean {
  if (text.length > MAX_LENGTH || !PLAIN_TEXT.test(text) || ADDRESS.test(text)) return false;
  const shown = scene.products.map(factsOf);
  let subjects: Facts[] = [];
  for (const sentence of text.split(/(?<=[.!?])\s+|\n+/)) {
    const clauses = sentence.split(CLAUSE_END).filter((clause) => /[\p{L}\p{N}\p{Sc}]/u.test(clause));
    let isAsking = false;
    for (const clause of clauses) {
      const plain = wordsOf(clause).join(" ");
      const named = subjectsIn(clause, shown);
      // "It" means what was last named, and "the other" means something else.
      if (named.length > 0) subjects = named;
      else if (/\bother\b/.test(plain)) subjects = [];
      isAsking ||= sentence.endsWith("?") && OPENS_A_QUESTION.test(plain);
      const isAccounted = isAsking
        ? isQuestion(plain, shown)
        : COURTESY.test(plain) || isRefusal(plain, shown, scene) || isDescription(clause, subjects, shown);
      if (!isAccounted) return false;
    }
  }
  return /\p{L}/u.test(text);
}

function isKnown(word: string, shown: Facts[]): boolean {
  const isRecorded = shown.some(({ names, words }) => names.has(word) || words.has(word));
  return GRAMMAR.has(word) || ADVICE.has(word) || (isRecorded && !NEEDS_ITS_PAIR.test(word) && !/\d/.test(word));
}

function isQuestion(plain: string, shown: Facts[]): boolean {
  const words = plain.split(" ");
  const isFigure = (index: number): boolean =>
    shown.some(({ pairs }) => pairs.has(words.slice(index, index + 2).join(" ")));
  return (
    !OFFERS_AN_ACT.test(plain) &&
    words.every((word, index) => ASKING.has(word) || isKnown(word, shown) || (/\d/.test(word) && isFigure(index)))
  );
}

function isRefusal(plain: string, shown: Facts[], { question }: Scene): boolean {
  const frame = [NOT_FOUND_FRAME, REFUSAL_FRAME].find((pattern) => pattern.test(plain));
  if (!frame) return false;
  const words = plain.replace(frame, " ").split(" ").filter(Boolean);
  // A second verb could turn it round: "I can't help and the refund is good to go."
  if (/\b(?:and|so|as|only)\b.*\b(?:is|are|has|have|can|its|thats)\b/.test(words.join(" "))) return false;
  const unknown = words.filter((word) => !REFUSED.has(word) && !isKnown(word, shown));
  const asked = new Set(wordsOf(question).flatMap((word) => [word, `${word}s`]));
  const isEcho = (word: string): boolean => asked.has(word) && !COMMITS_OR_DENIES.test(word);
  return unknown.length <= (frame === NOT_FOUND_FRAME ? MAX_ECHOED_WORDS : 0) && unknown.every(isEcho);
}
