// Matches what a shopper calls an option ("extra large", "navy") to a product's own variants.

import { toTerm, toTerms, toWords } from "../text/terms.ts";
import { SEARCH } from "../text/word-lists.ts";
import type { Option, Product, Stock, Variant } from "./records.ts";

const COLORS = SEARCH.words("colors");
const COLOR_TERMS = new Set(COLORS.map(toTerm));
const SHADES = new Map(
  SEARCH.phrases("shades")
    .map(toTerms)
    .map(([color, ...shades]) => [color, shades]),
);

/** Longest spelling first, so that "extra large" is not read as "large". */
const SIZES: [spelling: RegExp, size: string][] = [
  [/\b(?:3 xl|xxxl|3 x large|xxx large)\b/g, "3xl"],
  [/\b(?:2 xl|xxl|2 x large|xx large)\b/g, "2xl"],
  [/\b([4-6]) xl\b/g, "$1xl"],
  [/\b(?:x|extra) large\b/g, "xl"],
  [/\b(?:x|extra) small\b/g, "xs"],
  [/\blarge\b/g, "l"],
  [/\bmedium\b/g, "m"],
  [/\bsmall\b/g, "s"],
];
const SPELLS_A_SIZE = new RegExp(SIZES.map(([spelling]) => spelling.source).join("|"));
const SIZE_TERM = /^(?:[2-6]?xl|xs|[sml])$/;

export function toOptionTerms(text: string): string[] {
  const words = toWords(text);
  let spelled = words.join(" ");
  if (!SPELLS_A_SIZE.test(spelled)) return words.map(toTerm);
  for (const [spelling, size] of SIZES) spelled = spelled.replace(spelling, size);
  return spelled.split(" ").filter(Boolean).map(toTerm);
}

export function isColorOrSize(term: string): boolean {
  return COLOR_TERMS.has(term) || SIZE_TERM.test(term);
}

function contains(terms: string[], wanted: string[]): boolean {
  return wanted.length > 0 && ` ${terms.join(" ")} `.includes(` ${wanted.join(" ")} `);
}

function listOptions(product: Product): Option[] {
  const all = product.variants.flatMap((variant) => variant.options);
  return [...new Map(all.map((option) => [`${option.name}\n${option.value}`, option])).values()];
}

/** The options that a message names: these products' own values, and any other common color or size. */
export function findNamedOptions(message: string, products: Product[]): string[] {
  const terms = toOptionTerms(message);
  const values = products.flatMap(listOptions).map(({ value }) => value);
  const own = [...new Set(values)].filter((value) => contains(terms, toOptionTerms(value)));
  const common = [...new Set(terms)].filter(isColorOrSize);
  if (common.length === 0) return own;
  const taken = new Set([...own, ...products.map(({ title }) => title)].flatMap(toOptionTerms));
  return [...own, ...common.filter((term) => !taken.has(term)).map(spellOut)];
}

function spellOut(term: string): string {
  const color = COLORS.find((name) => toTerm(name) === term);
  return color ? color.charAt(0).toUpperCase() + color.slice(1) : term.toUpperCase();
}

export interface Choice {
  /** Empty when the product is not made that way. */
  variants: Variant[];
  /** In the record's own words. Empty when nothing that was asked for tells its variants apart. */
  label: string;
  /** What was asked for, and the product lacks. These words may be the model's. */
  missing: string[];
  /** The record's own option values that were chosen. */
  values: string[];
  chosen: Option[];
}

/** Values of one option are alternatives ("L or XL"); different options must all hold ("navy, XL"). */
export function choose(product: Product, wanted: string[]): Choice {
  const chosen: Option[] = [];
  const missing: string[] = [];
  for (const value of wanted) {
    const matches = findMatchingOptions(product, value);
    chosen.push(...matches);
    if (matches.length === 0 && !isDescribedAs(product, value)) missing.push(value);
  }
  if (missing.length > 0) {
    return { variants: [], label: "", missing, values: chosen.map(({ value }) => value), chosen };
  }

  const names = [...new Set(chosen.map(({ name }) => name))];
  const listValues = (name: string): string[] => [
    ...new Set(chosen.filter((option) => option.name === name).map(({ value }) => value)),
  ];
  return {
    variants: product.variants.filter((variant) => hasAll(variant, chosen)),
    label: names.map((name) => listValues(name).join(", ")).join(" / "),
    missing,
    values: names.flatMap(listValues),
    chosen,
  };
}

/** Whether, for each option that is chosen, the variant has one of the chosen values. */
export function hasAll(variant: Variant, chosen: Option[]): boolean {
  const held = chosen.filter(({ name, value }) =>
    variant.options.some((own) => own.name === name && own.value === value),
  );
  return chosen.every(({ name }) => held.some((option) => option.name === name));
}

/** "And navy?" changes the color that was asked for, and keeps the size. */
export function mergeOptions(product: Product, wanted: string[], earlier: string[]): string[] {
  const listNames = (values: string[]): string[] => choose(product, values).chosen.map(({ name }) => name);
  if (wanted.length === 0) return earlier;
  const changed = listNames(wanted);
  if (changed.length === 0) return wanted;
  const kept = earlier.filter((value) => listNames([value]).some((name) => !changed.includes(name)));
  return [...kept, ...wanted];
}

/** A name for options that a product lacks. Empty unless they are a common color or size that the shopper typed. */
export function nameMissing(missing: string[], shopperWords: string): string {
  const terms = missing.flatMap(toOptionTerms);
  const typed = toOptionTerms(shopperWords);
  const isCommon = (term: string): boolean => isColorOrSize(term) || /^\d\d?(?:\.5)?$/.test(term);
  const isShowable = terms.length <= 2 && terms.every((term) => isCommon(term) && typed.includes(term));
  return isShowable ? terms.map(spellOut).join(" ") : "";
}

function findMatchingOptions(product: Product, value: string): Option[] {
  const spelledSo = listOptions(product).filter((option) => option.value === value);
  if (spelledSo.length > 0) return spelledSo;
  const wanted = toOptionTerms(value);
  const near = listOptions(product).filter((option) => contains(toOptionTerms(option.value), wanted));
  const exact = near.filter((option) => toOptionTerms(option.value).length === wanted.length);
  if (near.length > 0) return exact.length > 0 ? exact : near;
  const shades = SHADES.get(wanted.join(" ")) ?? [];
  return listOptions(product).filter((option) => toOptionTerms(option.value).some((term) => shades.includes(term)));
}

/** "Ocean Blue Shirt" has no color option and is blue all the same. */
function isDescribedAs(product: Product, value: string): boolean {
  const wanted = toOptionTerms(value);
  // A white mixer's description may say that there is also a red one.
  const names = [product.title, ...listOptions(product).map((option) => option.value)];
  const hasOwnColor = names.some((name) => toOptionTerms(name).some(isColor));
  const prose = hasOwnColor && wanted.some(isColor) ? [] : product.lines;
  return [product.title, ...product.tags, ...prose].some((text) => contains(toOptionTerms(text), wanted));
}

export function isColor(term: string): boolean {
  return COLOR_TERMS.has(term);
}

/** The best news among some variants. They are sold out only when every one of them is. */
export function summarizeStock(variants: Variant[]): Stock {
  const states: Stock[] = ["in_stock", "made_to_order", "backorder", "unknown"];
  return states.find((state) => variants.some((variant) => variant.stock === state)) ?? "sold_out";
}

export function isAvailable(variants: Variant[]): boolean | null {
  const stock = summarizeStock(variants);
  return stock === "unknown" ? null : stock !== "sold_out";
}
