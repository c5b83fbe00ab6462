// The one typo corrector, for the words of a product search and of a policy question.

import { toTerm, wordList } from "./terms.ts";

/** What the stemmer most often takes off. */
const ENDINGS = ["", ...wordList("s e es y er ers or ing ed al ent ion ation ator ate ive ic able")];

export interface Correction<Known> {
  known: Known;
  typos: number;
}

/** The known terms that a misspelled word may mean, fewest typos first. */
export function findCorrections<Known extends { term: string }>(
  word: string,
  vocabulary: Known[],
  maxTypos: number,
): Correction<Known>[] {
  const stem = toTerm(word);
  return vocabulary
    .map((known) => ({ known, typos: countTyposToTerm(known.term, word, stem, maxTypos) }))
    .filter(({ typos }) => typos <= maxTypos)
    .sort((a, b) => a.typos - b.typos);
}

/** A typo can keep the stemmer from seeing an ending, so the word is also held against the term's likely words. */
function countTyposToTerm(term: string, word: string, stem: string, maxTypos: number): number {
  if (term.startsWith(word) && term.length <= word.length + 3) return 1;
  // The cheap test first: whatever its ending, the term is nearly the start of the word.
  if (term.length > word.length + maxTypos || !isWithin(term, word.slice(0, term.length), 2 * maxTypos)) {
    return Number.POSITIVE_INFINITY;
  }
  const forms = ENDINGS.map((ending) => (ending === "y" ? term.replace(/i$/, "") : term) + ending);
  for (let typos = 0; typos <= maxTypos; typos++) {
    // Stemming a form costs more than comparing it, so only one that would do is asked whether it is the term's.
    const fits = (form: string): boolean => isWithin(word, form, typos) && toTerm(form) === term;
    if (isWithin(stem, term, typos) || forms.some(fits)) return typos;
  }
  return Number.POSITIVE_INFINITY;
}

/**
 * Whether adding, dropping, changing or swapping so many letters makes one word the other, from `i` and `j` on. With so
 * few edits, trying each where the words first differ is far quicker than filling in a table of distances.
 */
function isWithin(a: string, b: string, edits: number, i = 0, j = 0): boolean {
  if (Math.abs(a.length - i - (b.length - j)) > edits) return false;
  if (i === a.length || j === b.length) return true;
  if (a[i] === b[j]) return isWithin(a, b, edits, i + 1, j + 1);
  if (edits === 0) return false;
  return (
    isWithin(a, b, edits - 1, i + 1, j + 1) ||
    isWithin(a, b, edits - 1, i + 1, j) ||
    isWithin(a, b, edits - 1, i, j + 1) ||
    (a[i] === b[j + 1] && a[i + 1] === b[j] && isWithin(a, b, edits - 1, i + 2, j + 2))
  );
}
