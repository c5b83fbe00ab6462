// Picks the record's own sentences that bear on a question.

import type { PartOf } from "../parts.ts";
import { sentencesOf } from "../text/cut.ts";
import { contentTermsOf, fold, isFiller, termOf, termsOf, wordsOf } from "../text/terms.ts";
import { isColorOrSize, optionTermsOf } from "./options.ts";
import type { Listing } from "./queries.ts";
import type { Product } from "./records.ts";

const MAX_DETAILS = 4;

/** The card itself answers these. */
const ON_THE_CARD = new Set(
  termsOf(`
    available availability break bulk buy cheap cheaper cheapest color compare comparison come cost describe
    description detail difference different discount estimate expensive first fourth info information item last least less
    left logo minimum moq option order piece price pricing print product quantity quote second sell setup size sold
    stock third time total unit versus vs between instead make change only better pricier sale take
  `),
);

/** The card has this too, while "lead" by itself is a metal. */
const LEAD_TIME = /\blead[ -]?times?\b/g;
const SIZE_IN_TWO_WORDS = /\b(?:\d ?xl|(?:extra|x+)[ -](?:small|large))\b/g;
/** Stems are too loose for these: a "leading brand" says nothing of lead. */
const FREE_OF = /(?<!\bfor )\b(\p{L}+)[ -]free\b|\bfree (?:of|from) (\p{L}+)|\b(?:contains?|any) (lead)\b/u;

/** "Dishwasher safe" is no answer to "microwave safe", so these do not match on their own. */
const QUALIFIERS = new Set(termsOf("safe free proof friendly resistant compatible suitable use put work made good"));

/** A question often names a kind of fact, while the record states the fact itself. */
const KINDS_OF_FACT: [asked: RegExp, stated: RegExp][] = [
  [
    /made (of|from|out)|material|fabric/,
    /cotton|polyester|wool|linen|nylon|leather|canvas|fleece|silk|steel|alumin|ceramic|stoneware|glass|plastic|wood|bamboo|paper|silicone|made (of|from)/,
  ],
  [
    /how (big|large|tall|high|wide|deep|long (is|are))|dimension|measure|capacity|\bholds?\b/,
    /\d ?(oz|ml|l|lt|in|inch|inches|cm|mm|ft|gal|x|×|")(?![a-z])|\b(width|height|depth|length|capacity)\b.{0,12}\d/,
  ],
  [/weigh|heavy/, /\d ?(g|kg|lbs?)\b|weigh/],
  [/\bwash|clean|\bcare\b|dishwasher/, /wash|clean|wipe/],
  [/where\b.*\b(made|from)\b|\bmade in\b|origin/, /\b(made|manufactured|built|sewn) in\b|origin\b|imported/],
  [/watt|\bamps?\b|\bvolt|how much power/, /\d ?(k?w|watts?|v|volts?|amps?)\b/],
];

/** One measure that is asked for by name. A record that labels its measures answers with that one alone. */
const MEASURES: [asked: RegExp, stated: RegExp][] = [
  [/\bwide\b|width/, /\bwide\b|width/],
  [/\btall\b|how high|height/, /\btall\b|height/],
  [/\bdeep\b|depth/, /\bdeep\b|depth/],
];

export interface Details {
  lines: string[];
  /** The question asks for a fact that the record does not mention. */
  isSilent: boolean;
}

export function detailsOf(product: Product, question: string): Details {
  const sentences = product.lines.flatMap(sentencesOf);
  const asked = fold(question).replace(LEAD_TIME, " ");
  const answers = answersIn(sentences, product, asked);
  if (answers) return { lines: answers.slice(0, MAX_DETAILS), isSilent: answers.length === 0 };
  // "Is it insulated?" of a product that is tagged so: the lines that say it come first.
  const tags = product.tags.flatMap(termsOf).filter((term) => contentTermsOf(asked).includes(term));
  const lines = new Set([...sentences.filter((sentence) => saysAny(sentence, tags)), ...sentences]);
  return { lines: [...lines].slice(0, MAX_DETAILS), isSilent: false };
}

/** Undefined when the question asks for nothing beyond what the card has. */
function answersIn(sentences: string[], product: Product, asked: string): string[] | undefined {
  const substance = FREE_OF.exec(asked)?.slice(1).find(Boolean);
  if (substance && !isFiller(substance) && !ON_THE_CARD.has(termOf(substance))) {
    return sentences.filter((sentence) => wordsOf(sentence).some((word) => singular(word) === singular(substance)));
  }
  const measured = sentences.filter((sentence) => /\d/.test(sentence) && statesAny(sentence, MEASURES, asked));
  if (measured.length > 0) return measured;

  const terms = termsAsked(product, asked);
  if (terms.length === 0 && !KINDS_OF_FACT.some(([kind]) => kind.test(asked))) return undefined;
  return sentences.filter((sentence) => saysAny(sentence, terms) || statesAny(sentence, KINDS_OF_FACT, asked));
}

function singular(word: string): string {
  return word.replace(/s$/, "");
}

/** "Leakproof" speaks of leaks. */
function saysAny(sentence: string, terms: string[]): boolean {
  const apart = fold(sentence).replace(/(\p{L}{3,})(?:proof|tight)\b/gu, "$& $1");
  return termsOf(apart).some((term) => terms.includes(term));
}

function statesAny(sentence: string, kinds: [asked: RegExp, stated: RegExp][], asked: string): boolean {
  return kinds.some(([kind, stated]) => kind.test(asked) && stated.test(fold(sentence)));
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
  return contentTermsOf(question.replace(SIZE_IN_TWO_WORDS, " ")).filter(
    (term) => !named.has(term) && !ON_THE_CARD.has(term) && !QUALIFIERS.has(term) && !isOption(term),
  );
}

export const SIZE_WORDS = /\b(?:sizes?|sizing|chest|waist|bust|inseam|talla|taille|gr(?:ö|oe)(?:ß|ss)e|tamanho)\b/i;

/** A size chart in the product's own description, as a quote. A table there is lines with tabs between cells. */
export function sizeChartOf({ id, title, url, lines }: Listing): PartOf<"quote"> | undefined {
  const table = tablesIn(lines).find((rows) => rows.length > 1 && SIZE_WORDS.test(rows[0] ?? ""));
  if (!table) return undefined;
  const rows = table.map((line) => line.split("\t"));
  const source = { id: `chart:${id}`, within: [], heading: title, page: title, url };
  return { type: "quote", ...source, text: table.join("\n"), rows, blocks: [{ kind: "table", rows }] };
}

function tablesIn(lines: string[]): string[][] {
  const tables: string[][] = [[]];
  for (const line of lines) {
    if (line.includes("\t")) tables.at(-1)?.push(line);
    else tables.push([]);
  }
  return tables;
}
