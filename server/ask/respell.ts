// Mends the slips of a thumb in the words that decide a route, so that "cancle myorder" is still a request to cancel.

import { wordList } from "../../tools/text/terms.ts";

const DECIDING = wordList(`
  order orders cancel refund refunds return returns exchange address change delivery deliver shipping shipment tracking
  package parcel payment warranty policy person human agent someone operator contact speak customer service support
  complaint money status reimbursement options
`);
/** Real words that are one slip away from one of those. */
const REAL_WORDS = new Set(wordList("sipping compliant tacking chang peak agents persona humane contacts"));
const JOINED_TO = wordList("a an the my to your");

/** A letter dropped, doubled or swapped with the next. A wrong letter too often makes another word: "shopping". */
function slipsOf(word: string): string[] {
  return [...word].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    const doubled = before + letter + letter + after;
    return at === 0 ? doubled : [doubled, before + after, before + after.charAt(0) + letter + after.slice(1)];
  });
}

const MEANT = new Map(
  DECIDING.flatMap((word): [string, string][] => [
    ...slipsOf(word).map((slip): [string, string] => [slip, word]),
    ...JOINED_TO.flatMap((small): [string, string][] => [
      [small + word, `${small} ${word}`],
      [word + small, `${word} ${small}`],
    ]),
  ]).filter(([slip]) => !DECIDING.includes(slip) && !REAL_WORDS.has(slip)),
);

export function respelled(plain: string): string {
  return plain.replace(/[a-z]{4,}/g, (word) => MEANT.get(word) ?? word);
}
