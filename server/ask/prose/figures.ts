// Checks what a clause says of price and stock against one product.

import { choose, optionsNamedIn } from "../../../tools/catalog/options.ts";
import { cheapest } from "../../../tools/catalog/pricing.ts";
import type { Listing } from "../../../tools/catalog/queries.ts";
import type { Variant } from "../../../tools/catalog/records.ts";
import { parseE4 } from "../../../tools/money.ts";
import { plainWordsOf } from "./facts.ts";

const PRICE = /(under |below |less than )?(\p{Sc})\s?(\d[\d,]*(?:\.\d+)?)/giu;
const AT_A_PRICE =
  /\b(?:(?:its |the |a )?(?:listed )?price(?: tag)?(?: is| of)? )?(?:(?:you(?:d| would|ll| will)? pay|(?:costs?|runs?)(?: you)?|(?:sells?|goes|retails?) for|(?:starts?|starting|priced|listed|comes in|rings up) at|(?:will |would )?sets? you back|at|from) )?(?:just |only )?PRICE(?: each| apiece| per \w+)?/g;
const NOW = String.raw`(?: (?:right now|now|at the moment|at present|for now|currently))?\b`;
const SOLD_OUT = new RegExp(
  String.raw`\b(?:currently )?(?:(?:showing |marked |listed )(?:as )?)?(?:sold out|out of stock|unavailable|(?:isnt|not|arent|no longer) (?:currently )?(?:in stock|available)|(?:cant|cannot) be (?:bought|ordered|purchased))${NOW}`,
  "g",
);
const IN_STOCK = new RegExp(
  String.raw`(?<!\b(?:isnt|not|arent|longer) (?:currently )?)\b(?:currently |still )?(?:(?:showing |listed )(?:as )?)?(?:in stock|available(?: to (?:order|buy))?|can be (?:bought|ordered|purchased))${NOW}`,
  "g",
);
const CHEAPEST =
  /\b(?:cheaper|cheapest|(?:more|most) affordable|less expensive|lower priced?|costs? less|(?:easier|lighter) on the wallet|budget friendly)\b/g;
const DEAREST = /\b(?:pricier|priciest|dearer|(?:more|most) expensive|higher priced?|costs? more)\b/g;
const LARGEST = /\b(?:(?:is|its) (?:the )?(?:larger|bigger|largest|biggest)|holds (?:more|the most))\b/g;
const SMALLEST = /\b(?:(?:is|its) (?:the )?(?:smaller|smallest)|holds less)\b/g;
const OPTION_COUNT = /\b(one|two|three|four|five|six) colou?rs?\b/g;
const COUNTS = ["one", "two", "three", "four", "five", "six"];
const MINIMUM = /\bminimum (?:quantity )?(?:of|is) (\d+)\b/g;

/**
 * The clause's words, with each true figure replaced by FACT. Null if one is false. `contexts` are the clause, its
 * sentence and the shopper's question: the first of them to name an option says which variants are meant.
 */
export function withFiguresChecked(contexts: string[], product: Listing, others: Listing[]): string | null {
  const [clause = ""] = contexts;
  const options = contexts.map((text) => optionsNamedIn(text, [product])).find((named) => named.length > 0) ?? [];
  const { variants } = choose(product, options);
  const text = clause
    .replaceAll("\n", " ")
    .replace(PRICE, "\n")
    .split("\n")
    .map((part) => plainWordsOf(part).join(" "))
    .join(" PRICE ");

  const lowestE4 = lowestPriceE4(product, variants);
  const inStock = variants.filter(({ stock }) => stock === "in_stock").length;
  const beats = (isBeaten: (other: Listing) => boolean): boolean => others.length > 0 && others.every(isBeaten);
  const claims: [wording: RegExp, isTrue: boolean][] = [
    [AT_A_PRICE, [...clause.matchAll(PRICE)].every((price) => isItsPrice(price, lowestE4, product.currency))],
    [SOLD_OUT, variants.length > 0 && variants.every(({ stock }) => stock === "sold_out")],
    [IN_STOCK, inStock > 0 && (options.length === 0 || inStock === variants.length)],
    [CHEAPEST, beats((other) => lowestE4 < lowestPriceE4(other, other.variants))],
    [DEAREST, beats((other) => lowestE4 > lowestPriceE4(other, other.variants))],
    [LARGEST, beats((other) => ouncesOf(product) > ouncesOf(other))],
    [SMALLEST, beats((other) => ouncesOf(product) < ouncesOf(other))],
    [OPTION_COUNT, [...text.matchAll(OPTION_COUNT)].every(([, count]) => count === COUNTS[colorsOf(product) - 1])],
    [MINIMUM, [...text.matchAll(MINIMUM)].every(([, count]) => Number(count) === product.minimumQuantity)],
  ];
  if (claims.some(([wording, isTrue]) => !isTrue && text.match(wording))) return null;
  return claims
    .reduce((rest, [wording]) => rest.replace(wording, "FACT"), text)
    .replace(/ +/g, " ")
    .trim();
}

/** At the minimum quantity. A lower break is never said without its quantity, so only a card says it. */
function lowestPriceE4(product: Listing, variants: Variant[]): number {
  return cheapest(variants, product.minimumQuantity)?.priceE4 ?? Number.NaN;
}

function ouncesOf({ title, lines }: Listing): number {
  return Number(/([\d.]+) oz\b/.exec(plainWordsOf([title, ...lines].join(" ")).join(" "))?.[1]);
}

function colorsOf({ variants }: Listing): number {
  const colors = variants.flatMap(({ options }) => options.filter(({ name }) => /^colou?r$/i.test(name)));
  return new Set(colors.map(({ value }) => value)).size;
}

function isItsPrice([, under, sign = "", figures = ""]: RegExpMatchArray, priceE4: number, currency: string): boolean {
  const zero = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" }).format(0);
  const saidE4 = parseE4(figures.replaceAll(",", ""));
  return saidE4 !== null && zero.includes(sign) && (under ? priceE4 < saidE4 : priceE4 === saidE4);
}
