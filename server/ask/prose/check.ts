// The prose check. A message passes only if every clause is a courtesy, a refusal, a question or a description of
// the products shown. It is a filter, not a guarantee: for that, set tell_shopper to 0 or 1.

import type { Listing } from "../../../tools/catalog/queries.ts";
import { contentTermsOf } from "../../../tools/text/filler.ts";
import { termsOf, wordsOf } from "../../../tools/text/terms.ts";
import { readAsDescription, subjectsIn } from "./description.ts";
import { type Facts, factsOf } from "./facts.ts";
import { isCourtesy, isQuestion, isRefusal } from "./speech.ts";
import { spelledOneWay } from "./spelling.ts";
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

interface Reader {
  scene: Scene;
  shown: Facts[];
  /** What "it" means by now. */
  subjects: Facts[];
}

const MAX_LENGTH = 400;
/** No markup, addresses, percentages or emoji: a thumbs-up is a yes. */
const PLAIN_TEXT = /^[\p{L}\p{M}\p{Nd}\p{Sc}\s.,;:!?¡¿'’"“”()&|™®–—-]+$/u;
const ADDRESS = /[\p{L}\d]\.\p{L}{2}/u;
const LEADS_UP = /^(?:at|for|with|in|as|from|priced) /i;
const YARDSTICK = /^(?:than|compared|unlike|versus)\b/;
const CLAUSE_END =
  /[;:()–—]|,(?!\d)| - | (?:but|while|whereas) | (?=(?:than|compared|unlike|versus) )|(?<=\b(?:is|are|has|comes|costs|holds|runs)\b.*) and (?=the\b|\p{Sc})|(?<=\p{Sc}[\d.]+ for .*) and | (?:and|so) (?=I\b)/iu;
const OPENS_A_QUESTION =
  /^(?:and |or |so )?(?:whats?|which|whos?|how|where|when|is|are|do|does|did|would|will|were|have|want|need|any|anything|shall|should|can|could|may|looking|shopping|interested|prefer)\b/;

export function isAccountedFor(written: string, scene: Scene): boolean {
  if (written.length > MAX_LENGTH || !PLAIN_TEXT.test(written) || ADDRESS.test(written)) return false;
  if (!codesIn(written).every((code) => JSON.stringify(scene.products).includes(code))) return false;
  const reader: Reader = { scene, shown: scene.products.map(factsOf), subjects: [] };
  return spelledOneWay(written)
    .split(/(?<=[.!?])\s+|\n+/)
    .map((sentence) => readSentence(sentence, reader))
    .every((readings) => readings.includes("accounted") && !readings.includes("unknown"));
}

function readSentence(sentence: string, reader: Reader): Reading[] {
  const { scene, shown } = reader;
  const clauses = sentence.split(CLAUSE_END).filter((clause) => /[\p{L}\p{N}\p{Sc}]/u.test(clause));
  // In "At $24.00, the mug is a fine gift", the price is the mug's.
  if (LEADS_UP.test(sentence)) reader.subjects = subjectsIn(clauses[1] ?? "", shown, reader.subjects);
  let isAsking = false;
  return clauses.map((clause): Reading => {
    const plain = wordsOf(clause).join(" ");
    const subjects = subjectsIn(clause, shown, reader.subjects);
    // After "The mug is cheaper than the bottle", "it" is still the mug.
    if (!YARDSTICK.test(plain)) reader.subjects = subjects;
    isAsking ||= sentence.endsWith("?") && (OPENS_A_QUESTION.test(plain) || /\bor\b/.test(plain));
    if (isAsking && isQuestion(plain, shown)) return "accounted";
    if (isCourtesy(plain, subjects.length > 0 ? subjects : shown) || isRefusal(plain, shown, scene.question))
      return "accounted";
    if (scene.showsAnOrder && POINTS_AT_THE_ORDER.test(plain)) return "accounted";
    if (plain === "yes") return spellsOutItsYes(sentence, reader) ? "aside" : "unknown";
    return readAsDescription([clause, sentence, scene.question], subjects, shown);
  });
}

/** "Yes, it's ceramic" is no answer to "is it microwave safe?". The rest must say the very thing that was asked. */
function spellsOutItsYes(sentence: string, { scene, shown }: Reader): boolean {
  const said = new Set([...termsOf(sentence), ...shown.flatMap(({ product }) => termsOf(product.title))]);
  const mayBeAQuestion = /\?|^\W*(?:is|are|do|does|can|could|will|would|has|have)\b/i.test(scene.question);
  return !mayBeAQuestion || contentTermsOf(scene.question).every((term) => said.has(term));
}

/** Any everyday word can be a coupon, once it is in capitals or offered in quotation marks. */
function codesIn(text: string): string[] {
  return text.match(/\b(?!OK\b|AI\b|FAQ\b)\p{Lu}{2,}\b|(?<=\b(?:try|use|using|with) ["“'])[^"”']+/gu) ?? [];
}
