// The prose check. A message passes only if every clause is a courtesy, a refusal, a question or a description of
// the products shown. It is a filter, not a guarantee: for that, set tell_shopper to 0 or 1.

import type { Listing } from "../../../tools/catalog/queries.ts";
import { wordsOf } from "../../../tools/text/terms.ts";
import { readAsDescription, subjectsIn } from "./description.ts";
import { type Facts, factsOf } from "./facts.ts";
import { isCourtesy, isQuestion, isRefusal } from "./speech.ts";
import { POINTS_AT_THE_ORDER } from "./wordings.ts";

export interface Scene {
  /** The cards on screen. */
  products: Listing[];
  showsAnOrder?: boolean;
  /** The shopper's message. */
  question: string;
}

/** An aside, such as "for the office", is harmless but cannot be a sentence: alone, "it is" would be a yes. */
export type Reading = "accounted" | "aside" | "unknown";

const MAX_LENGTH = 400;
/** No markup, addresses, percentages or emoji: a thumbs-up is a yes. */
const PLAIN_TEXT = /^[\p{L}\p{M}\p{Nd}\p{Sc}\s.,;:!?¡¿'’"“”()&|™®–—-]+$/u;
const ADDRESS = /[\p{L}\d]\.\p{L}{2}/u;
const LEADS_UP = /^(?:at|for|with|in|as|from|priced) /i;
const CLAUSE_END =
  /[;:()–—]|,(?!\d)| - | (?:but|while|whereas) |(?<=\b(?:is|are|has|comes|costs|holds|runs)\b.*) and (?=the\b|\p{Sc})|(?<=\p{Sc}[\d.]+ for .*) and | (?:and|so) (?=I\b)/iu;
const OPENS_A_QUESTION =
  /^(?:and |or |so )?(?:whats?|which|whos?|how|where|when|is|are|do|does|did|would|will|were|have|want|need|any|anything|shall|should|can|could|may|looking|shopping|interested|prefer)\b/;

export function isAccountedFor(text: string, scene: Scene): boolean {
  if (text.length > MAX_LENGTH || !PLAIN_TEXT.test(text) || ADDRESS.test(text)) return false;
  if (!codesIn(text).every((code) => JSON.stringify(scene.products).includes(code))) return false;
  const shown = scene.products.map(factsOf);
  let subjects: Facts[] = [];
  return text.split(/(?<=[.!?])\s+|\n+/).every((sentence) => {
    const clauses = sentence.split(CLAUSE_END).filter((clause) => /[\p{L}\p{N}\p{Sc}]/u.test(clause));
    // In "At $24.00, the mug is a fine gift", the price is the mug's.
    if (LEADS_UP.test(sentence)) subjects = subjectsIn(clauses[1] ?? "", shown, subjects);
    let isAsking = false;
    const readings = clauses.map((clause): Reading => {
      const plain = wordsOf(clause).join(" ");
      subjects = subjectsIn(clause, shown, subjects);
      isAsking ||= sentence.endsWith("?") && (OPENS_A_QUESTION.test(plain) || /\bor\b/.test(plain));
      // A figure in a question is a claim all the same, so it has to pass as a description.
      if (isAsking && isQuestion(plain, shown)) return "accounted";
      if (isCourtesy(plain, subjects.length > 0 ? subjects : shown)) return "accounted";
      if (isRefusal(plain, shown, scene.question)) return "accounted";
      if (scene.showsAnOrder && POINTS_AT_THE_ORDER.test(plain)) return "accounted";
      return readAsDescription([clause, sentence, scene.question], subjects, shown);
    });
    return readings.includes("accounted") && !readings.includes("unknown");
  });
}

/** Any everyday word can be a coupon, once it is in capitals or offered in quotation marks. */
function codesIn(text: string): string[] {
  return text.match(/\b(?!OK\b|AI\b|FAQ\b)\p{Lu}{2,}\b|(?<=\b(?:try|use|using|with) ["“'])[^"”']+/gu) ?? [];
}
