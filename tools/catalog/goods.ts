// English names of things that shops sell. A catalog cannot say which words are missing from it, so without these
// "clock" would be taken for a typo of "click", and a search for a dishwasher would find every mug that is safe in one.

import { termsOf } from "../text/terms.ts";
import { GOODS } from "../text/word-lists.ts";

const ACCESSORIES = new Set(termsOf(GOODS.text("accessories")));
const VAGUE = new Set(termsOf(GOODS.text("vague")));
const MATERIALS = new Set(termsOf(GOODS.text("materials")));
const AISLES = GOODS.text("aisles").split("\n\n");
const AISLE_OF = new Map(AISLES.flatMap((aisle, index) => termsOf(aisle).map((term) => [term, index])));

export function isMaterial(term: string): boolean {
  return MATERIALS.has(term);
}

export function isGoods(term: string): boolean {
  return isDefinite(term) || isVague(term);
}

export function isAccessory(term: string): boolean {
  return ACCESSORIES.has(term);
}

export function isVague(term: string): boolean {
  return VAGUE.has(term) || ACCESSORIES.has(term);
}

/** It says by itself what a thing is. */
export function isDefinite(term: string): boolean {
  return AISLE_OF.has(term);
}

/** A "Polo Shirt" is a polo, but a "Coffee Mug" is not coffee. */
export function areUnlike(one: string, other: string): boolean {
  return isDefinite(one) && isDefinite(other) && AISLE_OF.get(one) !== AISLE_OF.get(other);
}
