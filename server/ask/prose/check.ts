// The prose check. A message passes only if every clause is a courtesy, a refusal, a question or a description of
// the products shown. It is a filter, not a guarantee: for that, set tell_shopper to 0 or 1.

import type { Listing } from "../../../tools/catalog/queries.ts";
import { wordsOf } from "../../../tools/text/terms.ts";
import { isDescription, subjectsIn } from "./description.ts";
import { type Facts, factsOf, isRecorded } from "./facts.ts";
import {
  ASKING,
  COMMITS_OR_DENIES,
  COURTESY,
  LINKING,
  NOT_FOUND,
  POINTS_AT_THE_ORDER,
  REFUSAL,
  REFUSED,
} from "./words.ts";

export interface Scene {
  /** The cards on screen. */
  products: Listing[];
  showsAnOrder?: boolean;
  /** The shopper's message. */
  question: string;
}

const MAX_LENGTH = 400;
const MAX_ECHOED_WORDS = 3;
/** No markup, addresses, percentages or emoji: a thumbs-up is a yes. */
const PLAIN_TEXT = /^[\p{L}\p{M}\p{Nd}\p{Sc}\s.,;:!?¡¿'’"“”()&|™®–—-]+$/u;
const ADDRESS = /[\p{L}\d]\.\p{L}{2}/u;
const CLAUSE_END = /[;:()–—]|,(?!\d)| - | (?:but|while|whereas) |(?<=\b(?:is|are|has|comes|costs)\b.*) and (?=the\b)/i;
const OPENS_A_QUESTION =
  /^(?:and |or |so )?(?:what|which|who|how|where|is|are|do|does|would|were|want|need|any|anything|shall|should|can|looking)\b/;
/** "Shall I print it?" offers an act. Showing and searching are all that the model can do. */
const OFFERS_AN_ACT = /\b(?:me to|i)\b(?! (?:show|search|look|find|compare|narrow|check|help)\b)/;
/** Harmless at the end of a question, and nowhere else. */
const QUESTION_TAIL = /(?<=\b(?:for|you|with|find)) today$|(?<=^(?:which|what|how many) .*) to order$/;

export function isAccountedFor(text: string, scene: Scene): boolean {
  if (text.length > MAX_LENGTH || !PLAIN_TEXT.test(text) || ADDRESS.test(text)) return false;
  const shown = scene.products.map(factsOf);
  let subjects: Facts[] = [];
  for (const sentence of text.split(/(?<=[.!?])\s+|\n+/)) {
    const clauses = sentence.split(CLAUSE_END).filter((clause) => /[\p{L}\p{N}\p{Sc}]/u.test(clause));
    let hasAsked = false;
    for (const clause of clauses) {
      const plain = wordsOf(clause).join(" ");
      const named = subjectsIn(clause, shown);
      // "It" means what was last named, and "the other" means something else.
      if (named.length > 0) subjects = named;
      else if (/\bthe other\b/.test(plain)) subjects = shown.filter((facts) => !subjects.includes(facts));

      if (sentence.endsWith("?") && OPENS_A_QUESTION.test(plain)) {
        if (!isQuestion(plain, shown)) return false;
        hasAsked = true;
      } else if (!(hasAsked && isAlternative(plain, shown)) && !isPlainSpeech(plain, shown, scene)) {
        if (!isDescription([clause, sentence, scene.question], subjects, shown)) return false;
      }
    }
  }
  return /\p{L}/u.test(text);
}

function isInARecord(words: string[], index: number, shown: Facts[]): boolean {
  return shown.some((facts) => facts.names.has(words[index] ?? "") || isRecorded(words, index, facts));
}

function isQuestion(plain: string, shown: Facts[]): boolean {
  const words = plain.replace(QUESTION_TAIL, "").split(" ");
  const isAllowed = (word: string, index: number): boolean =>
    LINKING.has(word) || ASKING.has(word) || isInARecord(words, index, shown);
  return !OFFERS_AN_ACT.test(plain) && !/\bfor one\b/.test(plain) && words.every(isAllowed);
}

/** The "white" and "or black" of "Navy, white, or black?". */
function isAlternative(plain: string, shown: Facts[]): boolean {
  const words = plain.replace(/^or /, "").split(" ");
  return plain === "or something else" || words.every((_, index) => isInARecord(words, index, shown));
}

/** A courtesy or a refusal, which needs no record behind it. */
function isPlainSpeech(plain: string, shown: Facts[], scene: Scene): boolean {
  if (COURTESY.test(plain) || (scene.showsAnOrder && POINTS_AT_THE_ORDER.test(plain))) return true;
  const filling = (frame: RegExp): string[] | undefined => frame.exec(plain)?.slice(1).find(Boolean)?.split(" ");
  if (filling(REFUSAL)?.every((word) => REFUSED.has(word))) return true;

  const sought = filling(NOT_FOUND);
  if (!sought || sought.length > MAX_ECHOED_WORDS) return false;
  const asked = new Set(wordsOf(scene.question).flatMap((word) => [word, `${word}s`]));
  const isOnScreen = sought.every((_, index) => isInARecord(sought, index, shown));
  return !isOnScreen && sought.every((word) => asked.has(word) && !COMMITS_OR_DENIES.test(word));
}
