// The one typo corrector, for the words of a product search and of a policy question.

import { termOf, wordList } from "./terms.ts";

/** What the stemmer most often takes off. */
const ENDINGS = ["", ...wordList("s e es y er ers or ing ed al ent ion ation ator ate ive ic able")];

export interface Correction<Known> {
  known: Known;
  typos: number;
}

/** The known terms that a word may be a slip for, fewest typos first. */
export function findCorrections<Known extends { term: string }>(
  word: string,
  vocabulary: Known[],
  maxTypos: number,
): Correction<Known>[] {
  return vocabulary
    .map((known) => ({ known, typos: countTyposToTerm(known.term, word, maxTypos) }))
    .filter(({ typos }) => typos <= maxTypos)
    .sort((a, b) => a.typos - b.typos);
}

/** A typo can keep the stemmer from seeing an ending, so the word is also held against the term's likely words. */
function countTyposToTerm(term: string, word: string, maxTypos: number): number {
  if (term.startsWith(word) && term.length <= word.length + 3) return 1;
  // The cheap test first: whatever its ending, the term is nearly the start of the word.
  if (term.length > word.length + maxTypos || editDistance(term, word.slice(0, term.length)) > 2 * maxTypos) {
    return Number.POSITIVE_INFINITY;
  }
  const forms = ENDINGS.map((ending) => (ending === "y" ? term.replace(/i$/, "") : term) + ending);
  const near = forms.filter((form) => Math.abs(form.length - word.length) <= maxTypos);
  // Stemming a form costs more than comparing it, so only one that would do is asked whether it is the term's.
  const counts = near.map((form) => ({ form, typos: editDistance(word, form) }));
  const fitting = counts.filter(({ form, typos }) => typos <= maxTypos && termOf(form) === term);
  return Math.min(editDistance(termOf(word), term), ...fitting.map(({ typos }) => typos));
}

/** How many letters must be added, dropped, changed or swapped to make one word the other. */
function editDistance(a: string, b: string): number {
  let [beforeLast, last] = [[0], Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const changed = (last[j - 1] as number) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swapped = isSwap ? (beforeLast[j - 2] as number) + 1 : changed;
      row.push(Math.min(changed, swapped, (last[j] as number) + 1, (row[j - 1] as number) + 1));
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length] as number;
}
