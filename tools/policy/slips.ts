// Mends a slip of the finger in a word of a question, from the words that the pages and the wordings have.

const VOWELS = [..."aeiou"];

export interface KnownWords {
  all: Set<string>;
  /** By first letter, length and last letter: far fewer to try for a missing letter than the alphabet at each place. */
  byOutline: Map<string, string[]>;
}

function outlineOf(word: string, length: number): string {
  return `${word.charAt(0)}${length}${word.at(-1)}`;
}

export function knownWordsOf(words: string[]): KnownWords {
  const all = new Set(words);
  const byOutline = new Map<string, string[]>();
  for (const word of [...all].filter((one) => /^[a-z]+$/.test(one)).sort()) {
    const alike = byOutline.get(outlineOf(word, word.length)) ?? [];
    alike.push(word);
    byOutline.set(outlineOf(word, word.length), alike);
  }
  return { all, byOutline };
}

/** Two letters swapped, a letter doubled or left out, or the wrong vowel. Other changes mostly give another real word. */
export function meantBy(word: string, { all, byOutline }: KnownWords): string | undefined {
  const longer = byOutline.get(outlineOf(word, word.length + 1)) ?? [];
  for (let at = 1; at < word.length; at++) {
    const [before, letter, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    const meanings = [before + after.charAt(0) + letter + after.slice(1)];
    if (before.endsWith(letter)) meanings.push(before + after);
    meanings.push(...longer.filter((other) => other.startsWith(before) && other.endsWith(letter + after)));
    if (VOWELS.includes(letter)) meanings.push(before + after, ...VOWELS.map((vowel) => before + vowel + after));
    const meant = meanings.find((meaning) => all.has(meaning));
    if (meant) return meant;
  }
  return undefined;
}
