// Which passages the model reads when a store has too many to send.

import type { PassageIndex } from "./passage-index.ts";
import { readQuestion } from "./question.ts";
import { computeLanguagePrior, type Match, rankPassages } from "./rank.ts";
import type { Passage } from "./records.ts";

// Each is added to a passage's score, as a share of the best one's.
const ON_A_MATCHING_PAGE = 0.1;
const ON_A_COMMON_SUBJECT = 0.3;
const ANY_PASSAGE = 0.1;
/** What shoppers ask most, for a question whose own words lead nowhere. */
const COMMON_QUESTIONS = "shipping delivery return refund exchange cancel damaged payment warranty address contact";

/** Likeliest first, and every passage is in it: an answer may share no word with its question. */
export function byWorthToTheModel(index: PassageIndex, text: string, matches: Match[]): Passage[] {
  const question = readQuestion(text, index);
  const own = sharesOfBest(matches);
  const common = sharesOfBest(rankPassages(index, readQuestion(COMMON_QUESTIONS, index)));
  const bestOnPage = new Map<string, number>();
  for (const { passage } of matches.toReversed()) bestOnPage.set(passage.page, own.get(passage.id) ?? 0);

  const weighed = index.entries.map((entry) => {
    const { passage, length } = entry;
    const byChance =
      ON_A_MATCHING_PAGE * (bestOnPage.get(passage.page) ?? 0) +
      ON_A_COMMON_SUBJECT * (common.get(passage.id) ?? 0) +
      ANY_PASSAGE;
    const likelihood = (own.get(passage.id) ?? 0) + byChance * computeLanguagePrior(entry, question);
    // One long passage takes the room of several short ones.
    return { passage, worth: likelihood / Math.sqrt(300 + length) };
  });
  return weighed.sort((a, b) => b.worth - a.worth).map(({ passage }) => passage);
}

function sharesOfBest(matches: Match[]): Map<string, number> {
  const best = matches.reduce((most, { score }) => Math.max(most, score), 0);
  return new Map(matches.map(({ passage, score }) => [passage.id, score > 0 ? score / best : 0]));
}
