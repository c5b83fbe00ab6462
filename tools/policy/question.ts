// Reads a shopper's question as weighted features to look for.

import { toTerm, toTerms, wordList } from "../text/terms.ts";
import { findCorrections } from "../text/typos.ts";
import { COMMON } from "../text/word-lists.ts";
import { type Feature, type PassageIndex, toFeature, withBroader } from "./passage-index.ts";
import { findMentions, type Mention, PHRASE_WORDS, phrasesStartingWith } from "./phrases.ts";
import { INFERENCES, isAKindOfAnswer, isATopic, SUBJECTS, type Subject } from "./subjects.ts";
import { detectLanguage, findCountry, plainWords, wordToTerms } from "./words.ts";

export interface Question {
  weights: Map<Feature, number>;
  /** The subjects that it names, without those that are only inferred. */
  subjects: Set<Subject>;
  /** The narrow ones among those, and the subjects under which their answers are likely to be. */
  topics: Subject[];
  /** For each word or phrase that names something, the features that would stand for it. */
  meanings: Feature[][];
  language: string | undefined;
  /** What embeddings hardly tell apart: its country, its numbers, and which of two opposites it uses. */
  particulars: Map<string, string>;
}

const MAX_WORDS = 120;
const OWN_WORD = 0.7;
/** A number, a word that any question might have, or one whose subject already counts for it. */
const LESSER_WORD = 0.35;
const SAYS_LITTLE = new Set(toTerms(COMMON.text("says little")));
const OPPOSITES = COMMON.phrases("opposites").map((pair) => pair.split("/").map(wordList));
/** The words of these are not synonyms: an answer about PayPal is none about Bitcoin. */
const LISTS_OF_NAMES: Subject[] = ["wallet", "card", "instalments", "carrier", "weekend", "discount"];
const MIN_LETTERS_TO_CORRECT = 6;
/** The shortest word with each term. */
const PHRASE_WORD_BY_TERM = new Map(
  [...PHRASE_WORDS].sort((a, b) => b.length - a.length).map((word) => [toTerm(word), word]),
);

export function readQuestion(text: string, index: PassageIndex): Question {
  const words = plainWords(text)
    .slice(0, MAX_WORDS)
    .map((word) => correctTypo(word, index));
  const mentions = findMentions(words, "shopper");
  const subjects = new Set(mentions.flatMap(({ subject }) => withBroader(subject)));
  const weights = new Map<Feature, number>();
  const want = (feature: Feature, weight: number): void => {
    weights.set(feature, Math.max(weights.get(feature) ?? 0, weight));
  };

  for (const [position, word] of words.entries()) {
    const isOfASubject = mentions.some(({ at }) => at.includes(position));
    for (const term of wordToTerms(word)) {
      want(term, isOfASubject || SAYS_LITTLE.has(term) || /^\d/.test(term) ? LESSER_WORD : OWN_WORD);
    }
  }
  const country = findCountry(words);
  if (country) {
    for (const term of plainWords(country).flatMap(wordToTerms)) want(term, OWN_WORD);
    subjects.add("shipping").add(country === "United States" ? "domestic" : "international");
  }
  for (const [subject, share] of addInferred(subjects)) want(toFeature(subject), share * SUBJECTS[subject].weight);
  const particulars = readParticulars(words, country);
  const topics = addInferred(new Set([...subjects].filter(isATopic))).flatMap(([subject]) =>
    isAKindOfAnswer(subject) ? [] : subject,
  );
  return {
    weights,
    subjects,
    topics,
    meanings: listMeanings(words, mentions),
    language: detectLanguage(words),
    particulars,
  };
}

function readParticulars(words: string[], country = ""): Map<string, string> {
  const sides = OPPOSITES.map((pair): [string, string] => [
    pair.join(),
    pair.filter((side) => side.some((word) => words.includes(word))).join(),
  ]);
  const numbers = words.filter((word) => /^\d/.test(word)).join();
  const all: [string, string][] = [["country", country], ["numbers", numbers], ...sides];
  return new Map(all.filter(([, value]) => value !== ""));
}

function listMeanings(words: string[], mentions: Mention[]): Feature[][] {
  const phrases = mentions.filter(({ subject }) => !LISTS_OF_NAMES.includes(subject));
  const byPlace = new Map<number | undefined, Feature[]>();
  for (const { subject, at } of phrases) byPlace.set(at[0], [...(byPlace.get(at[0]) ?? []), toFeature(subject)]);
  const otherWords = words.filter((_, position) => !phrases.some(({ at }) => at.includes(position)));
  const terms = otherWords.flatMap(wordToTerms).filter((term) => !SAYS_LITTLE.has(term));
  return [...byPlace.values(), ...terms.map((term) => [term])];
}

function addInferred(named: Set<Subject>): [Subject, number][] {
  const isNamed = (subject: Subject): boolean => named.has(subject);
  const inferred = INFERENCES.filter(({ from, unless }) => from.every(isNamed) && !unless?.some(isNamed));
  return [
    ...[...named].map((subject): [Subject, number] => [subject, 1]),
    ...inferred.flatMap(({ to }) => Object.entries(to) as [Subject, number][]),
  ];
}

/** An unknown word is read as another form of a known one, or as a typo. */
function correctTypo(word: string, { words }: PassageIndex): string {
  if (PHRASE_WORDS.has(word) || !/^[a-z]{1,20}$/.test(word) || phrasesStartingWith(word).length > 0) return word;
  const otherForm = /(?:ing|ed|s)$/.test(word) ? PHRASE_WORD_BY_TERM.get(toTerm(word)) : undefined;
  if (otherForm || word.length < MIN_LETTERS_TO_CORRECT) return otherForm ?? word;
  const known = words.get(word.charAt(0)) ?? [];
  if (known.some(({ term }) => term === toTerm(word))) return word;
  const alike = known.filter((other) => Math.abs(other.word.length - word.length) <= 1);
  return findCorrections(word, alike, 1)[0]?.known.word ?? word;
}
