// Accounts for a clause as being about the products shown: it points at them, or says what their records say.

import { isAvailable } from "../../../tools/catalog/options.ts";
import { wordsOf } from "../../../tools/text/terms.ts";
import { type Facts, isRecorded, standsAlone } from "./facts.ts";
import { withFiguresChecked } from "./figures.ts";
import { LINKING, POINTS_AT_THE_CARDS } from "./words.ts";

const POSITIONS = ["first", "second", "third", "fourth"];
const BY_POSITION = /\bthe (?:first|second|third|fourth|other)(?: one| result| option)?\b/g;
const EVERY = /\b(?:both|these|they|theyre)\b/;
const WE_HAVE = /^we (?:do )?(?:have|carry) /;
/** Only the subject may name a product: "the mug comes with the bottle" would be an offer. */
const SUBJECT = /^(?:and )?(?:both )?(?:IT(?: and IT)*|this|these|both)(?: are both| both)?\b/;

/** The products that a clause names: by title, by a word that only its title has, or by position. */
export function subjectsIn(clause: string, shown: Facts[]): Facts[] {
  const words = wordsOf(clause);
  const text = ` ${words.join(" ")} `;
  const isOnlyIts = (word: string, facts: Facts): boolean =>
    facts.names.has(word) && shown.every((other) => other === facts || !other.names.has(word));
  const named = shown.filter(
    (facts, position) =>
      text.includes(` ${titleOf(facts)} `) ||
      words.some((word) => word === POSITIONS[position] || isOnlyIts(word, facts)),
  );
  return named.length === 0 && EVERY.test(text) ? shown : named;
}

function titleOf({ product }: Facts): string {
  return wordsOf(product.title).join(" ");
}

/** What it says must be true of every subject. With none named, it must all be true of one product. */
export function isDescription(contexts: string[], subjects: Facts[], shown: Facts[]): boolean {
  const holdsFor = (facts: Facts): boolean => describes(contexts, facts, shown);
  return subjects.length > 0 ? subjects.every(holdsFor) : shown.some(holdsFor);
}

function describes(contexts: string[], facts: Facts, shown: Facts[]): boolean {
  const others = shown.filter((other) => other !== facts).map(({ product }) => product);
  const checked = withFiguresChecked(contexts, facts.product, others);
  if (checked === null) return false;
  const isOffered = isAvailable(facts.product.variants) === true;
  const text = withProductsMarked(isOffered ? checked.replace(WE_HAVE, "here is ") : checked, shown);
  return (
    POINTS_AT_THE_CARDS.test(text) ||
    POINTS_AT_THE_CARDS.test(withRecordMarked(text, facts)) ||
    statesFacts(text, facts)
  );
}

/** "The Harbor Mug", "the mug" and "the second one" all become IT. */
function withProductsMarked(text: string, shown: Facts[]): string {
  const titled = shown.reduce((rest, facts) => ` ${rest} `.replaceAll(` ${titleOf(facts)} `, " IT ").trim(), text);
  return titled
    .replace(BY_POSITION, "IT")
    .replace(/\bthe (\p{L}+)\b/gu, (phrase, word) => (shown.some(({ names }) => names.has(word)) ? "IT" : phrase))
    .replace(/\b(?:the )?IT(?: IT)*/g, "IT");
}

/** "Here are two ceramic mugs" becomes "here are two FACT IT". */
function withRecordMarked(text: string, facts: Facts): string {
  const words = text.split(" ");
  const marked = words.map((word, index) => {
    if (facts.names.has(word)) return "IT";
    return !LINKING.has(word) && isRecorded(words, index, facts) ? "FACT" : word;
  });
  return marked.join(" ").replace(/IT(?: IT)+/g, "IT");
}

/** After its subject, the clause has only linking words and the record's own, and at least one fact among them. */
function statesFacts(text: string, facts: Facts): boolean {
  const words = text
    .replace(SUBJECT, "")
    .replace(/\bfree of (\w+)/g, "$1 free")
    .split(" ")
    .filter(Boolean);
  const isFact = (word: string, index: number): boolean => word === "FACT" || isRecorded(words, index, facts);
  const saysSomething = words.some((word, index) => isFact(word, index) && standsAlone(word) && !facts.names.has(word));
  return saysSomething && words.every((word, index) => LINKING.has(word) || isFact(word, index));
}
