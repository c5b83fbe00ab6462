// Checks what a clause says of price, stock, size and colors against one product, and the others shown with it.

import { choose, optionsNamedIn } from "../../../tools/catalog/options.ts";
import { cheapest } from "../../../tools/catalog/pricing.ts";
import type { Listing } from "../../../tools/catalog/queries.ts";
import type { Variant } from "../../../tools/catalog/records.ts";
import { parseE4 } from "../../../tools/money.ts";
import { plainWordsOf } from "./facts.ts";
import { anywhere, either, IS_NOT, oneOf } from "./patterns.ts";

/** A wording, and whether what it captured is true. */
type Claim = [wording: RegExp, isTrue: (...captured: string[]) => boolean];

const MONEY = /(\p{Sc})\s?(\d[\d,]*(?:\.\d+)?)/u;
/** An amount in ten-thousandths, as `withAmountsMarked` writes it. */
const AMOUNT = "AMOUNT(\\d+)";
const COSTS = `(?:${either(
  "you(?:d| would|ll| will)? pay|(?:costs?|runs?)(?: you)?|(?:sells?|goes|retails?) for|(?:will |would )?sets? you back",
  "is yours for|(?:starts?|starting|priced|listed|comes in|rings up)(?: at| from)?|at|from",
)} )?(?:just |only )?`;
const THE_PRICE = "(?:(?:its |the |a )?(?:listed |starting )?price(?: tag)?(?: is| of)? )?";
const PRICE = anywhere(
  `${THE_PRICE}${COSTS}(?:the same )?${AMOUNT}(?: each| apiece| per \\w+| is the price| price tag)?`,
);
const UNDER = anywhere(
  `${COSTS}(?:under|below|less than|within) (?:your |a )?(?:budget of )?${AMOUNT}(?: budget| each)?`,
);
const RANGE = anywhere(
  `(?:prices? )?(?:here )?(?:runs? |ranges? |ranging |go )?(?:in price )?from ${AMOUNT} to ${AMOUNT}`,
);
const DIFFERENCE = anywhere(
  `${AMOUNT} (?:price )?(?:difference|gap|apart)|(?:price )?difference (?:in price )?(?:is|of) ${AMOUNT}`,
);
const GAP = anywhere(`${COSTS}${AMOUNT} (more|less|cheaper)(?: expensive)?`);
const CHEAPEST = anywhere(
  "cheaper|cheapest|(?:more|most) (?:affordable|economical)|(?:less|least) (?:expensive|costly)|(?:lower|lowest) (?:priced?|cost)",
  "costs? (?:less|the least)|(?:easier|lighter) on (?:the|your) (?:wallet|budget)|(?:budget|wallet) friendly",
);
const DEAREST = anywhere(
  "pricier|priciest|dearer|(?:more|most) (?:expensive|costly)|(?:higher|highest) priced?|costs? (?:more|the most)",
);

const NOW = "(?: (?:right now|now|at the moment|at present|for now|at this time|currently|today))?";
const SHOWN_AS = "(?:currently |still )?(?:(?:showing|shown|marked|listed) (?:as )?)?";
const TO_BUY = "(?: (?:to|for) (?:order|buy|purchase))?";
const CAN_BE_HAD = "be (?:bought|ordered|purchased)";
const SOLD_OUT = anywhere(
  `${SHOWN_AS}(?:sold out|out of stock|unavailable|(?:isnt|not|arent|no longer) (?:currently )?(?:in stock|available${TO_BUY}))${NOW}`,
  `(?:cant|cannot) ${CAN_BE_HAD}${NOW}|you cant (?:buy|order)(?= the| it)`,
  `(?:we will(?: re| ve)?|we are|we have|the (?:store|shop) (?:is|has)) (?:currently )?(?:run |sold )?out of(?= the| \\w+s\\b)`,
  `(?:there (?:are|is)|theres|we (?:currently )?have) no(?= (?:\\w+ ){1,3}left\\b)`,
);
const IN_STOCK = anywhere(
  `${SHOWN_AS}(?:in stock|available${TO_BUY}|ready to (?:order|buy)|can ${CAN_BE_HAD}|(?<=\\bone )you can (?:buy|order))${NOW}`,
);

/** Beside a true figure, these words only introduce it. */
const BESIDE_A_PRICE = anywhere(
  oneOf("prices? priced pricing costs? costing pay sells? selling retails? buys? purchased?"),
);
const BESIDE_STOCK = anywhere("right now|at the moment|at this time|(?:to|for) (?:buy|order|purchase)|left$");

const LARGEST = anywhere("(?:is|its) (?:the )?(?:larger|bigger|largest|biggest)|holds (?:more|the most)");
const SMALLEST = anywhere("(?:is|its) (?:the )?(?:smaller|smallest)|holds less");
const RATIO = anywhere(
  "(?:holds|has|is|offers) (?:exactly )?(twice|double|half) (?:as (?:much|big|large)|the (?:capacity|size|volume))",
);
const COUNTS = ["one", "two", "three", "four", "five", "six"];
const COLOR_COUNT = anywhere(
  `(?<!\\b(?:up to|or|ed in) )(${COUNTS.join("|")}) (?:different )?colou?rs?(?: offered| available)?`,
);
const LACKS_COLOR = anywhere(
  `(?:${IS_NOT}|not|doesnt|does not|dont) ${oneOf("come listed offered shown made sold available")} in (\\w+)`,
  `(\\w+) ${IS_NOT} (?:among|one of|an?) (?:the |its )?(?:\\w+ )?(?:colou?rs?|options?)(?: offered)?`,
  "(?:theres|there is) no (\\w+) (?:option|version)",
);
const MINIMUM = anywhere("minimum (?:order |quantity )?(?:of|is) (\\d+)");

/** An exact price, stock or a missing color means nothing until it is some product's. */
export function needsASubject(clause: string): boolean {
  const text = withAmountsMarked(clause, null).replace(UNDER, "").replace(RANGE, "");
  const picksItsOwn = /\b(?:one|option|item) (?:of|is|that|costs|at|for|in)\b/.test(text);
  return !picksItsOwn && [PRICE, SOLD_OUT, IN_STOCK, LACKS_COLOR].some((wording) => text.search(wording) >= 0);
}

/**
 * The clause's words, with each true figure replaced by FACT. Null if one is false. `contexts` are the clause, its
 * sentence and the shopper's question: the first of them to name an option says which variants are meant.
 */
export function withFiguresChecked(contexts: string[], product: Listing, others: Listing[]): string | null {
  const options = contexts.map((text) => optionsNamedIn(text, [product])).find((named) => named.length > 0) ?? [];
  const { variants } = choose(product, options);
  const inStock = variants.filter(({ stock }) => stock === "in_stock").length;
  // In order: "isn't available in red" is no word on stock, and "not in stock" is gone before "in stock" is sought.
  const claims: Claim[] = [
    ...featureClaims(product, others),
    ...priceClaims(lowestPriceE4(product, variants), others),
    [SOLD_OUT, () => variants.length > 0 && variants.every(({ stock }) => stock === "sold_out")],
    [IN_STOCK, () => inStock > 0 && (options.length === 0 || inStock === variants.length)],
  ];
  const said = withAmountsMarked(contexts[0] ?? "", product.currency);
  const judged = claims.reduce(withClaimJudged, said);
  if (/FALSE|AMOUNT/.test(judged)) return null;
  const rest = said.includes("AMOUNT") ? judged.replace(BESIDE_A_PRICE, " ") : judged;
  const speaksOfStock = [SOLD_OUT, IN_STOCK].some((wording) => said.search(wording) >= 0);
  return (speaksOfStock ? rest.replace(BESIDE_STOCK, " ") : rest).replace(/ +/g, " ").trim();
}

function withClaimJudged(text: string, [wording, isTrue]: Claim): string {
  return text.replace(wording, (_, ...rest) => {
    // The groups that took part, without the offset and the whole text that follow them.
    const captured = rest.slice(0, -2).filter((group) => group !== undefined);
    return isTrue(...captured) ? "FACT" : "FALSE";
  });
}

function priceClaims(priceE4: number, others: Listing[]): Claim[] {
  const theirsE4 = others.map((other) => lowestPriceE4(other, other.variants));
  const allE4 = [priceE4, ...theirsE4];
  const gapsE4 = theirsE4.map((otherE4) => priceE4 - otherE4);
  return [
    [RANGE, (low, high) => Number(low) === Math.min(...allE4) && Number(high) === Math.max(...allE4)],
    [GAP, (said, way) => holdsForAll(gapsE4, (gapE4) => gapE4 === (way === "more" ? 1 : -1) * Number(said))],
    [DIFFERENCE, (said) => holdsForAll(gapsE4, (gapE4) => Math.abs(gapE4) === Number(said))],
    [UNDER, (said) => priceE4 < Number(said)],
    [PRICE, (said) => priceE4 === Number(said)],
    [CHEAPEST, () => holdsForAll(gapsE4, (gapE4) => gapE4 < 0)],
    [DEAREST, () => holdsForAll(gapsE4, (gapE4) => gapE4 > 0)],
  ];
}

function featureClaims(product: Listing, others: Listing[]): Claim[] {
  const ratios = (): number[] => others.map((other) => ouncesOf(product) / ouncesOf(other));
  return [
    [RATIO, (said) => holdsForAll(ratios(), (ratio) => ratio === (said === "half" ? 0.5 : 2))],
    [LARGEST, () => holdsForAll(ratios(), (ratio) => ratio > 1)],
    [SMALLEST, () => holdsForAll(ratios(), (ratio) => ratio < 1)],
    [COLOR_COUNT, (said) => said === COUNTS[colorsOf(product) - 1]],
    [LACKS_COLOR, (said) => lacksOption(product, said) || isSoldOutIn(product, said)],
    [MINIMUM, (said) => Number(said) === product.minimumQuantity],
  ];
}

/** With nothing to compare with, a comparison is not true. */
function holdsForAll(figures: number[], isTrue: (figure: number) => boolean): boolean {
  return figures.length > 0 && figures.every(isTrue);
}

/** Folded words, with each sum of money as one mark. One in the wrong currency is FALSE. */
function withAmountsMarked(clause: string, currency: string | null): string {
  const [start = "", ...rest] = clause.split(MONEY);
  const words = plainWordsOf(start);
  for (let at = 0; at < rest.length; at += 3) {
    const [sign = "", figures = "", after = ""] = rest.slice(at, at + 3);
    const amountE4 = parseE4(figures.replaceAll(",", ""));
    const isMoney = amountE4 !== null && (currency === null || isSignOf(currency, sign));
    words.push(isMoney ? `AMOUNT${amountE4}` : "FALSE", ...plainWordsOf(after));
  }
  return words.join(" ");
}

function isSignOf(currency: string, sign: string): boolean {
  return (0).toLocaleString("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" }).includes(sign);
}

/** At the minimum quantity. A lower break is never said without its quantity, so only a card says it. */
function lowestPriceE4(product: Listing, variants: Variant[]): number {
  return cheapest(variants, product.minimumQuantity)?.priceE4 ?? Number.NaN;
}

function ouncesOf({ title, lines, tags }: Listing): number {
  return Number(/([\d.]+) oz\b/.exec(plainWordsOf([title, ...lines, ...tags].join(" ")).join(" "))?.[1]);
}

function colorsOf({ variants }: Listing): number {
  const colors = variants.flatMap(({ options }) => options.filter(({ name }) => /^colou?r$/i.test(name)));
  return new Set(colors.map(({ value }) => value)).size;
}

/** A product that lists no colors may be of any. */
function lacksOption(product: Listing, word: string): boolean {
  return colorsOf(product) > 0 && choose(product, optionsNamedIn(word, [product])).variants.length === 0;
}

function isSoldOutIn(product: Listing, word: string): boolean {
  const { variants, values } = choose(product, optionsNamedIn(word, [product]));
  return values.length > 0 && variants.every(({ stock }) => stock === "sold_out");
}
