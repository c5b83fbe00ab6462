// What a listing offers by way of an imprint: the shopper's own design, printed, stitched or engraved on the product.

import { toTerms } from "../text/terms.ts";
import { LISTINGS, REQUESTS } from "../text/word-lists.ts";
import { splitLines } from "./lines.ts";
import type { Charge, Product, Variant } from "./records.ts";

const DECORATION = new Set(toTerms(LISTINGS.text("decoration")));
const COLORLESS = new Set(toTerms(LISTINGS.text("colorless decoration")));
const NUMBERS = REQUESTS.phrases("numbers");
/** The count in "up to three colors", "one or two colors" and "five yarn colors". */
const COLOR_COUNT = new RegExp(String.raw`\b(\d\d?|${NUMBERS.join("|")})[ -](?:\w+ )?colou?rs?\b`, "i");

/** "3" and "three" give 3. */
export function readCount(word: string): number {
  return NUMBERS.indexOf(word.toLowerCase()) + 1 || Number(word.replaceAll(",", ""));
}

function hasAny(text: string, terms: Set<string>): boolean {
  return toTerms(text).some((term) => terms.has(term));
}

export function isImprintCharge({ per, name }: Charge): boolean {
  return per === "color" || hasAny(name, DECORATION);
}

/** The most colors that the listing offers, and the number of the line that says so. */
export function findColorLimit(product: Product): { colors: number; line: number } | undefined {
  for (const [index, line] of splitLines(product).entries()) {
    const count = COLOR_COUNT.exec(line)?.[1];
    if (count && hasAny(line, DECORATION)) return { colors: readCount(count), line: index + 1 };
  }
  return undefined;
}

/** Whether these variants can be had with an imprint of so many colors, or with none. */
export function offersImprint(product: Product, variants: Variant[], colors: number): boolean {
  const charges = product.charges.filter(isImprintCharge);
  // What is made to order around a design may not exist without one.
  if (colors === 0) return charges.length === 0 || variants.some(({ stock }) => stock !== "made_to_order");
  const limit = findColorLimit(product);
  if (limit) return colors <= limit.colors;
  // A shop that lists no charge for an imprint has given no price for one.
  if (charges.length === 0) return false;
  return colors === 1 || !charges.some(({ name }) => hasAny(name, COLORLESS));
}
