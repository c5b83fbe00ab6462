// What each passage says, as counts of features. It is built in memory from the records, so a better list of
// wordings applies to pages that were imported before it.

import { splitSentences } from "../text/cut.ts";
import { toTerm } from "../text/terms.ts";
import { findMentions, PHRASE_WORDS, phrasesStartingWith, type Voice } from "./phrases.ts";
import { joinBlocks, type Passage } from "./records.ts";
import { PART_OF, type Subject } from "./subjects.ts";
import { detectLanguage, plainWords, wordToTerms } from "./words.ts";

/** A word's term, or a subject behind an `@`. */
export type Feature = string;

export interface IndexedPassage {
  passage: Passage;
  isQuestion: boolean;
  saysNothing: boolean;
  heading: Set<Feature>;
  /** The page's title and the headings between it and the passage's own. */
  above: Set<Feature>;
  sentences: Set<Feature>[];
  /** How many sentences have each feature. */
  counts: Map<Feature, number>;
  length: number;
  language: string | undefined;
}

export interface PassageIndex {
  /** In page order. */
  entries: IndexedPassage[];
  withFeature: Map<Feature, IndexedPassage[]>;
  /** Each word of the pages and of the subjects' phrases, with its term, by its first letter. */
  words: Map<string, { word: string; term: string }[]>;
  meanLength: number;
}

/** "Please see our returns page", and a preamble that only says when the page was written. */
const SAYS_NOTHING =
  /^[^.]{0,80}\b(?:refer to|visit|see|consultez) (?:our|notre) [^.]{0,50}(?:page|polic|politique)[^.]*\.?$|^(?:last (?:updated|modified)|effective date|derni.re mise)/i;
const QUESTION =
  /[?？]|^\W*(?:how|what|when|where|why|who|which|can|could|do|does|is|are|will) (?:\w+ )?(?:i|my|you)\b/i;

export function toFeature(subject: Subject): Feature {
  return `@${subject}`;
}

export function withBroader(subject: Subject): Subject[] {
  return [subject, ...(PART_OF[subject] ?? [])];
}

export function indexPassages(passages: Passage[]): PassageIndex {
  const words = new Set<string>();
  const readFeatures = createFeatureReader(words);
  const entries = passages.map((passage) => indexPassage(passage, readFeatures));
  const withFeature = new Map<Feature, IndexedPassage[]>();
  for (const entry of entries) {
    for (const feature of new Set([...entry.heading, ...entry.above, ...entry.counts.keys()])) {
      const holders = withFeature.get(feature) ?? [];
      holders.push(entry);
      withFeature.set(feature, holders);
    }
  }
  const meanLength = entries.reduce((sum, { length }) => sum + length, 0) / (entries.length || 1);
  return { entries, withFeature, words: groupByInitial(new Set([...PHRASE_WORDS, ...words])), meanLength };
}

function groupByInitial(words: Set<string>): PassageIndex["words"] {
  const groups: PassageIndex["words"] = new Map();
  for (const word of words) {
    const group = groups.get(word.charAt(0)) ?? [];
    group.push({ word, term: toTerm(word) });
    groups.set(word.charAt(0), group);
  }
  return groups;
}

type FeatureReader = (text: string, voice: Voice) => Set<Feature>;

/** Adds each word that it reads to `seen`. */
function createFeatureReader(seen: Set<string>): FeatureReader {
  const readTerms = memoize(wordToTerms);
  const startingWith = memoize(phrasesStartingWith);
  return (text, voice) => {
    const words = plainWords(text);
    for (const word of words) seen.add(word);
    const subjects = findMentions(words, voice, startingWith).flatMap(({ subject }) => withBroader(subject));
    return new Set([...words.flatMap(readTerms), ...subjects.map(toFeature)]);
  };
}

function memoize<Value>(compute: (word: string) => Value): (word: string) => Value {
  const known = new Map<string, Value>();
  return (word) => {
    if (!known.has(word)) known.set(word, compute(word));
    return known.get(word) as Value;
  };
}

function indexPassage(passage: Passage, readFeatures: FeatureReader): IndexedPassage {
  const pictures = passage.blocks.flatMap((block) => (block.kind === "picture" ? block.alt : []));
  const text = [joinBlocks(passage.blocks), ...pictures].join("\n");
  const sentences = splitSentences(text).map((sentence) => readFeatures(sentence, "page"));
  const counts = new Map<Feature, number>();
  for (const sentence of sentences) {
    for (const feature of sentence) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  }
  // A heading that is a question is put as a shopper would put it.
  const isQuestion = passage.isOwnAnswer === true || QUESTION.test(passage.heading);
  const asked = isQuestion ? readFeatures(passage.heading, "shopper") : [];
  return {
    passage,
    isQuestion,
    saysNothing: text.length < 400 && SAYS_NOTHING.test(text),
    heading: new Set([...readFeatures(passage.heading, "page"), ...asked]),
    above: readFeatures([passage.page, ...passage.within].join(". "), "page"),
    sentences,
    counts,
    length: text.length,
    language: detectLanguage(plainWords(text.slice(0, 300))),
  };
}
