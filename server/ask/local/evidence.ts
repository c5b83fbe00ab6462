// What the conversation, the page and the records say of a message's intent, beside its wording.

import { hasPriceRange, type Search } from "../../../tools/catalog/filters.ts";
import { judgeKeywords } from "../../../tools/catalog/find.ts";
import { rankLines } from "../../../tools/catalog/lines.ts";
import type { Listing } from "../../../tools/catalog/queries.ts";
import { hasQuantityOrImprint } from "../../../tools/catalog/selection.ts";
import { isStopWord } from "../../../tools/catalog/word-roles.ts";
import { findPassages } from "../../../tools/policy/find.ts";
import { toTerm, toWords } from "../../../tools/text/terms.ts";
import { letOthersRun } from "../../event-loop.ts";
import type { Intent } from "../../languages/examples.ts";
import type { QuestionInContext } from "../context.ts";
import { hasPronoun, isOnItsPage } from "./subjects.ts";

/** What each piece of evidence adds to the logarithm of an intent's odds. docs/measurements.md says how they were set. */
const WEIGHTS = {
  always: {
    search: 0.9,
    more: -3.2,
    cheaper: -2,
    fact: -1,
    card: 0.4,
    order: 0.4,
    action: 0.3,
    person: 0.6,
    confirm: -3,
    off_topic: -1.9,
  },
  hasProductInView: { more: 2.8, cheaper: 1.9, fact: 0.7, card: 0.2, compare: 0.2 },
  isOnItsPage: { fact: 3.2, sizing: 2 },
  saysIt: { fact: 1.5, sizing: 1 },
  bestLine: { fact: 4.3 },
  namesAProduct: { fact: 2.1, card: 1.5, compare: 2.8, cheaper: -1 },
  namesSeveral: { compare: 3.2 },
  isAllInOneTitle: { search: 4 },
  hasNoWords: { greeting: 10 },
  everyWordFindsAProduct: { search: 1.7 },
  namesAThingSold: { search: 2 },
  hasABudget: { search: 1.3 },
  hasAQuantity: { card: 2.3 },
  namesPolicySubjects: { policy: 2.5, problem: 3, order: 3.6, action: 2.9 },
  bestPassage: { policy: 1.8, problem: 2.5 },
  aHeadingAsksIt: { policy: 3.3 },
  aHeadingHasEveryWord: { policy: 6 },
  followsAQuote: { policy: 1.3, confirm: 4.2 },
  followsAnOrder: { order: 0.6 },
  followsAnAction: { action: 1.5 },
  givesAProof: { order: 6, action: 5, policy: 3 },
  namesAnOrder: { order: 4, action: 3, problem: 2, policy: 2 },
} satisfies Record<string, Partial<Record<Intent, number>>>;

/** Each is from 0 to about 1. */
export type Evidence = Record<keyof typeof WEIGHTS, number | boolean>;

export async function gatherEvidence(
  question: QuestionInContext,
  text: string,
  filters: Search,
  named: Listing[],
  subjects: Listing[],
): Promise<Evidence> {
  const { context, memory, pieces, namesAnOrder } = question;
  const keywords = judgeKeywords(context.catalog, filters);
  const terms = toWords(text)
    .filter((word) => !isStopWord(word) || hasPronoun(word))
    .map(toTerm);
  await letOthersRun();
  const pages = await findPassages(context, text);
  const lines = subjects[0] && (await rankLines(subjects[0], text, context.meaning));
  return {
    hasProductInView: subjects.length > 0,
    isOnItsPage: isOnItsPage(question, subjects),
    saysIt: subjects.length > 0 && hasPronoun(text),
    bestLine: Math.min(1, lines?.bestScore ?? 0),
    namesAProduct: named.length > 0,
    namesSeveral: named.length > 1,
    isAllInOneTitle: terms.length > 1 && context.catalog.allInOneTitle(terms),
    hasNoWords: toWords(text).length === 0,
    everyWordFindsAProduct: keywords === "every word",
    namesAThingSold: keywords !== "weak",
    hasABudget: hasPriceRange(filters) || filters.onSale === true,
    hasAQuantity: hasQuantityOrImprint(filters),
    namesPolicySubjects: context.policies.likelihood(text),
    bestPassage: Math.min(1, pages.ranked[0]?.score ?? 0),
    aHeadingAsksIt: pages.ranked[0]?.isAsked === true,
    aHeadingHasEveryWord: pages.ranked[0]?.isAsked === true && pages.ranked[0].coverage === 1,
    followsAQuote: memory.topic === "policy",
    followsAnOrder: memory.topic === "order",
    followsAnAction: memory.topic === "action",
    givesAProof: Boolean(pieces.number && pieces.contactHashes),
    namesAnOrder: namesAnOrder === true,
    always: true,
  };
}

/** What the evidence adds to the logarithm of the odds of one intent. */
export function weighEvidence(evidence: Evidence, intent: Intent): number {
  const weights: Record<string, Partial<Record<Intent, number>>> = WEIGHTS;
  return Object.entries(evidence).reduce(
    (sum, [name, value]) => sum + Number(value) * (weights[name]?.[intent] ?? 0),
    0,
  );
}
