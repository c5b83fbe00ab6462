// The prose check. A message passes only if every clause is a courtesy, a refusal, a question or a description of
// the products shown. It is a filter, not a guarantee: for that, set tell_shopper to 0 or 1.

import type { Listing } from "../../../tools/catalog/queries.ts";
import { contentTermsOf, termsOf, wordsOf } from "../../../tools/text/terms.ts";
import { clausesOf } from "./clauses.ts";
import { isCourtesy } from "./courtesy.ts";
import { type Reading, readAsDescription } from "./description.ts";
import { type Facts, factsOf } from "./facts.ts";
import { oneOf } from "./patterns.ts";
import { isQuestion } from "./question.ts";
import { isRefusal } from "./refusal.ts";
import { spelledOneWay } from "./spelling.ts";
import { subjectsIn } from "./subjects.ts";
import { POINTS_AT_THE_ORDER } from "./wordings.ts";

interface Scene {
  /** The cards on screen. */
  products: Listing[];
  showsAnOrder?: boolean;
  /** The shopper's message. */
  question: string;
}

interface Reader {
  scene: Scene;
  shown: Facts[];
  /** What "it" means by now. */
  subjects: Facts[];
  hasStatedAFact: boolean;
}

const MAX_LENGTH = 400;
/** No markup, addresses, percentages or emoji: a thumbs-up is a yes. */
const PLAIN_TEXT = /^[\p{L}\p{M}\p{Nd}\p{Sc}\s.,;:!?¡¿'’"“”()&|™®–—-]+$/u;
/** The one percentage that may pass, as in "100% cotton". The record must then have the figure beside that word. */
const SHARE_OF_A_MATERIAL = /(?<=\d)%(?= (?!off|back|less|more)\p{L})/gu;
const ADDRESS = /[\p{L}\d]\.\p{L}{2}/u;
const AGREES =
  /^(?:yes|sure|of course|certainly|absolutely|okay|ok|got it|understood|no problem|not a problem|no worries)$/;
const LEADS_UP = /^(?:at|for|with|in|as|from|priced|though|although|if) /i;
const YARDSTICK = /^(?:than|compared|unlike|versus|not)\b/;
const OPENS_A_QUESTION = new RegExp(
  `^(?:and |or |so )?${oneOf(`
    whats? which whos? how where when is are do does did would will were have has want need any anything shall should
    can could may might was hows whens wheres looking shopping interested prefer
  `)}\\b`,
);

export function isAccountedFor(written: string, scene: Scene): boolean {
  if (written.length > MAX_LENGTH || ADDRESS.test(written)) return false;
  if (!PLAIN_TEXT.test(written.replace(SHARE_OF_A_MATERIAL, ""))) return false;
  if (!codesIn(written).every((code) => JSON.stringify(scene.products).includes(code))) return false;
  const reader: Reader = { scene, shown: scene.products.map(factsOf), subjects: [], hasStatedAFact: false };
  return spelledOneWay(written)
    .split(/(?<=[.!?])\s+|\n+/)
    .map((sentence) => readSentence(sentence, reader))
    .every((readings) => readings.some((reading) => reading !== "aside") && !readings.includes("unknown"));
}

function readSentence(sentence: string, reader: Reader): Reading[] {
  const { scene, shown } = reader;
  const clauses = clausesOf(sentence);
  // In "At $24.00, the mug is a fine gift", the price is the mug's.
  if (LEADS_UP.test(sentence)) reader.subjects = subjectsIn(clauses[1] ?? "", shown, reader.subjects);
  let isAsking = false;
  return clauses.map((clause): Reading => {
    const plain = wordsOf(clause).join(" ");
    const before = reader.subjects;
    // In "ceramic rather than steel", the steel is another product's.
    const subjects = subjectsIn(clause, shown, /^than \D+$/.test(plain) ? [] : before);
    // After "The mug is cheaper than the bottle", "it" is still the mug.
    if (!YARDSTICK.test(plain)) reader.subjects = subjects;
    isAsking ||= sentence.endsWith("?") && (OPENS_A_QUESTION.test(plain) || /\bor\b/.test(plain));
    if (isAsking && isQuestion(plain, shown)) return "harmless";
    if (isCourtesy(plain, subjects.length > 0 ? subjects : shown)) return "harmless";
    if (isRefusal(plain, shown, scene.question)) return "harmless";
    if (scene.showsAnOrder && POINTS_AT_THE_ORDER.test(plain)) return "harmless";
    if (AGREES.test(plain)) return spellsOutItsYes(sentence, reader) ? "aside" : "unknown";

    const reading = readAsDescription([clause, sentence, scene.question], subjects, shown);
    // "The mug is ceramic, and the bottle too": a clause that only names another product lends it the fact.
    const namesAnother = reader.subjects.some((facts) => !before.includes(facts));
    if (reading === "aside" && namesAnother && reader.hasStatedAFact && !isAHeading(clause, sentence)) return "unknown";
    reader.hasStatedAFact ||= reading === "fact";
    return reading;
  });
}

/** What follows the name will say something of its own: "The Trail Bottle, in black, is sold out". */
function isAHeading(clause: string, sentence: string): boolean {
  return sentence.startsWith(clause) && !/\b(?:is|are|does|has|too|also|well|likewise)\b/i.test(clause);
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
