// Finds the passages for a question, by words and by meaning, and judges whether the pages answer it at all.

import type { Answer } from "../answer.ts";
import { SCORING, SCORING_BY_WORDS } from "../meaning.ts";
import type { ToolContext } from "../tool.ts";
import { cutExcerpt } from "./excerpt.ts";
import { buildQuotes, MAX_QUOTED_LENGTH, MAX_QUOTES } from "./quote.ts";
import type { Match } from "./rank.ts";
import type { Passage } from "./records.ts";

const MAX_NEARBY = 5;
/** The BM25 score at which a passage has half of its share of words. */
const HALF_SHARE = 6;
/** Each is added to that share. */
const FOR_THE_SAME_QUESTION = 0.5;
const FOR_COVERAGE = 0.25;
const FOR_THE_TOPIC = 0.2;
const FOR_ANOTHER_TOPIC = -0.6;

export interface FoundPassages {
  /** Every passage that has any bearing, best first. */
  ranked: Match[];
  /** What to quote: the best, and any that nearly tie with it. None when the pages seem silent. */
  quoted: Passage[];
  isSure: boolean;
}

export async function findPassages(
  { policies, meaning }: Pick<ToolContext, "policies" | "meaning">,
  question: string,
): Promise<FoundPassages> {
  const cosines = await meaning.scorePassages(question);
  const { words, least, sure, behindBest } = (cosines ? SCORING : SCORING_BY_WORDS).passages;
  const ranked = policies
    .match(question, [...(cosines?.keys() ?? [])])
    .map((match) => ({ ...match, score: (cosines?.get(match.passage.id) ?? 0) + words * shareOfWords(match) }))
    .sort((a, b) => b.score - a.score);
  const quotable = ranked.filter(({ score, isOtherCase }) => score >= least && !isOtherCase);
  const best = quotable[0]?.score ?? 0;
  const tied = quotable.slice(0, MAX_QUOTES).filter(({ score }) => score >= best - behindBest);
  return { ranked, quoted: keepWithinLength(tied, question), isSure: best >= sure };
}

function shareOfWords({ score, isAsked, coverage, isOnTheTopic, missesTheTopic }: Match): number {
  const bonus =
    (isAsked ? FOR_THE_SAME_QUESTION : 0) +
    (isOnTheTopic ? FOR_THE_TOPIC : 0) +
    (missesTheTopic ? FOR_ANOTHER_TOPIC : 0);
  return score / (score + HALF_SHARE) + FOR_COVERAGE * coverage + bonus;
}

function keepWithinLength(matches: Match[], question: string): Passage[] {
  const kept: Passage[] = [];
  for (const { passage } of matches) {
    const quotes = buildQuotes([...kept, passage].map((one) => cutExcerpt(one, question, MAX_QUOTED_LENGTH)));
    const length = quotes.reduce((sum, { text }) => sum + text.length + 1, 0);
    if (kept.length === 0 || length <= MAX_QUOTED_LENGTH) kept.push(passage);
  }
  return kept;
}

/** Ranking cannot be certain that a passage answers, so other sections and a person are always offered too. */
export function answerFromPassages({ ranked, quoted, isSure }: FoundPassages): Partial<Answer> {
  const passages = quoted.map(({ id }) => id);
  const others = ranked.map(({ passage }) => passage.id).filter((id) => !passages.includes(id));
  const doubt = quoted.length > 0 ? "unsure" : "not_covered";
  return { lead: isSure ? "none" : doubt, passages, nearby: others.slice(0, MAX_NEARBY), offerPerson: true };
}
