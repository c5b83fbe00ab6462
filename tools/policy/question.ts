// Reads a shopper's question as weighted features to look for.

import { termOf, termsOf } from "../text/terms.ts";
import { type Feature, featureOf, type PassageIndex, withBroader } from "./passage-index.ts";
import { meantBy } from "./slips.ts";
import { INFERENCES, SUBJECTS, type Subject } from "./subjects.ts";
import { type Mention, mentionsIn, PHRASE_WORDS, phrasesStartingWith } from "./wordings/phrases.ts";
import { countryIn } from "./wordings/places.ts";
import { languageOf, plainWords, termsOfWord } from "./wordings/words.ts";

export interface Question {
  weights: Map<Feature, number>;
  /** The subjects that it names, without those that are only inferred. */
  subjects: Set<Subject>;
  /** For each word or phrase that names something, the features that would stand for it. */
  meanings: Feature[][];
  language: string | undefined;
}

const MAX_WORDS = 120;
const OWN_WORD = 0.7;
/** A number, a word that any question might have, or one whose subject already counts for it. */
const LESSER_WORD = 0.35;
const SAYS_LITTLE = new Set(
  termsOf(`
    offer available possible provide option order item product buy bought purchase store shop use make take put come
    stuff way happen work chance policy commande article produit
  `),
);
/** The words of these are not synonyms: an answer about PayPal is none about Bitcoin. */
const LISTS_OF_NAMES: Subject[] = ["wallet", "card", "instalments", "carrier", "weekend", "discount"];
const MIN_LETTERS_TO_CORRECT = 6;
/** The shortest word with each term. */
const PHRASE_WORD_BY_TERM = new Map(
  [...PHRASE_WORDS].sort((a, b) => b.length - a.length).map((word) => [termOf(word), word]),
);

export function readQuestion(text: string, index: PassageIndex): Question {
  const words = plainWords(text)
    .slice(0, MAX_WORDS)
    .map((word) => corrected(word, index));
  const mentions = mentionsIn(words, "shopper");
  const subjects = new Set(mentions.flatMap(({ subject }) => withBroader(subject)));
  const weights = new Map<Feature, number>();
  const want = (feature: Feature, weight: number): void => {
    weights.set(feature, Math.max(weights.get(feature) ?? 0, weight));
  };

  for (const [position, word] of words.entries()) {
    const isOfASubject = mentions.some(({ at }) => at.includes(position));
    for (const term of termsOfWord(word)) {
      want(term, isOfASubject || SAYS_LITTLE.has(term) || /^\d/.test(term) ? LESSER_WORD : OWN_WORD);
    }
  }
  const country = countryIn(words);
  if (country) {
    for (const term of plainWords(country).flatMap(termsOfWord)) want(term, OWN_WORD);
    subjects.add("shipping").add(country === "United States" ? "domestic" : "international");
  }
  for (const [subject, share] of sharesOf(subjects)) want(featureOf(subject), share * SUBJECTS[subject].weight);
  return { weights, subjects, meanings: meaningsOf(words, mentions), language: languageOf(words) };
}

function meaningsOf(words: string[], mentions: Mention[]): Feature[][] {
  const phrases = mentions.filter(({ subject }) => !LISTS_OF_NAMES.includes(subject));
  const byPlace = new Map<number | undefined, Feature[]>();
  for (const { subject, at } of phrases) byPlace.set(at[0], [...(byPlace.get(at[0]) ?? []), featureOf(subject)]);
  const otherWords = words.filter((_, position) => !phrases.some(({ at }) => at.includes(position)));
  const terms = otherWords.flatMap(termsOfWord).filter((term) => !SAYS_LITTLE.has(term));
  return [...byPlace.values(), ...terms.map((term) => [term])];
}

function sharesOf(named: Set<Subject>): [Subject, number][] {
  const isNamed = (subject: Subject): boolean => named.has(subject);
  const inferred = INFERENCES.filter(({ from, unless }) => from.every(isNamed) && !unless?.some(isNamed));
  return [
    ...[...named].map((subject): [Subject, number] => [subject, 1]),
    ...inferred.flatMap(({ to }) => Object.entries(to) as [Subject, number][]),
  ];
}

/** A word that the wordings do not have is read as another form of one, or as a slip of the finger. */
function corrected(word: string, { words }: PassageIndex): string {
  if (PHRASE_WORDS.has(word) || !/^[a-z]{1,20}$/.test(word) || phrasesStartingWith(word).length > 0) return word;
  const otherForm = /(?:ing|ed|s)$/.test(word) ? PHRASE_WORD_BY_TERM.get(termOf(word)) : undefined;
  if (otherForm || word.length < MIN_LETTERS_TO_CORRECT || words.all.has(word)) return otherForm ?? word;
  return meantBy(word, words) ?? word;
}
