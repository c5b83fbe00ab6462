// Checks what a clause says of price and stock against one product.

import { choose, optionsNamedIn } from "../../../tools/catalog/options.ts";
import { cheapest } from "../../../tools/catalog/pricing.ts";
import type { Listing } from "../../../tools/catalog/queries.ts";
import type { Variant } from "../../../tools/catalog/records.ts";
import { parseE4 } from "../../../tools/money.ts";
import { wordsOf } from "../../../tools/text/terms.ts";

const PRICE = /(under |below |less than )?(\p{Sc})\s?(\d[\d,]*(?:\.\d+)?)/giu;
const AT_A_PRICE = /\b(?:(?:costs?|runs?|starts? at|priced at|at|from) )?(?:just |only )?PRICE(?: each| per piece)?/g;
const SOLD_OUT = /\b(?:currently )?(?:sold out|out of stock|unavailable)\b/g;
const IN_STOCK = /\b(?:currently )?(?:in stock|available)\b/g;
const CHEAPEST = /\b(?:cheaper|cheapest|(?:more|most) affordable|less expensive)(?: one| option| choice)?\b/g;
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
    .map((part) => wordsOf(part).join(" "))
    .join(" PRICE ");

  const lowestE4 = lowestPriceE4(product, variants);
  const inStock = variants.filter(({ stock }) => stock === "in_stock").length;
  const claims: [wording: RegExp, isTrue: boolean][] = [
    [AT_A_PRICE, [...clause.matchAll(PRICE)].every((price) => isItsPrice(price, lowestE4, product.currency))],
    [SOLD_OUT, variants.length > 0 && variants.every(({ stock }) => stock === "sold_out")],
    [IN_STOCK, inStock > 0 && (options.length === 0 || inStock === variants.length)],
    [CHEAPEST, others.length > 0 && others.every((other) => lowestE4 < lowestPriceE4(other, other.variants))],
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

function isItsPrice([, under, sign = "", figures = ""]: RegExpMatchArray, priceE4: number, currency: string): boolean {
  const zero = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" }).format(0);
  const saidE4 = parseE4(figures.replaceAll(",", ""));
  return saidE4 !== null && zero.includes(sign) && (under ? priceE4 < saidE4 : priceE4 === saidE4);
}
