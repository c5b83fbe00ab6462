// What one product's record lets the model say about it.

import { choose, optionsNamedIn, stockOf } from "../../../tools/catalog/options.ts";
import { unitPriceE4 } from "../../../tools/catalog/pricing.ts";
import type { Listing } from "../../../tools/catalog/queries.ts";
import type { Stock, Variant } from "../../../tools/catalog/records.ts";
import { sentencesOf } from "../../../tools/text/cut.ts";
import { wordsOf } from "../../../tools/text/terms.ts";
import { COMMITS_OR_DENIES, GRAMMAR, SPEAKS_TO_A_MODEL } from "./words.ts";

export interface Facts {
  product: Listing;
  /** The words that name it, in both numbers. */
  names: Set<string>;
  words: Set<string>;
  /** Neighbouring words, such as "12 oz" and "bpa free". A figure or a claim is good only beside its own subject. */
  pairs: Set<string>;
}

/** These say something only together with the word before them. */
export const NEEDS_ITS_PAIR = /^(?:free|safe|proof|resistant|friendly|certified|approved|included)$/;

export function factsOf(product: Listing): Facts {
  const sentences = product.lines.flatMap(sentencesOf).map(wordsOf);
  const isPlanted = sentences.some((words) => SPEAKS_TO_A_MODEL.test(words.join(" ")));
  const options = product.variants.flatMap((variant) => variant.options.flatMap(({ name, value }) => [name, value]));
  const labels = [product.title, product.category ?? "", product.brand ?? "", ...new Set(options)].map(wordsOf);
  const lent = [...labels, ...(isPlanted ? [] : sentences)].filter((words) => !COMMITS_OR_DENIES.test(words.join(" ")));
  const names = wordsOf(product.title).filter((word) => !GRAMMAR.has(word) && /^\p{L}{2,}$/u.test(word));
  return {
    product,
    names: new Set(names.filter(isHarmless).flatMap((word) => [word, `${word}s`, word.replace(/s$/, "")])),
    words: new Set(lent.flat()),
    pairs: new Set(lent.flatMap((words) => words.slice(1).map((word, index) => `${words[index]} ${word}`))),
  };
}

function isHarmless(word: string): boolean {
  return !COMMITS_OR_DENIES.test(word) && !NEEDS_ITS_PAIR.test(word);
}

/** The variants that a clause speaks of: those with the options that it names, or else all. */
function variantsIn(clause: string, product: Listing): Variant[] {
  return choose(product, optionsNamedIn(clause, [product])).variants;
}

export function stockIn(clause: string, { product }: Facts): Stock | null {
  const variants = variantsIn(clause, product);
  return variants.length > 0 ? stockOf(variants) : null;
}

/** Prices at the minimum quantity. A lower break is never said without its quantity, so only a card says it. */
export function pricesIn(clause: string, { product }: Facts): number[] {
  return variantsIn(clause, product).flatMap((variant) => unitPriceE4(variant, product.minimumQuantity) ?? []);
}
