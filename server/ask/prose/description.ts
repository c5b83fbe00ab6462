// Accounts for a clause as a description of the products shown.

import { parseE4 } from "../../../tools/money.ts";
import { wordsOf } from "../../../tools/text/terms.ts";
import { type Facts, NEEDS_ITS_PAIR, pricesIn, stockIn } from "./facts.ts";
import { ADVICE, GRAMMAR, PERSONAL_FRAME } from "./words.ts";

const PRICE = /(under |below |less than )?(\p{Sc})\s?(\d[\d,]*(?:\.\d+)?)/giu;
const SOLD_OUT = /\b(?:sold out|out of stock|unavailable)\b/g;
const IN_STOCK = /\b(?:in stock|available)\b/g;
const CHEAPEST = /\b(?:cheaper|cheapest|lowest|(?:more|most) affordable|less expensive)\b/g;
const POSITIONS = ["first", "second", "third", "fourth"];
const TIME = /^(?:hours?|hrs?|h|minutes?|mins?)$/;
const EVERY = /\b(?:both|all|these|they|theyre)\b/;

/** The products that a clause names, by the words of their titles that it uses most, or by position. */
export function subjectsIn(clause: string, shown: Facts[]): Facts[] {
  const words = wordsOf(clause);
  const text = ` ${words.join(" ")} `;
  const whole = shown.filter(({ product }) => text.includes(` ${wordsOf(product.title).join(" ")} `));
  const isOnlyIts = (word: string, facts: Facts): boolean =>
    facts.names.has(word) && shown.every((other) => other === facts || !other.names.has(word));
  const named = shown.filter(
    (facts, position) =>
      whole.includes(facts) || words.some((word) => word === POSITIONS[position] || isOnlyIts(word, facts)),
  );
  return named.length === 0 && EVERY.test(text) ? shown : named;
}

/** What it says must be true of every subject. With none named, it must all be true of one product. */
export function isDescription(clause: string, subjects: Facts[], shown: Facts[]): boolean {
  if (subjects.length > 0) return subjects.every((facts) => describes(clause, facts, shown));
  return shown.some((facts) => describes(clause, facts, shown));
}

function describes(clause: string, facts: Facts, shown: Facts[]): boolean {
  const prices = [...clause.matchAll(PRICE)];
  if (!prices.every((price) => isItsPrice(price, clause, facts))) return false;
  const text = clause
    .replace(PRICE, "\n")
    .split("\n")
    .map((part) => wordsOf(part).join(" "))
    .join(" PRICE ");
  if (!hasRightStock(text, facts) || (text.match(CHEAPEST) && !isCheapest(facts, shown))) return false;
  // "Two for $12.50" and "both for $12.50" would be offers.
  if (prices.length > 0 && /\b(?:two|three|four|both|all|second|and|with)\b.* for PRICE/.test(text)) return false;

  const words = [PERSONAL_FRAME, SOLD_OUT, IN_STOCK, CHEAPEST, /\bPRICE\b/g]
    .reduce((rest, checked) => rest.replace(checked, "listed"), text)
    .replace(/\bfree of (\w+)/g, "$1 free")
    .split(" ")
    .filter(Boolean);
  const saysSomething = words.some((word) => !GRAMMAR.has(word));
  return saysSomething && words.every((_, index) => isAccountedWord(words, index, facts, shown));
}

function isAccountedWord(words: string[], index: number, facts: Facts, shown: Facts[]): boolean {
  const word = words[index] as string;
  if (NEEDS_ITS_PAIR.test(word)) return facts.pairs.has(`${words[index - 1]} ${word}`);
  if (/\d/.test(word)) {
    const isMinimum = words.includes("minimum") && Number(word) === facts.product.minimumQuantity;
    // "Cold for 24 hours" must not become "here in 24 hours".
    const isInPlace = !TIME.test(words[index + 1] ?? "") || facts.pairs.has(`${words[index - 1]} ${word}`);
    return isMinimum || (isInPlace && facts.pairs.has(`${word} ${words[index + 1]}`));
  }
  const isRecorded = facts.words.has(word) || facts.words.has(word.replace(/s$/, ""));
  return GRAMMAR.has(word) || ADVICE.has(word) || isRecorded || shown.some(({ names }) => names.has(word));
}

function isItsPrice([, under, sign, figures]: RegExpMatchArray, clause: string, facts: Facts): boolean {
  const format = new Intl.NumberFormat("en", {
    style: "currency",
    currency: facts.product.currency,
    currencyDisplay: "narrowSymbol",
  });
  const saidE4 = parseE4(figures?.replaceAll(",", "") ?? "");
  if (saidE4 === null || !format.format(0).includes(sign as string)) return false;
  return pricesIn(clause, facts).some((priceE4) => (under ? priceE4 < saidE4 : priceE4 === saidE4));
}

function hasRightStock(text: string, facts: Facts): boolean {
  const stock = stockIn(text, facts);
  if (text.match(SOLD_OUT) && stock !== "sold_out") return false;
  return !text.match(IN_STOCK) || stock === "in_stock";
}

function isCheapest(facts: Facts, shown: Facts[]): boolean {
  const lowest = (of: Facts): number => Math.min(...pricesIn("", of));
  return shown.every((other) => other === facts || lowest(facts) < lowest(other));
}
