// Accounts for a clause as being about the products shown: it points at them, advises, or says what their records say.

import { isAvailable } from "../../../tools/catalog/options.ts";
import { contradicts, type Facts, factsFor, isRecorded, standsAlone } from "./facts.ts";
import { needsASubject, withFiguresChecked } from "./figures.ts";
import { areHarmless } from "./open-words.ts";
import { having, oneOf } from "./patterns.ts";
import { hasThePartsOfAPromise } from "./promise.ts";
import { withSensesSettled } from "./senses.ts";
import { plainWordsOf } from "./spelling.ts";
import { subjectsIn, withNamesMarked, withProductsMarked } from "./subjects.ts";
import { ADVISING, EVERYDAY, isEveryday, LINKING } from "./vocabulary.ts";
import { ADVICE, inPlainTerms, POINTING, SUGGESTS_MORE } from "./wordings.ts";

/** An aside, such as "for the office", is harmless but cannot be a sentence: alone, "it is" would be a yes. */
export type Reading = "fact" | "harmless" | "aside" | "unknown";

/** The clause, its sentence and the shopper's question. */
type Contexts = [clause: string, sentence: string, question: string];

const MARK = /^[A-Z]+$/;
const WE_HAVE =
  /\b(?:we|the (?:store|shop)) (?:do |does |also |still )?(?:have|has|carry|carries|sells?|offers?|stocks?|lists?) /;
/** What a product is said to come with must be in its record, word for word. Anything else would be an offer. */
const COMES_WITH = /\b(?:comes?|coming) (?:with|in(?! handy)|as) (.*?)(?= (?:for|which|that|if|so|at)\b|$)/;
/** The word after these is a feature, so it cannot be an unlisted one. */
const HAS_A = /\b(?:has|features|made (?:of|from|with)|(?:IT|one|pick|choice|option) with)(?: an?)?$/;
/** A record may lend these, as in "keeps drinks cold", but they are no fact by themselves. */
const HANDS_OVER = /^(?:keep|take|get|give|bring|send|add|include|extra|spare)s?$/;
const DENIES = /^(?:not|no|never|dont|doesnt|isnt|arent|wont|wouldnt|neither|nor)$/;
/** "That's fine" and "it works for that" answer a question that no record has answered. */
const ONLY_AGREES = new RegExp(
  `^${oneOf(`
    that thats it its this everything youre you is are should would be well for to go
    ADVICE fine good great perfect works? fits?
  `)}$`,
);
/** Small talk is not about the goods on screen, the store or the future. */
const NOT_SMALL_TALK = having(
  "^(?:\\w+ ){0,2}(?:IT|it|its|they|ones?)|(?:your|new|another) IT",
  oneOf("items? products? anything everything cards? here youll youre youd will wont no now it"),
);

/** What it says must be true of every subject. With none named, it must all be true of one product. */
export function readAsDescription(contexts: Contexts, named: Facts[], shown: Facts[]): Reading {
  const subjects = named.length > 0 ? named : impliedSubjects(contexts, shown);
  const readings = (subjects.length > 0 ? subjects : shown).map((facts) => readFor(facts, contexts, shown));
  const order: Reading[] =
    subjects.length > 0 ? ["unknown", "aside", "fact", "harmless"] : ["fact", "harmless", "aside"];
  return order.find((reading) => readings.includes(reading)) ?? "unknown";
}

/** A bare "the price is $24.00" is heard as the price of what was asked about, or else of everything. */
function impliedSubjects([clause, , question]: Contexts, shown: Facts[]): Facts[] {
  return needsASubject(clause) ? subjectsIn(question, shown, shown) : [];
}

function readFor(record: Facts, contexts: Contexts, shown: Facts[]): Reading {
  const others = shown.filter((other) => other !== record);
  const checked = withFiguresChecked(contexts, record, others);
  if (checked === null) return "unknown";
  const isOffered = isAvailable(record.product.variants) === true;
  const text = inPlainTerms(withProductsMarked(isOffered ? checked.replace(WE_HAVE, "here is ") : checked, shown));
  const said = text.split(" ");
  if (contradicts(said, record)) return "unknown";
  const facts = factsFor([...said, ...plainWordsOf(contexts[0])], record);
  if (SUGGESTS_MORE.test(text) || !isAllRecorded(COMES_WITH.exec(text)?.[1] ?? "", facts)) return "unknown";

  const marked = text.replace(POINTING, "POINTS").replace(ADVICE, "ADVICE");
  const words = withSensesSettled(marked, shown).split(" ").filter(Boolean);
  const statesAFact = words.some((_, index) => isAFact(words, index, facts));
  if (!hasOnlyAllowedWords(words, facts, shown)) return "unknown";
  if (statesAFact) return "fact";
  return advises(words) || isSmallTalk(words, shown) ? "harmless" : "aside";
}

function isAFact(words: string[], index: number, facts: Facts): boolean {
  const word = words[index] ?? "";
  if (word === "FACT") return true;
  return isRecorded(words, index, facts) && standsAlone(word) && !facts.names.has(word) && !HANDS_OVER.test(word);
}

function hasOnlyAllowedWords(words: string[], facts: Facts, shown: Facts[]): boolean {
  const isUnlisted = (word: string, index: number): boolean =>
    !MARK.test(word) && !isEveryday(word) && !facts.names.has(word) && !isRecorded(words, index, facts);
  const inventsAFeature = words.some(
    (word, index) => isUnlisted(word, index) && HAS_A.test(words.slice(Math.max(0, index - 3), index).join(" ")),
  );
  // An opinion may be in the negative. A fact may not: the record has no word on what a product is not.
  const denial = words.findIndex((word, index) => isUnlisted(word, index) && DENIES.test(word));
  const deniesAFact =
    denial >= 0 && words.some((word, index) => word === "FACT" || (index > denial && isAFact(words, index, facts)));
  const unlisted = words.filter(isUnlisted).filter((word) => !DENIES.test(word));
  // What only another card's record says is a feature of that product.
  const borrows = unlisted.some(
    (word) => standsAlone(word) && shown.some((other) => other.words.has(word) && !other.names.has(word)),
  );
  return !inventsAFeature && !deniesAFact && !borrows && areHarmless(unlisted, withNamesMarked(words, shown));
}

function advises(words: string[]): boolean {
  const hasAnOpinion = words.some((word) => (MARK.test(word) && word !== "IT") || ADVISING.has(word));
  return hasAnOpinion && !words.every((word) => ONLY_AGREES.test(word));
}

function isSmallTalk(words: string[], shown: Facts[]): boolean {
  const clause = withNamesMarked(words, shown);
  const everyday = words.filter((word) => EVERYDAY.has(word) && !LINKING.has(word));
  return words.length >= 4 && everyday.length >= 1 && !NOT_SMALL_TALK.test(clause) && !hasThePartsOfAPromise(clause);
}

function isAllRecorded(text: string, facts: Facts): boolean {
  const words = text.split(" ").filter(Boolean);
  const isFiller = (word: string): boolean =>
    LINKING.has(word) || /^(?:FACT|colou?rs?|sizes?|finish|classic|choice|alone)$/.test(word);
  return words.every((word, index) => isFiller(word) || isRecorded(words, index, facts));
}
