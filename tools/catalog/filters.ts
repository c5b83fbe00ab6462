// Reads "under $20", "in navy", "cheapest" and "250 of" out of a shopper's words.

import { parseE4 } from "../money.ts";
import type { Bounds } from "./candidates.ts";
import type { Wish } from "./card.ts";
import { isColorOrSize, optionTermsOf } from "./options.ts";

export const MAX_QUANTITY = 1_000_000;
export const MAX_COLORS = 12;
export const MAX_LEFT_OUT = 64;
const MAX_OPTIONS_READ = 2;

export interface Search extends Bounds, Wish {
  words: string;
  /** The ids of products to leave out. */
  without?: string[];
}

const UNIT = String.raw`(?:oz|ounces?|ml|l|lit(?:er|re)s?|in\.|inch(?:es)?|cm|mm|m|ft|feet|foot|lbs?|k?g|gal(?:lon)?s?|[gmt]b|mah|w|watts?|v|volts?|amps?|x|pack|pk|ct|count|days?|weeks?|months?|years?|hours?|colou?rs?|panels?)`;
/** A number that is whole in itself and measures nothing: not the 12 of "12 oz", "12.5" or "1/2". */
const UNMEASURED = String.raw`(?![\d/]|[.,]\d|[ -]?${UNIT}(?![a-z])|["%”]|[a-z])`;
const AMOUNT = String.raw`[$€£¥₹]?\s?(\d+(?:[.,]\d+)*)(?:\s?(?:dollars?|bucks|euros?|pounds|yen|usd|eur|gbp|[$€£])|${UNMEASURED})(?: (?:each|apiece|a piece|per \w+))?`;

const BETWEEN = new RegExp(
  `between ${AMOUNT} and ${AMOUNT}|(?:from )?(?=[$€£¥₹])${AMOUNT} ?(?:-|–|to) ?${AMOUNT}`,
  "i",
);
const AT_MOST = new RegExp(
  String.raw`\b(?:no more than|up to|max(?:imum)?|budget(?: is| of)?) ?${AMOUNT}|${AMOUNT} or (?:less|under)`,
  "i",
);
/** "Under $15" leaves out what costs $15, where "up to $15" does not. */
const BELOW = new RegExp(String.raw`(?:\b(?:under|below|less than|cheaper than)|<) ?${AMOUNT}`, "i");
const AT_LEAST = new RegExp(String.raw`(?:\b(?:over|above|more than|at least)|>) ?(?=[$€£¥₹])${AMOUNT}`, "i");

/** A longer number, or one that starts with a zero, is a code. */
const COUNT = String.raw`(?<![\w.,/#$€£-])(\d{1,3}(?:,\d{3})+|[1-9]\d{0,6})`;
const QUANTITIES = [
  new RegExp(String.raw`${COUNT} ?(?:of\b|pcs\b|pieces\b|units\b)`, "i"),
  new RegExp(
    String.raw`(?<=\b(?:for|need|want|order|buy|get|take|just|only|about|around|and|is|are|would|make (?:it|that)|qty|quantity|quote|maybe|roughly|(?:prices?|pricing|quote) on):? |, like )${COUNT}${UNMEASURED}`,
    "i",
  ),
  // A leading number counts things only when a plural follows: "250 mugs", but not "501 jeans jacket".
  new RegExp(
    String.raw`^\W*${COUNT}${UNMEASURED}(?=\W*$| (?:[a-z-]+ ){0,3}[a-z-]+(?<![su])s\b(?! (?!with|please|for)[a-z]+\W*$))`,
    "i",
  ),
];
const COLORS = /\b(\d{1,2}|one|two|three|four)[ -]colou?rs?\b(?: (?:logo|print|imprint))?/i;
const NUMBER_WORDS = ["one", "two", "three", "four"];
const CHEAPEST = /\b(?:cheapest|least expensive|lowest[ -]priced?|cheap|inexpensive|affordable)\b/i;
const DEAREST = /\b(?:most expensive|priciest|highest[ -]priced?)\b/i;
const IN_AN_OPTION = /\b(?:in|size|colou?r) (?:an? )?(?:size )?((?:(?:extra|x+)[ -])?[\p{L}\d]+)/giu;
const ENDS_AN_OPTION = /^\s*(?:$|[^\p{L}\d\s/-]|(?:in|size|for|with|please|that|if)\b)/iu;
const IN_STOCK = /\b(?:(?:back )?in stock|available now)\b/i;

/** The filters that a message states, and the words that are left once they are taken out. */
export function readFilters(text: string): Search {
  let words = text;
  /** The pattern's captured values, or null when it is not there. */
  function take(pattern: RegExp): string[] | null {
    const match = pattern.exec(words);
    if (!match) return null;
    words = words.replace(pattern, " ");
    return match.slice(1).filter(Boolean);
  }

  const range = take(BETWEEN);
  const belowE4 = range ? undefined : amountE4(take(BELOW)?.[0]);
  const maxPriceE4 = belowE4 === undefined ? amountE4(range?.[1] ?? take(AT_MOST)?.[0]) : belowE4 - 1;
  const minPriceE4 = amountE4(range?.[0] ?? take(AT_LEAST)?.[0]);
  const colors = countOf(take(COLORS)?.[0], MAX_COLORS);
  const quantityPattern = QUANTITIES.find((pattern) => pattern.test(words));
  const quantity = quantityPattern && countOf(take(quantityPattern)?.[0], MAX_QUANTITY);
  const sort = (take(CHEAPEST) && "cheapest") ?? (take(DEAREST) && "dearest") ?? undefined;
  const inStock = take(IN_STOCK) ? true : undefined;
  return { words, minPriceE4, maxPriceE4, colors, quantity, sort, inStock, options: optionsIn(words) };
}

export function hasPriceRange({ minPriceE4, maxPriceE4 }: Bounds): boolean {
  return minPriceE4 !== undefined || maxPriceE4 !== undefined;
}

/** "In navy" and "size XL". These stay among the words, so that the products which have them are the ones looked at. */
function optionsIn(words: string): string[] | undefined {
  const options = [...words.matchAll(IN_AN_OPTION)].flatMap(({ 0: phrase, 1: value = "", index }) => {
    const [before, after] = [words.slice(0, index), words.slice(index + phrase.length)];
    // Neither "12 in black" nor "in small batches" chooses an option.
    const isOption = !/\d[ -]?$/.test(before) && ENDS_AN_OPTION.test(after);
    return isOption && optionTermsOf(value).every(isColorOrSize) ? value : [];
  });
  return options.length > 0 ? options.slice(0, MAX_OPTIONS_READ) : undefined;
}

function amountE4(text: string | undefined): number | undefined {
  if (!text) return undefined;
  return parseE4(text.replace(/,(?=\d{3}(?!\d))/g, "").replace(",", ".")) ?? undefined;
}

function countOf(text: string | undefined, max: number): number | undefined {
  if (!text) return undefined;
  const count = NUMBER_WORDS.indexOf(text.toLowerCase()) + 1 || Number(text.replaceAll(",", ""));
  return count >= 1 && count <= max ? count : undefined;
}
