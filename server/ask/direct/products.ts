// Direct mode's answer to a clause about products.

import { MAX_CARDS } from "../../../tools/catalog/card.ts";
import { readFilters } from "../../../tools/catalog/filters.ts";
import { optionsNamedIn } from "../../../tools/catalog/options.ts";
import type { Catalog } from "../../../tools/catalog/queries.ts";
import { queryTermsOf } from "../../../tools/catalog/query-terms.ts";
import { MAX_OPTIONS } from "../../../tools/catalog/wish.ts";
import { MASKED } from "../masking.ts";
import type { OwnCall, Turn } from "../turn.ts";
import { subjectsOf } from "./subjects.ts";

const BROWSES = /\b(?:sell|have|carry|products?|catalog|everything|anything|recommend|browse|ideas)\b/i;

export function productCalls(turn: Turn, clause: string): OwnCall[] {
  const text = clause.replace(MASKED, " ");
  const { words, quantity, colors, minPriceE4, maxPriceE4, sort } = readFilters(text);
  const asksForARange = minPriceE4 !== undefined || maxPriceE4 !== undefined;
  const { catalog } = turn.context;
  const canShowOne = turn.shop.config.verbs.get_products > 0;
  // "The cheapest one" picks a card, so its wording has to stay in.
  const subjects = canShowOne && !asksForARange ? subjectsOf(turn, sort ? text : words) : [];
  if (subjects.length === 0) {
    // "How much?" with nothing on screen is not a request for the first four products.
    const isASearch = asksForARange || sort || BROWSES.test(words) || queryTermsOf(words, catalog).length > 0;
    return isASearch ? searchesIn(text, catalog).map(toSearchCall) : [];
  }

  const isFollowUp = subjects.every(({ id }) => turn.memory.cardIds?.includes(id));
  const earlier = isFollowUp ? turn.memory.wish : undefined;
  const options = optionsNamedIn(words, subjects).slice(0, MAX_OPTIONS);
  const input = {
    ids: subjects.map(({ id }) => id),
    asked: turn.reading.compares ? undefined : words,
    // A new quantity is of the same color and size. A new question is about the whole product.
    options: options.length === 0 && (quantity || colors) ? earlier?.options : options,
    quantity: quantity ?? earlier?.quantity,
    colors: colors ?? earlier?.colors,
  };
  return [{ name: "get_products", input }];
}

/** "Mugs and pens" is two searches, while "salt and pepper set" is one, since a title has all of it. */
function searchesIn(text: string, catalog: Catalog): string[] {
  const sides = text.split(/ (?:and|or|&) /i);
  if (sides.length === 1 || sides.length > MAX_CARDS) return [text];
  const heads = sides.map((side) => queryTermsOf(readFilters(side).words, catalog).find(({ isHead }) => isHead));
  const things = heads.map((head) => head?.spellings.slice(0, 1) ?? []);
  const areSeparate = things.every((terms) => catalog.allInOneTitle(terms)) && !catalog.allInOneTitle(things.flat());
  return areSeparate ? sides : [text];
}

function toSearchCall(query: string): OwnCall {
  return { name: "search_catalog", input: { query, options: searchOptions(query) } };
}

/** In a search, a size is a filter only when it is plainly one: "in medium", but not "gifts for a small team". */
function searchOptions(words: string): string[] | undefined {
  const plainlySized = /\b(?:in|size) (?:an? )?(?:small|medium|large|[sml])\b/i.test(words);
  const options = optionsNamedIn(words, []).filter((option) => plainlySized || !/^[SML]$/.test(option));
  return options.length > 0 ? options.slice(0, MAX_OPTIONS) : undefined;
}
