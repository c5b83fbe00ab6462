// Finds the subjects that a run of words names.
//
// In tools/words/subjects/, each subject has its phrases between commas, in lower case and without accents or
// apostrophes. Those after a `|` are how shoppers put it, and mean something else in a page's text. A word also
// matches its plural in -s, `word*` matches any ending, `#` is a number, and `_` is up to three words.

import { wordList } from "../text/terms.ts";
import { readSections } from "../text/word-lists.ts";
import de from "../words/subjects/de.txt?raw";
import en from "../words/subjects/en.txt?raw";
import es from "../words/subjects/es.txt?raw";
import fr from "../words/subjects/fr.txt?raw";
import type { Subject } from "./subjects.ts";

export type Voice = "shopper" | "page";

interface Phrase {
  subject: Subject;
  words: string[];
  voice: Voice;
}

export interface Mention {
  subject: Subject;
  /** The positions of the words that say it. */
  at: number[];
}

const MAX_GAP = 3;
export const PHRASES = [en, fr, es, de].flatMap(readPhrases);
const BY_FIRST_WORD = new Map<string, Phrase[]>();
for (const phrase of PHRASES) {
  const first = phrase.words[0] as string;
  BY_FIRST_WORD.set(first, [...(BY_FIRST_WORD.get(first) ?? []), phrase]);
}

const LONGEST_PREFIX = Math.max(...[...BY_FIRST_WORD.keys()].map((pattern) => pattern.indexOf("*")));

export const PHRASE_WORDS = new Set(PHRASES.flatMap(({ words }) => words.map((word) => word.replace("*", ""))));

function readPhrases(file: string): Phrase[] {
  return ([...readSections(file)] as [Subject, string][]).flatMap(([subject, list]) => {
    const [written = "", asked = ""] = list.split("|");
    const read = (phrases: string, voice: Voice): Phrase[] =>
      phrases.split(",").flatMap((phrase) => (phrase.trim() ? { subject, words: wordList(phrase), voice } : []));
    return [...read(written, "page"), ...read(asked, "shopper")];
  });
}

/** Every way in which a phrase could spell this word. */
function listPatterns(word: string): string[] {
  const patterns = /^\d/.test(word) ? ["#", word] : [word];
  if (word.length > 3 && word.endsWith("s")) patterns.push(word.slice(0, -1));
  for (let length = 3; length <= Math.min(word.length, LONGEST_PREFIX); length++)
    patterns.push(`${word.slice(0, length)}*`);
  return patterns;
}

export function phrasesStartingWith(word: string): Phrase[] {
  return listPatterns(word).flatMap((pattern) => BY_FIRST_WORD.get(pattern) ?? []);
}

function fits(pattern: string, word: string | undefined): boolean {
  if (word === undefined) return false;
  if (pattern === "#") return /^\d/.test(word);
  if (pattern.endsWith("*")) return word.startsWith(pattern.slice(0, -1));
  return word === pattern || (pattern.length > 2 && word === `${pattern}s`);
}

function findPositions(patterns: string[], next: number, words: string[], at: number): number[] | undefined {
  const pattern = patterns[next];
  if (pattern === undefined) return [];
  if (pattern !== "_") {
    const rest = fits(pattern, words[at]) ? findPositions(patterns, next + 1, words, at + 1) : undefined;
    return rest && [at, ...rest];
  }
  for (let gap = 0; gap <= MAX_GAP; gap++) {
    const rest = findPositions(patterns, next + 1, words, at + gap);
    if (rest) return rest;
  }
  return undefined;
}

/** A phrase inside a longer one does not count: "send it back" is not about sending. */
export function findMentions(words: string[], voice: Voice, startingWith = phrasesStartingWith): Mention[] {
  const mentions: Mention[] = [];
  for (const [start, word] of words.entries()) {
    for (const phrase of startingWith(word)) {
      const at =
        phrase.voice === "page" || voice === "shopper" ? findPositions(phrase.words, 0, words, start) : undefined;
      if (at) mentions.push({ subject: phrase.subject, at });
    }
  }
  if (voice === "page") return mentions;
  const isInside = (inner: Mention, outer: Mention): boolean =>
    inner.at.length < outer.at.length && inner.at.every((position) => outer.at.includes(position));
  return mentions.filter((inner) => !mentions.some((outer) => isInside(inner, outer)));
}
