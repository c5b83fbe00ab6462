// What a message asks for. The examples give each intent its odds, and the conversation, the page and what the
// records hold then move them.

import { namesADeadline, readFilters, type Search } from "../../../tools/catalog/filters.ts";
import type { Listing } from "../../../tools/catalog/queries.ts";
import { totalQuantity } from "../../../tools/catalog/selection.ts";
import { cut } from "../../../tools/text/cut.ts";
import { toTerms, toWords } from "../../../tools/text/terms.ts";
import { REQUESTS } from "../../../tools/text/word-lists.ts";
import { MASKED } from "../../conversations/masking.ts";
import { letOthersRun } from "../../event-loop.ts";
import { classifyByLetters, toLogProbabilities } from "../../languages/classifier.ts";
import { INTENTS, type Intent } from "../../languages/examples.ts";
import type { QuestionInContext } from "../context.ts";
import { gatherEvidence, weighEvidence } from "./evidence.ts";
import { findInView, findNamed } from "./subjects.ts";

/** Of a longer message, the start and the end are read. */
const MAX_LENGTH = 400;
const MAX_CLAUSES = 3;
const CLAUSE_END = new RegExp(
  String.raw`[!?;\n。？！]+|\.(?=\s|$)(?<!\b(?:no|nr|oz|in|vs|ft)\.)|,? (?:and|also|but|plus),? (?=(?:${REQUESTS.words("question words").join("|")})\b)`,
  "i",
);
/** A clause gets an answer of its own when its kind is at least this likely. */
const LIKELY_CLAUSE = 0.6;
const SURE = 0.8;
/** When the likeliest intent finds no answer, another with these odds is tried. */
export const POSSIBLE = 0.03;
/** At these, it is answered as well. */
export const LIKELY = 0.25;
/** It costs little to look something up for Claude or to offer a person, so these odds are enough. */
const WORTH_OFFERING = 0.08;

const SEARCHING: Intent[] = ["search", "browse", "more", "cheaper"];
const OF_A_PRODUCT: Intent[] = ["fact", "card", "compare", "sizing", "buy"];
const SMALL_TALK: Intent[] = ["greeting", "thanks", "about", "off_topic"];
const ABOUT_PRODUCTS = [...SEARCHING, ...OF_A_PRODUCT];
const KINDS: Intent[][] = [ABOUT_PRODUCTS, ["policy", "problem", "confirm"], ["order"], ["action"], ["person"]];

export interface Clause {
  text: string;
  intent: Intent;
  /** Before the records are weighed. A heading that asks the same makes nearly any question one of policy. */
  intentByWording: Intent;
  odds: Record<Intent, number>;
  filters: Search;
  /** The products that it names or points at, or else those in view. */
  subjects: Listing[];
  namesSubjects: boolean;
  /** By its name, its kind or a pronoun. */
  namesAProduct: boolean;
}

/** The message's main request, then any others. */
export type Reading = [Clause, ...Clause[]];

/** How much each classifier counts, when there are two. */
const TRUST = { letters: 0.55, meaning: 0.75 };

export async function readMessage(turn: QuestionInContext): Promise<Reading> {
  // An order's number would be read as a quantity.
  const message = turn.message.replace(MASKED, " ").replace(turn.namesAnOrder ? (turn.pieces.number ?? "") : "", "");
  const whole = await readClause(turn, shortenMiddle(message));
  const texts = message.split(CLAUSE_END).filter((text) => /\p{L}/u.test(text));
  if (texts.length < 2) return [whole];
  const ends = texts.length > MAX_CLAUSES ? [...texts.slice(0, MAX_CLAUSES - 1), ...texts.slice(-1)] : texts;
  const clauses: Clause[] = [];
  for (const text of ends) clauses.push(await readClause(turn, shortenMiddle(text.trim())));

  const others = clauses.filter((clause) => standsAlone(clause, whole));
  const [first, ...rest] = others;
  if (!first) return [whole];
  // The whole was taken for shopping only if a clause is: "It came dented. It was for her birthday."
  const own = clauses.filter((clause) => findKind(clause) === findKind(whole));
  const isARemark = findKind(whole) === ABOUT_PRODUCTS && !own.some((clause) => standsAlone(clause, first));
  if (!findKind(whole) || isARemark) return [first, ...rest];
  return [own.length === 1 ? (own[0] ?? whole) : whole, ...others];
}

/** Beside another request, a remark such as "it was a gift" or "the hoodie is too small" asks for no product. */
function standsAlone(clause: Clause, whole: Clause): boolean {
  const kind = findKind(clause);
  if (!kind || kind === findKind(whole) || sumOdds(clause, kind) < LIKELY_CLAUSE) return false;
  if (kind !== ABOUT_PRODUCTS || !findKind(whole)) return true;
  const opening = toWords(clause.text).slice(0, 2);
  return clause.namesAProduct && opening.some((word) => REQUESTS.words("request words").includes(word));
}

function findKind({ intent }: Clause): Intent[] | undefined {
  return KINDS.find((kind) => kind.includes(intent));
}

function shortenMiddle(text: string): string {
  if (text.length <= MAX_LENGTH) return text;
  return `${cut(text, MAX_LENGTH / 2)} ${text.slice(-MAX_LENGTH / 2).toWellFormed()}`;
}

async function readClause(turn: QuestionInContext, text: string): Promise<Clause> {
  const { context, deps, language = "en" } = turn;
  await letOthersRun();
  const filters = readFilters(text, context.catalog);
  await letOthersRun();
  const named = findNamed(turn, text).filter((product) => !isExcluded(product, filters));
  const subjects = named.length > 0 ? named : findInView(turn, text);
  const byMeaning = language === "en" ? await deps.embeddings.classify(text) : undefined;
  await letOthersRun();
  const evidence = await gatherEvidence(turn, text, filters, named, subjects);
  await letOthersRun();

  const byExamples = classifyByLetters(text).map((byLetters, index) =>
    byMeaning ? TRUST.letters * byLetters + TRUST.meaning * (byMeaning[index] as number) : byLetters,
  );
  const scores = byExamples.map((score, index) => score + weighEvidence(evidence, INTENTS[index] as Intent));
  const probabilities = toLogProbabilities(scores).map(Math.exp);
  const odds = Object.fromEntries(INTENTS.map((intent, index) => [intent, probabilities[index]])) as Clause["odds"];
  const intent = INTENTS[probabilities.indexOf(Math.max(...probabilities))] as Intent;
  return {
    text,
    intent,
    intentByWording: INTENTS[byExamples.indexOf(Math.max(...byExamples))] as Intent,
    odds,
    filters,
    subjects,
    namesSubjects: named.length > 0,
    namesAProduct: Boolean(evidence.namesAProduct || evidence.namesAThingSold || evidence.saysIt),
  };
}

/** "Not the birch" names a product only to leave it out. */
function isExcluded({ title }: Listing, { exclude = [] }: Search): boolean {
  return exclude.flatMap(toTerms).some((term) => toTerms(title).includes(term));
}

export function sumOdds({ odds }: Clause, intents: Intent[]): number {
  return intents.reduce((sum, intent) => sum + odds[intent], 0);
}

function isPossible(reading: Reading, intents: Intent[]): boolean {
  return reading.some((clause) => sumOdds(clause, intents) >= WORTH_OFFERING);
}

export function mayNeedPassages(reading: Reading): boolean {
  return (
    isPossible(reading, ["policy", "problem", "confirm", "action", "order", "sizing"]) ||
    namesADeadline(reading[0].text)
  );
}

export function mayNeedSearch(reading: Reading): boolean {
  const [{ subjects, filters, namesAProduct }] = reading;
  if (subjects.length > 0) return isPossible(reading, SEARCHING);
  return isPossible(reading, ABOUT_PRODUCTS) || namesAProduct || totalQuantity(filters) !== undefined;
}

export function mayNeedAPerson(reading: Reading): boolean {
  return reading.some((clause) => {
    const enough = ABOUT_PRODUCTS.includes(clause.intent) ? 3 * WORTH_OFFERING : WORTH_OFFERING;
    return !SMALL_TALK.includes(clause.intent) && sumOdds(clause, ["action", "person"]) >= enough;
  });
}

/** For level 3, whose sentence nothing checks: no part of the message is likely to be about anything else. */
export function isAboutProducts(reading: Reading): boolean {
  return reading.every((clause) => sumOdds(clause, ABOUT_PRODUCTS) >= SURE);
}
