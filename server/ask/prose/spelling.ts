// Spells a message one way before it is checked.

import { wordList } from "../../../tools/text/terms.ts";

const UNITS = wordList(
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
);
const TENS = wordList("twenty thirty forty fifty sixty seventy eighty ninety");
const MEASURE = new RegExp(
  `\\b(?:(${TENS.join("|")})[- ]?)?(${UNITS.join("|")})?(?<=\\w)[- ](dollars?|ounces?|oz|hours?)\\b`,
  "gi",
);

export function spelledOneWay(text: string): string {
  return (
    text
      // Once its apostrophe is folded away, "we'll" would be "well" and "we're" would be "were".
      .replace(/\bwe['’](?=ll|re|d|ve)/gi, "we will ")
      .replace(MEASURE, (written, tens = "", units = "", measure: string) => {
        if (!tens && !units) return written;
        const number =
          (tens ? 20 + 10 * TENS.indexOf(tens.toLowerCase()) : 0) + Math.max(0, UNITS.indexOf(units.toLowerCase()));
        return /^dollar/i.test(measure) ? `$${number}` : `${number} ${measure}`;
      })
  );
}
