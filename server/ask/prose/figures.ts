// Checks what a clause says of price, stock, size and colors against one product, and the others shown with it.

import { choose, optionsNamedIn } from "../../../tools/catalog/options.ts";
import { cheapest } from "../../../tools/catalog/pricing.ts";
import type { Listing } from "../../../tools/catalog/queries.ts";
import type { Variant } from "../../../tools/catalog/records.ts";
import { parseE4 } from "../../../tools/money.ts";
import type { Facts } from "./facts.ts";
import * as wordings from "./figure-wordings.ts";
import { plainWordsOf } from "./spelling.ts";

/** A wording, and whether what it captured is true. */
type Claim = [wording: RegExp, isTrue: (...captured: string[]) => boolean];

const MONEY = /(\p{Sc})\s?(\d+(?:[.,]\d+)*)/u;
/** A shopper reads "$5,00" as five dollars, so a comma may only mark thousands. */
const IN_THOUSANDS = /^(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$/;

/** An exact price, stock or a missing color means nothing until it is some product's. */
export function needsASubject(clause: string): boolean {
  const text = withAmountsMarked(clause, null).replace(wordings.UNDER, "").replace(wordings.RANGE, "");
  const picksItsOwn = /\b(?:one|option|item) (?:of|is|that|costs|at|for|in)\b/.test(text);
  return (
    !picksItsOwn &&
    [wordings.PRICE, wordings.SOLD_OUT, wordings.IN_STOCK, wordings.LACKS_COLOR].some(
      (wording) => text.search(wording) >= 0,
    )
  );
}

/**
 * The clause's words, with each true figure replaced by FACT. Null if one is false. `contexts` are the clause, its
 * sentence and the shopper's question: the first of them to name an option says which variants are meant.
 */
export function withFiguresChecked(contexts: string[], facts: Facts, others: Facts[]): string | null {
  const { product } = facts;
  const options = contexts.map((text) => optionsNamedIn(text, [product])).find((named) => named.length > 0) ?? [];
  const { variants } = choose(product, options);
  const inStock = variants.filter(({ stock }) => stock === "in_stock").length;
  // In order: "isn't available in red" is no word on stock, and "not in stock" is gone before "in stock" is sought.
  const claims: Claim[] = [
    ...featureClaims(facts, others),
    ...priceClaims(lowestPriceE4(product, variants), others),
    [wordings.SOLD_OUT, () => variants.length > 0 && variants.every(({ stock }) => stock === "sold_out")],
    [wordings.IN_STOCK, () => inStock > 0 && (options.length === 0 || inStock === variants.length)],
  ];
  const said = withAmountsMarked(contexts[0] ?? "", product.currency);
  const judged = claims.reduce(withClaimJudged, said);
  if (/FALSE|AMOUNT/.test(judged)) return null;
  const rest = said.includes("AMOUNT") ? judged.replace(wordings.BESIDE_A_PRICE, " ") : judged;
  const speaksOfStock = [wordings.SOLD_OUT, wordings.IN_STOCK].some((wording) => said.search(wording) >= 0);
  return (speaksOfStock ? rest.replace(wordings.BESIDE_STOCK, " ") : rest).replace(/ +/g, " ").trim();
}

function withClaimJudged(text: string, [wording, isTrue]: Claim): string {
  return text.replace(wording, (_, ...rest) => {
    // The groups that took part, without the offset and the whole text that follow them.
    const captured = rest.slice(0, -2).filter((group) => group !== undefined);
    return isTrue(...captured) ? "FACT" : "FALSE";
  });
}

function priceClaims(priceE4: number, others: Facts[]): Claim[] {
  const theirsE4 = others.map(({ product }) => lowestPriceE4(product, product.variants));
  const allE4 = [priceE4, ...theirsE4];
  const gapsE4 = theirsE4.map((otherE4) => priceE4 - otherE4);
  return [
    [wordings.RANGE, (low, high) => Number(low) === Math.min(...allE4) && Number(high) === Math.max(...allE4)],
    [wordings.GAP, (said, way) => holdsForAll(gapsE4, (gapE4) => gapE4 === signOf(way) * Number(said))],
    [wordings.DIFFERENCE, (said) => holdsForAll(gapsE4, (gapE4) => Math.abs(gapE4) === Number(said))],
    [wordings.UNDER, (said) => priceE4 < Number(said)],
    [wordings.PRICE, (said) => priceE4 === Number(said)],
    [wordings.CHEAPEST, () => holdsForAll(gapsE4, (gapE4) => gapE4 < 0)],
    [wordings.DEAREST, () => holdsForAll(gapsE4, (gapE4) => gapE4 > 0)],
  ];
}

function featureClaims(facts: Facts, others: Facts[]): Claim[] {
  const { product } = facts;
  const ratios = (): number[] => others.map((other) => ouncesOf(facts) / ouncesOf(other));
  const gaps = (): number[] => others.map((other) => ouncesOf(facts) - ouncesOf(other));
  return [
    [wordings.OUNCE_GAP, (said, way) => holdsForAll(gaps(), (gap) => gap === signOf(way) * Number(said))],
    [wordings.RATIO, (said) => holdsForAll(ratios(), (ratio) => ratio === (said === "half" ? 0.5 : 2))],
    [wordings.LARGEST, () => holdsForAll(ratios(), (ratio) => ratio > 1)],
    [wordings.SMALLEST, () => holdsForAll(ratios(), (ratio) => ratio < 1)],
    [wordings.COLOR_COUNT, (said) => said === wordings.COUNTS[colorsOf(product) - 1]],
    [wordings.LACKS_COLOR, (said) => lacksOption(product, said) || isSoldOutIn(product, said)],
    [wordings.MINIMUM, (said) => Number(said) === product.minimumQuantity],
  ];
}

function signOf(comparative: string): number {
  return /^(?:more|bigger|larger)$/.test(comparative) ? 1 : -1;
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
    const amountE4 = IN_THOUSANDS.test(figures) ? parseE4(figures.replaceAll(",", "")) : null;
    const isMoney = amountE4 !== null && (currency === null || isSymbolOf(currency, sign));
    words.push(isMoney ? `AMOUNT${amountE4}` : "FALSE", ...plainWordsOf(after));
  }
  return words.join(" ");
}

function isSymbolOf(currency: string, sign: string): boolean {
  return (0).toLocaleString("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" }).includes(sign);
}

/** At the minimum quantity. A lower break is never said without its quantity, so only a card says it. */
function lowestPriceE4(product: Listing, variants: Variant[]): number {
  return cheapest(variants, product.minimumQuantity)?.priceE4 ?? Number.NaN;
}

/** What it holds. With several capacities or none, no comparison is true. */
function ouncesOf({ measures }: Facts): number {
  const [capacity = "", ...others] = [...measures].filter((measure) => measure.endsWith(" oz capacity"));
  return others.length === 0 ? Number.parseFloat(capacity) : Number.NaN;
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
