// Accounts for a clause as being about the products shown: it points at them, advises, or says what their records say.

import { isAvailable } from "../../../tools/catalog/options.ts";
import { wordsOf } from "../../../tools/text/terms.ts";
import type { Reading } from "./check.ts";
import { type Facts, isRecorded, standsAlone } from "./facts.ts";
import { withFiguresChecked } from "./figures.ts";
import { areHarmless } from "./open-words.ts";
import { ADVISING, isEveryday, LINKING } from "./vocabulary.ts";
import { ADVICE, IDIOMS, POINTING } from "./wordings.ts";

const POSITIONS = ["first", "second", "third", "fourth"];
const BY_POSITION = /\bthe (?:first|second|third|fourth|other)(?: one| result| option)?\b/g;
const EVERY = /\b(?:both|these|they|theyre|each|either)\b/;
const WE_HAVE = /\b(?:we|the (?:store|shop)) (?:do |does |also )?(?:have|has|carry|carries|sells?|offers?|stocks?) /;
/** What a product is said to come with must be in its record, word for word. Anything else would be an offer. */
const COMES_WITH = /\b(?:comes?|coming) (?:with|in|as) (.*?)(?= (?:for|which|that|if|so|at)\b|$)/;
/** A record may lend these, as in "keeps drinks cold", but they are no fact by themselves. */
const HANDS_OVER = /^(?:keep|take|get|give|bring|send|add|include|extra|spare)s?$/;
const DENIES = /^(?:not|no|never|dont|doesnt|isnt|arent|wont|wouldnt|neither|nor)$/;
/** Everyday words that together promise an arrival, a waiver or a second product's price. */
const SUGGESTS_MORE =
  /\b(?:be|is|its|are) (?:with you|there|here|on (?:its|the|their) way|(?:in|on|at) your)\b(?<!\bhere (?:is|are).*)|\bso (?:is|are|does)\b|\bsame\b|\b(?:no|dont|wont|not|never) (?:\w+ )?(?:need|spend|thing|anything|question|way|matter)|\bon the house\b|\byou(?:ll| will) (?:have|see|be)\b/;
/** "That's fine" and "it works for that" answer a question that no record has answered. */
const ONLY_AGREES =
  /^(?:(?:that|thats|it|its|this|everything|youre|you|is|are|should|would|be|well|for|to|go|ADVICE|fine|good|great|perfect|works?|fits?)(?: |$))+$/;

/** The products that a clause is about: by title, by a word that only its title has, by position, or as before. */
export function subjectsIn(clause: string, shown: Facts[], before: Facts[]): Facts[] {
  const text = ` ${wordsOf(clause).join(" ")} `;
  const words = text.split(" ");
  const isOnlyIts = (word: string, facts: Facts): boolean =>
    facts.names.has(word) && shown.every((other) => other === facts || !other.names.has(word));
  const named = shown.filter(
    (facts, position) =>
      text.includes(` ${titleOf(facts)} `) ||
      text.includes(` the ${POSITIONS[position]} `) ||
      words.some((word) => isOnlyIts(word, facts)),
  );
  if (named.length > 0) return named;
  if (/\bthe other\b/.test(text) && before.length > 0) return shown.filter((facts) => !before.includes(facts));
  if (EVERY.test(text)) return shown;
  // "The steel one" picks its own subject.
  return /\bthe \w+ (?:one|option)\b/.test(text) ? [] : before;
}

function titleOf({ product }: Facts): string {
  return wordsOf(product.title).join(" ");
}

/** What it says must be true of every subject. With none named, it must all be true of one product. */
export function readAsDescription(contexts: string[], subjects: Facts[], shown: Facts[]): Reading {
  const readings = (subjects.length > 0 ? subjects : shown).map((facts) => readFor(facts, contexts, shown));
  const order: Reading[] = subjects.length > 0 ? ["unknown", "aside", "accounted"] : ["accounted", "aside"];
  return order.find((reading) => readings.includes(reading)) ?? "unknown";
}

function readFor(facts: Facts, contexts: string[], shown: Facts[]): Reading {
  const others = shown.filter((other) => other !== facts).map(({ product }) => product);
  const checked = withFiguresChecked(contexts, facts.product, others);
  if (checked === null) return "unknown";
  const isOffered = isAvailable(facts.product.variants) === true;
  const text = withProductsMarked(isOffered ? checked.replace(WE_HAVE, "here is ") : checked, shown)
    .replace(/\bfree (?:of|from) (\w+)/g, "$1 free")
    .replace(/(?<!\byou )\b(?:can|will) keep\b|\bkeeping\b/g, "keeps")
    .replace(/\byou can (?:get|have) (IT|it) in\b/, "$1 comes in")
    .replace(/\b(?:you(?:d|ll)? get|gets you|gives you) (?=(?:an? )?\d|IT\b)/, "has ")
    .replace(
      /\b(?:can go|goes|can be (?:put|washed)|you can (?:put|pop|wash) (?:IT|it)) (?:right |straight )?in(?:to)? the (\w+)/,
      "is $1 safe",
    )
    .replace(/\b(?:takes|fits) (?=\d)/, "holds ")
    .replace(/^(.+) comes with IT$/, "IT comes with $1");
  if (!isAllRecorded(COMES_WITH.exec(text)?.[1] ?? "", facts)) return "unknown";

  const marked = text
    .replace(/\b(here are|found) (?:two|three|four)\b/, "$1")
    .replace(POINTING, "POINTS")
    .replace(ADVICE, "ADVICE")
    .replace(IDIOMS, " ");
  const words = marked.split(" ").filter(Boolean);
  const isFact = (word: string, index: number): boolean => word === "FACT" || isRecorded(words, index, facts);
  const isKnown = (word: string, index: number): boolean =>
    /^[A-Z]+$/.test(word) || isEveryday(word) || facts.names.has(word) || isFact(word, index);
  const unlisted = words.filter((word, index) => !isKnown(word, index));
  const isRecordedHere = (word: string, index: number): boolean =>
    isFact(word, index) && standsAlone(word) && !facts.names.has(word) && !HANDS_OVER.test(word);
  const statesAFact = words.some(isRecordedHere);
  // An opinion may be in the negative. A fact may not: the record has no word on what a product is not.
  const open = unlisted.filter((word) => statesAFact || !DENIES.test(word));
  if (open.some((word) => DENIES.test(word)) || !areHarmless(open) || SUGGESTS_MORE.test(text)) return "unknown";

  const advises = words.some((word) => word === "POINTS" || word === "ADVICE" || ADVISING.has(word));
  return statesAFact || (advises && !ONLY_AGREES.test(words.join(" "))) ? "accounted" : "aside";
}

function isAllRecorded(text: string, facts: Facts): boolean {
  const words = text.split(" ").filter(Boolean);
  const isFiller = (word: string): boolean =>
    LINKING.has(word) || /^(?:FACT|colou?rs?|sizes?|finish|classic)$/.test(word);
  return words.every((word, index) => isFiller(word) || isRecorded(words, index, facts));
}

/** "The Harbor Mug", "the mug" and "the second one" all become IT. */
function withProductsMarked(text: string, shown: Facts[]): string {
  const titled = shown.reduce((rest, facts) => ` ${rest} `.replaceAll(` ${titleOf(facts)} `, " IT ").trim(), text);
  return titled
    .replace(BY_POSITION, "IT")
    .replace(/\bthe (\p{L}+)\b/gu, (phrase, word) => (shown.some(({ names }) => names.has(word)) ? "IT" : phrase))
    .replace(/\b(?:the )?IT(?: IT)*/g, "IT");
}
