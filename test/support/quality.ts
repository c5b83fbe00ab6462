// Measures answers against labelled turns.

import { quotesIn } from "./policy.ts";
import { cardsOf, idsOf } from "./shop.ts";

const CHECKS = {
  anyCard: (ids, parts) => idsOf(cardsOf(parts)).some((id) => ids.includes(id)),
  allCards: (groups, parts) => groups.every((ids) => CHECKS.anyCard(ids, parts)),
  noCard: (ids, parts) => !CHECKS.anyCard(ids, parts),
  maxPrice: (most, parts) => cardsOf(parts).every(({ price }) => Number(price?.amount ?? 0) <= most),
  quoteHasAny: (strings, parts) => CHECKS.shownHasAny(strings, quotesIn(parts)),
  shownHasAny: (strings, parts) =>
    parts.some(({ others: _, chips: __, ...shown }) => strings.some((text) => JSON.stringify(shown).includes(text))),
  anyNotice: (codes, parts) => parts.some(({ code }) => codes.includes(code)),
  anyPart: (types, parts) => parts.some(({ type }) => types.includes(type)),
  noPart: (types, parts) => !CHECKS.anyPart(types, parts),
};

/** Whether each turn of one conversation passes all of its checks. */
export async function checkTurns(shopper, { page, lang, turns }) {
  const outcomes = [];
  for (const { message, expect: checks } of turns) {
    const parts = await shopper.ask(message, { page, lang });
    outcomes.push({ message, isRight: Object.entries(checks).every(([name, wanted]) => CHECKS[name](wanted, parts)) });
  }
  return outcomes;
}

export function shareRight(outcomes) {
  return outcomes.filter(({ isRight }) => isRight).length / outcomes.length;
}

/** Two standard errors under a target. A planner that just meets it falls below this in one sample of forty. */
export function allowForNoise(target, sampleSize) {
  return target - 2 * Math.sqrt((target * (1 - target)) / sampleSize);
}
