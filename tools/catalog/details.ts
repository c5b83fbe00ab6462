// Picks the record's own sentences that bear on a question.

import { sentencesOf } from "../text/cut.ts";
import { contentTermsOf } from "../text/filler.ts";
import { fold, termsOf } from "../text/terms.ts";
import { isColorOrSize, optionTermsOf } from "./options.ts";
import type { Product } from "./records.ts";

const MAX_DETAILS = 4;

/** The card itself answers these. */
const ON_THE_CARD = new Set(
  termsOf(`
    available availability break bulk buy cheap cheaper cheapest color compare comparison come cost describe
    description detail difference different discount estimate expensive first fourth info information item last lead
    left logo minimum moq option order piece price pricing print product quantity quote second sell setup size sold
    stock third time total unit versus vs between instead make change
  `),
);

/** "Dishwasher safe" is no answer to "microwave safe", so these do not match on their own. */
const QUALIFIERS = new Set(termsOf("safe free proof friendly resistant compatible suitable use put work made good"));

/** A question often names a kind of fact, while the record states the fact itself. */
const KINDS_OF_FACT: [asked: RegExp, stated: RegExp][] = [
  [
    /made (of|from|out)|material|fabric/,
    /cotton|polyester|wool|linen|nylon|leather|canvas|fleece|silk|steel|alumin|ceramic|stoneware|glass|plastic|wood|bamboo|paper|silicone|made (of|from)/,
  ],
  [
    /how (big|large|tall|wide|long)|dimension|measure|capacity|\bholds?\b/,
    /\d ?(oz|ml|l|in|inch|inches|cm|mm|ft|gal|x|×|")(?![a-z])/,
  ],
  [/weigh|heavy/, /\d ?(g|kg|lbs?)\b|weigh/],
  [/\bwash|clean|\bcare\b|dishwasher/, /wash|clean|wipe/],
];

export interface Details {
  lines: string[];
  /** The question asks for a fact that the record does not mention. */
  isSilent: boolean;
}

export function detailsOf(product: Product, question: string): Details {
  const sentences = product.lines.flatMap(sentencesOf);
  const terms = termsAsked(product, question);
  const folded = fold(question);
  const kinds = KINDS_OF_FACT.filter(([asked]) => asked.test(folded)).map(([, stated]) => stated);
  if (terms.length === 0 && kinds.length === 0) return { lines: sentences.slice(0, MAX_DETAILS), isSilent: false };

  const lines = sentences.filter(
    (sentence) =>
      termsOf(sentence).some((term) => terms.includes(term)) || kinds.some((stated) => stated.test(fold(sentence))),
  );
  return { lines: lines.slice(0, MAX_DETAILS), isSilent: lines.length === 0 };
}

/** For a comparison: first the kinds of fact that every record states, in one order, then each one's other lines. */
export function linedUpDetails(products: Product[]): Details[] {
  const unused = products.map((product) => new Set(product.lines.flatMap(sentencesOf)));
  const rows: string[][] = [];
  for (const [, stated] of KINDS_OF_FACT) {
    const row = unused.flatMap((sentences) => [...sentences].find((sentence) => stated.test(fold(sentence))) ?? []);
    if (row.length < products.length) continue;
    rows.push(row);
    for (const [index, sentence] of row.entries()) unused[index]?.delete(sentence);
  }
  return unused.map((others, index) => ({
    lines: [...rows.flatMap((row) => row[index] ?? []), ...others].slice(0, MAX_DETAILS),
    isSilent: false,
  }));
}

function termsAsked(product: Product, question: string): string[] {
  const values = product.variants.flatMap((variant) => variant.options.map(({ value }) => value));
  const named = new Set([product.title, product.category ?? "", ...product.tags, ...values].flatMap(termsOf));
  const isOption = (term: string): boolean => optionTermsOf(term).every(isColorOrSize);
  return contentTermsOf(question).filter(
    (term) => !named.has(term) && !ON_THE_CARD.has(term) && !QUALIFIERS.has(term) && !isOption(term),
  );
}
