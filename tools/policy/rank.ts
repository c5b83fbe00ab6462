// Orders passages by how likely each is to answer a question: BM25 over words and subjects, and what a reader who
// skims a page goes by.

import { type Feature, type IndexedPassage, type PassageIndex, toFeature } from "./passage-index.ts";
import { type Question, readQuestion } from "./question.ts";
import type { Passage } from "./records.ts";
import { MISHAPS, SPECIAL_CASES } from "./subjects.ts";

export interface Match {
  passage: Passage;
  score: number;
  /** Its heading asks this same question. */
  isAsked: boolean;
  /** The share of the question that it says, in the same words or by the same subjects. */
  coverage: number;
  /** The question names a narrow subject, such as gift wrapping, and this passage speaks of none that it names. */
  missesTheTopic: boolean;
  /** Its heading names such a subject of the question. */
  isOnTheTopic: boolean;
  /** Its heading asks of another place, number or size, so its answer may be wrong for this one. */
  isOtherCase: boolean;
}

// Halving or doubling any of these moves the measured figures by a point or two. The wordings matter far more.
const IN_HEADING = 2.5;
const IN_HEADINGS_ABOVE = 0.4;
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.4;
const IN_ONE_SENTENCE = 0.5;
const FOR_ANOTHER_CASE = 0.7;
const FOR_SAYING_NOTHING = 0.6;
/** A store may have each page in two languages. With only one, every passage is lowered alike. */
const FOR_ANOTHER_LANGUAGE = 0.5;
/** The share of the question that a heading says, plus the share of the heading that the question says. */
const SAME_QUESTION = 1.6;

const MISHAP_FEATURES = MISHAPS.map(toFeature);
const SPECIAL_FEATURES = SPECIAL_CASES.map(toFeature);

// Each is added to a passage's score, as a share of the best one's.
const ON_A_MATCHING_PAGE = 0.1;
const ON_A_COMMON_SUBJECT = 0.3;
const ANY_PASSAGE = 0.1;
/** What shoppers ask most, for a question whose own words lead nowhere. */
const COMMON_QUESTIONS = "shipping delivery return refund exchange cancel damaged payment warranty address contact";

/** Best first. A passage that shares nothing with the question is left out, unless it is one of `alsoIds`. */
export function rankPassages(index: PassageIndex, question: Question, alsoIds = new Set<string>()): Match[] {
  const wanted = new Map<Feature, number>();
  const candidates = new Set(index.entries.filter(({ passage }) => alsoIds.has(passage.id)));
  const topics = question.topics.map(toFeature);
  for (const [feature, weight] of question.weights) {
    const holders = index.withFeature.get(feature) ?? [];
    if (holders.length > 0) wanted.set(feature, weight * rarity(holders.length, index.entries.length));
    for (const entry of holders) candidates.add(entry);
  }
  const matches = [...candidates].map((entry) => {
    const score = wholeScore(entry, wanted, index) + IN_ONE_SENTENCE * bestSentenceScore(entry, wanted);
    const isSaid = (feature: Feature): boolean => entry.heading.has(feature) || entry.counts.has(feature);
    return {
      passage: entry.passage,
      score: score * computePrior(entry, question) * computeLanguagePrior(entry, question),
      coverage: shareSaid(question, isSaid),
      missesTheTopic: topics.length > 0 && !topics.some(isSaid),
      isOnTheTopic: topics.some((feature) => entry.heading.has(feature)),
      ...compareHeading(entry, question, index),
    };
  });
  return matches.sort((a, b) => b.score - a.score);
}

function rarity(holders: number, passages: number): number {
  return Math.log(1 + (passages - holders + 0.5) / (holders + 0.5));
}

function wholeScore(entry: IndexedPassage, wanted: Map<Feature, number>, { meanLength }: PassageIndex): number {
  const bulk = 1 - LENGTH_EFFECT + (LENGTH_EFFECT * entry.length) / (meanLength || 1);
  let score = 0;
  for (const [feature, weight] of wanted) {
    const inHeadings =
      (entry.heading.has(feature) ? IN_HEADING : 0) + (entry.above.has(feature) ? IN_HEADINGS_ABOVE : 0);
    const count = inHeadings + (entry.counts.get(feature) ?? 0) / bulk;
    score += (weight * count) / (count + SATURATION);
  }
  return score;
}

/** An answer is usually one sentence, so features that meet in one count again. */
function bestSentenceScore({ sentences, heading }: IndexedPassage, wanted: Map<Feature, number>): number {
  let best = 0;
  for (const sentence of sentences) {
    let score = 0;
    for (const [feature, weight] of wanted) {
      if (sentence.has(feature)) score += weight;
      else if (heading.has(feature)) score += weight / 2;
    }
    best = Math.max(best, score);
  }
  return best;
}

function computePrior({ heading, counts, saysNothing }: IndexedPassage, { weights }: Question): number {
  const cases = SPECIAL_FEATURES.filter((feature) => heading.has(feature));
  const isAnotherCase = cases.length > 0 && !cases.some((feature) => weights.has(feature));
  const mishaps = MISHAP_FEATURES.filter((feature) => weights.has(feature));
  const missesTheMishap = mishaps.length > 0 && !mishaps.some((feature) => heading.has(feature) || counts.has(feature));
  return (isAnotherCase || missesTheMishap ? FOR_ANOTHER_CASE : 1) * (saysNothing ? FOR_SAYING_NOTHING : 1);
}

function computeLanguagePrior({ language }: IndexedPassage, question: Question): number {
  return language && question.language && language !== question.language ? FOR_ANOTHER_LANGUAGE : 1;
}

/** To ask the same, each must say most of what the other does, in the same words or by the same subjects. */
function compareHeading(
  { passage, heading, isQuestion, saysNothing }: IndexedPassage,
  question: Question,
  index: PassageIndex,
): Pick<Match, "isAsked" | "isOtherCase"> {
  const ofQuestion = isQuestion && !saysNothing ? shareSaid(question, (feature) => heading.has(feature)) : 0;
  if (ofQuestion === 0) return { isAsked: false, isOtherCase: false };
  const own = readQuestion(passage.heading, index);
  const isOtherCase = [...own.particulars].some(([kind, value]) => (question.particulars.get(kind) ?? value) !== value);
  const asked = new Set(question.meanings.flat());
  const ofHeading = shareSaid(own, (feature) => asked.has(feature));
  return { isAsked: !isOtherCase && ofQuestion + ofHeading >= SAME_QUESTION, isOtherCase };
}

function shareSaid({ meanings }: Question, isSaid: (feature: Feature) => boolean): number {
  return meanings.filter((features) => features.some(isSaid)).length / (meanings.length || 1);
}

/** Likeliest first, and every passage is in it: an answer may share no word with its question. */
export function rankForModel(index: PassageIndex, text: string, matches: Match[]): Passage[] {
  const question = readQuestion(text, index);
  const own = toSharesOfBest(matches);
  const common = toSharesOfBest(rankPassages(index, readQuestion(COMMON_QUESTIONS, index)));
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

function toSharesOfBest(matches: Match[]): Map<string, number> {
  const best = matches.reduce((most, { score }) => Math.max(most, score), 0);
  return new Map(matches.map(({ passage, score }) => [passage.id, score > 0 ? score / best : 0]));
}
