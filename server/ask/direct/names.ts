// Finds the products that a clause names, by their whole titles or by as much of them as a shopper types.

import { MAX_CARDS } from "../../../tools/catalog/card.ts";
import { isAccessory, isGoods, isMaterial } from "../../../tools/catalog/goods.ts";
import { hasPhrase } from "../../../tools/catalog/matches.ts";
import type { Catalog, Listing } from "../../../tools/catalog/queries.ts";
import { searchProducts } from "../../../tools/catalog/search.ts";
import { contentTermsOf, isFiller, termOf, termsOf, wordsOf } from "../../../tools/text/terms.ts";
import { ASKS_ABOUT_ONE } from "./cues.ts";

const MAX_TERMS = 64;
const BETWEEN_SIDES = /,| (?:vs\.?|versus|or|and|compared? (?:to|with)) /i;
const COMPARING = /\b(?:differ\w*|compar\w+|between|better|best)\b/gi;

/** Products whose whole title is in the clause. A one-word title such as "Hoodie" is a search, not a name. */
export function namedIn(words: string, catalog: Catalog): Listing[] {
  const terms = contentTermsOf(words);
  if (terms.length < 2) return [];
  const all = termsOf(words).slice(0, MAX_TERMS);
  const said = all.join(" ");
  const named = catalog.titledWithin(all).filter(({ title }) => terms.some((term) => hasPhrase(title, term)));
  const longest = named.filter(
    ({ title }) => !named.some((other) => other.title !== title && other.title.includes(title)),
  );
  longest.sort((a, b) => said.indexOf(a.title) - said.indexOf(b.title));
  return catalog.byIds(longest.slice(0, MAX_CARDS).map(({ id }) => id));
}

/** One product for each side of a comparison, where every side is some of a title, or a SKU. */
export function comparedIn(words: string, catalog: Catalog): Listing[] {
  const sides = words
    .replace(COMPARING, " ")
    .split(BETWEEN_SIDES)
    .filter((side) => contentTermsOf(side).length > 0);
  if (sides.length < 2 || sides.length > MAX_CARDS) return [];
  const found = sides.flatMap((side) => calledSo(side, catalog).slice(0, 1));
  return found.length === sides.length ? catalog.byIds(found.map(({ id }) => id)) : [];
}

/** "Is the quencher dishwasher safe?" is about whatever the leading title words find. */
export function describedIn(plain: string, inView: Listing[], catalog: Catalog): Listing[] {
  const words = wordsOf(ASKS_ABOUT_ONE.exec(plain)?.[1] ?? "");
  const end = words.findIndex((word) => isFiller(word) || !catalog.anyInATitle([termOf(word)]));
  const name = words.slice(0, end < 0 ? words.length : end).join(" ");
  if (!name) return [];
  const titled = inView.filter(({ title }) => hasAllOf(name, title));
  if (titled.length > 0) return titled;
  if (isAPartOf(inView, name, catalog)) return inView;
  const found = searchProducts(catalog, { words: name }, MAX_CARDS);
  const called = found.filter((product) => isCalled(name, product));
  return called.length > 0 ? called : found;
}

/** "Is the paper recycled?" of a notebook, though another product has "paper" in its title. */
function isAPartOf(inView: Listing[], name: string, catalog: Catalog): boolean {
  if (inView.length === 0 || name.includes(" ")) return false;
  const term = termOf(name);
  if (isGoods(term) && !isAccessory(term)) return false;
  const mentioning = inView.filter(({ lines }) => hasAllOf(name, lines.join(" ")));
  if (isMaterial(term) || mentioning.length === inView.length) return true;
  // An umbrella has a canopy, but beside four bags "the canopy" is the product that is one.
  const isOne = ({ title }: Listing): boolean => termsOf(title).at(-1) === term;
  if (mentioning.length === 0 && !isAccessory(term) && calledSo(name, catalog).some(isOne)) return false;
  // A product's own name is seldom in other products' descriptions.
  const { products = 0, titles = 0 } = catalog.frequencies([term]).get(term) ?? {};
  return products >= 2 * titles;
}

function hasAllOf(name: string, text: string): boolean {
  const terms = termsOf(text);
  return contentTermsOf(name).every((term) => terms.includes(term));
}

function calledSo(name: string, catalog: Catalog): Listing[] {
  return searchProducts(catalog, { words: name }, MAX_CARDS).filter((product) => isCalled(name, product));
}

function isCalled(name: string, { title, variants }: Listing): boolean {
  return hasAllOf(name, title) || variants.some(({ sku }) => sku && hasAllOf(name, sku));
}
