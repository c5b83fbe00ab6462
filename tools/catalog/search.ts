// Finds the products that fit a search, best first, and leaves out those that merely share a word with it.

import { isNegation, toTerms } from "../text/terms.ts";
import { hasPriceRange, type Search } from "./filters.ts";
import { findByName, findHits } from "./gather.ts";
import { choose, isColor } from "./options.ts";
import { isOnSale, unitPriceE4 } from "./pricing.ts";
import type { Catalog, Listing } from "./queries.ts";
import { buildQueryTerms, type QueryTerm } from "./query-terms.ts";
import type { Variant } from "./records.ts";
import { type Hit, rankHits, scoreCandidate } from "./score.ts";

/** A product that scores less than this share of the best answer is left out. */
const SHARE_OF_BEST = 0.35;

export function searchProducts(catalog: Catalog, search: Search, limit: number): Listing[] {
  return catalog.inOneRead(() => {
    const terms = buildSearchTerms(catalog, search);
    const candidates =
      terms.length > 0 ? rankHits(findRelevantHits(catalog, terms, search)) : catalog.candidates(null, search);
    return keepFitting(catalog, candidates, search, limit);
  });
}

/** The first of these products that pass every filter, or the cheapest or dearest of them. */
export function keepFitting(catalog: Catalog, candidates: { id: string }[], search: Search, limit: number): Listing[] {
  const found: { product: Listing; priceE4: number }[] = [];
  for (const { id } of candidates) {
    if (!search.sort && found.length >= limit) break;
    if (search.without?.includes(id)) continue;
    const [product] = catalog.byIds([id]);
    const priceE4 = product && priceIfFitting(product, search);
    if (product && priceE4 !== undefined) found.push({ product, priceE4 });
  }
  if (search.sort) found.sort((a, b) => (search.sort === "cheapest" ? a.priceE4 - b.priceE4 : b.priceE4 - a.priceE4));
  return found.slice(0, limit).map(({ product }) => product);
}

/** A number by itself is read as a quantity, unless it is a product's name or SKU. */
function buildSearchTerms(catalog: Catalog, { words, quantity }: Search): QueryTerm[] {
  const isBareNumber = quantity !== undefined && words.trim() === "";
  const isAName = isBareNumber && catalog.frequencies([`${quantity}`]).get(`${quantity}`)?.names;
  return buildQueryTerms(isAName ? `${quantity}` : words, catalog);
}

function findRelevantHits(catalog: Catalog, terms: QueryTerm[], search: Search): Hit[] {
  const hits = findHits(catalog, terms, search);
  const { inStock, onSale, sort, options, exclude } = search;
  const isNarrowed = hasPriceRange(search) || inStock || onSale || sort || options?.length || exclude?.length;
  // The best score is taken before any filter, so that "mugs under $1" finds nothing and not a coaster for mugs.
  const needsUnfiltered = isNarrowed && !hits.some(({ fit, isTheThing }) => fit === "whole" && isTheThing);
  const unfiltered = needsUnfiltered
    ? findByName(catalog, terms, {}).map((candidate) => scoreCandidate(candidate, terms))
    : [];
  const [best] = [...hits, ...unfiltered].filter(isAnswer).sort((a, b) => b.score - a.score);
  if (!best) return [];
  // A filter or a sort can bring any hit to the top, and a shopper who names a product wants no others like it.
  const isStrict = isNarrowed || (best.isNamed && best.fit === "whole");
  function mayFollow({ fit, isWeak }: Hit, { fit: bestFit }: Hit): boolean {
    if (fit === "whole" || fit === bestFit) return true;
    return !isStrict && fit !== "none" && !(isWeak && bestFit === "whole");
  }
  return hits.filter((hit) => mayFollow(hit, best) && hit.score >= best.score * SHARE_OF_BEST);
}

function isAnswer({ fit }: Hit): boolean {
  return fit === "whole" || fit === "close";
}

/** The lowest price among the variants that pass every filter, or undefined when none does. */
function priceIfFitting(product: Listing, search: Search): number | undefined {
  const quantity = Math.max(search.quantity ?? 1, product.minimumQuantity);
  const variants = withoutExcluded(product, choose(product, search.options ?? []).variants, search.exclude ?? [])
    .filter((variant) => !search.inStock || variant.stock !== "sold_out")
    .filter((variant) => !search.onSale || isOnSale(variant));
  const { minPriceE4 = 0, maxPriceE4 = Number.MAX_SAFE_INTEGER } = search;
  const prices = variants
    .flatMap((variant) => unitPriceE4(variant, quantity) ?? [])
    .filter((priceE4) => priceE4 >= minPriceE4 && priceE4 <= maxPriceE4);
  if (prices.length > 0) return Math.min(...prices);
  const asksForPrice = hasPriceRange(search) || search.sort;
  return variants.length > 0 && !asksForPrice ? 0 : undefined;
}

/** A word that is an option rules out those variants, and one that describes the product rules out all. */
function withoutExcluded(product: Listing, variants: Variant[], excluded: string[]): Variant[] {
  if (excluded.length === 0) return variants;
  const [names, lines] = [[product.title, product.category ?? "", ...product.tags], product.lines].map(spaceTerms);
  const options = new Map(product.variants.map((one) => [one, spaceTerms(one.options.map(({ value }) => value))]));
  return excluded.map(toTerms).reduce((left, terms) => {
    const isChosenBy = (variant: Variant): boolean => mentions(options.get(variant), terms);
    if (product.variants.some(isChosenBy)) return left.filter((variant) => !isChosenBy(variant));
    // A description may well name the color of a trim or a print.
    return mentions(names, terms) || (!terms.every(isColor) && mentions(lines, terms)) ? [] : left;
  }, variants);
}

/** Each term has a space of its own on both sides, so that splitting at one leaves its neighbours whole. */
function spaceTerms(texts: string[]): string[] {
  return texts.map((text) => ` ${toTerms(text).join("  ")} `);
}

/** "No plastic" and "plastic-free" do not state "plastic". */
function mentions(spacedTexts: string[] | undefined, terms: string[]): boolean {
  const wanted = ` ${terms.join("  ")} `;
  return (spacedTexts ?? []).some((text) => {
    const around = text.split(wanted);
    const isDenied = (after: string, index: number): boolean =>
      after.startsWith(" free ") || isNegation(around[index]?.trim().split(" ").at(-1) ?? "");
    return around.slice(1).some((after, index) => !isDenied(after, index));
  });
}
