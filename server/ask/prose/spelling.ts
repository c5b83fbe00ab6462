// Spells a message and a record one way before they are compared.

import { wordList, wordsOf } from "../../../tools/text/terms.ts";

const UNITS = wordList(
  `zero one two three four five six seven eight nine ten
  eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`,
);
const TENS = wordList("twenty thirty forty fifty sixty seventy eighty ninety");
const MEASURE = new RegExp(
  `\\b(?:(${TENS.join("|")})[- ]?)?(${UNITS.join("|")})?(?<=\\w)[- ](dollars?|cents|ounces?|oz|hours?)\\b`,
  "gi",
);

export function spelledOneWay(text: string): string {
  return (
    text
      // Once its apostrophe is folded away, "we'll" would be "well" and "we're" would be "were".
      .replace(/\bwe['’](?=ll|re|d|ve)/gi, "we ")
      .replace(MEASURE, (written, tens = "", units = "", measure: string) => {
        if (!tens && !units) return written;
        const number =
          (tens ? 20 + 10 * TENS.indexOf(tens.toLowerCase()) : 0) + Math.max(0, UNITS.indexOf(units.toLowerCase()));
        return /^dollar/i.test(measure) ? `$${number}` : `${number} ${measure}`;
      })
      .replace(/(\$\d+) and (\d\d) cents\b/g, "$1.$2")
      .replace(/\b(twice|double|half) (the [\w ]{1,40}?)['’]s (capacity|size|volume)\b/g, "$1 the $3 of $2")
      // A yardstick starts with "than", which gives it a clause of its own.
      .replace(/(?<=\b(?:twice|half) as (?:much|big|large)) as\b/g, " than")
      .replace(/(?<=\b(?:twice|double|half) the (?:capacity|size|volume)) of\b/g, " than")
  );
}

/** Folded words, with each unit spelled one way. */
export function plainWordsOf(text: string): string[] {
  // As one word, "non-slip" cannot lend "slip".
  return wordsOf(text.replace(/\bnon[- ]/gi, "non")).map((word) =>
    word.replace(/^ounces?$/, "oz").replace(/^(?:hour|hrs?)$/, "hours"),
  );
}
