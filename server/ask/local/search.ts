// Turns a request for products into a search. A narrowing keeps the earlier ones.

import { MAX_CARDS } from "../../../tools/catalog/card.ts";
import { MAX_LEFT_OUT, readFilters } from "../../../tools/catalog/filters.ts";
import { judgeKeywords } from "../../../tools/catalog/find.ts";
import { findNamedOptions, isColor, toOptionTerms } from "../../../tools/catalog/options.ts";
import type { Catalog, Listing } from "../../../tools/catalog/queries.ts";
import { buildQueryTerms, findSkus } from "../../../tools/catalog/query-terms.ts";
import { searchProducts } from "../../../tools/catalog/search.ts";
import type { SearchInput } from "../../../tools/catalog/search-catalog.ts";
import { MAX_OPTIONS } from "../../../tools/catalog/selection.ts";
import { isGoods, isStopWord } from "../../../tools/catalog/word-roles.ts";
import { E4 } from "../../../tools/money.ts";
import { toTerm, toTerms, toWords } from "../../../tools/text/terms.ts";
import { REQUESTS } from "../../../tools/text/word-lists.ts";
import type { Turn } from "../context.ts";
import type { Clause } from "./intent.ts";
import { findInView, lowestPriceE4 } from "./subjects.ts";

/** So few words beside a kind of thing on screen describe it, and start no new search. */
const MAX_NARROWING_WORDS = 2;
const MAX_WORDS_BEFORE_A_KIND = 3;
const FOLLOW_UP = new Set(toTerms(REQUESTS.text("follow-up words")));

export function buildSearch(turn: Turn, clause: Clause): SearchInput {
  const { catalog } = turn.context;
  const own = readSearch(clause);
  const inView = findInView(turn, clause.text);
  const earlier = turn.memory.search ?? searchLike(inView[0], catalog);
  if (clause.intent === "browse") return { ...own, query: "" };
  if (!earlier) return own;

  const { shownIds, ...before } = earlier;
  const added = findNewWords({ ...clause, namesSubjects: false }, inView).join(" ");
  const [thing, earlierThing] = [findThing(added, catalog), findThing(before.query, catalog)];
  const isSameKind = toWords(clause.text).some((word) => REQUESTS.words("same kind").includes(word));
  const namesAnother = thing && !isSameKind && !earlierThing?.some((term) => thing.includes(term));
  if (namesAnother && earlierThing) return own;

  const carried = carryOver({ ...turn.memory.selection, ...before }, own);
  const narrowed = `${added} ${before.query}`.trim();
  const isAFragment =
    !thing && (clause.intent !== "more" || !added) && toWords(added).length <= (earlierThing ? MAX_NARROWING_WORDS : 0);
  const narrows = isAFragment || isSameKind || judgeKeywords(catalog, { words: narrowed }) === "every word";
  if (!narrows) return { ...carried, options: own.options, query: own.query };

  const search = { ...carried, query: narrowed };
  if (clause.intent === "more") return { ...search, without: shownIds.slice(-MAX_LEFT_OUT) };
  const pricesE4 = inView.flatMap((product) => lowestPriceE4(product) ?? []);
  if (clause.intent !== "cheaper" || own.maxPrice !== undefined || pricesE4.length === 0) return search;
  // At a larger quantity, the same product would pass as cheaper than itself.
  const without = inView.map(({ id }) => id);
  return { ...search, minPrice: undefined, maxPrice: (Math.min(...pricesE4) - 1) / E4, without };
}

function readSearch({ filters }: Clause): SearchInput {
  const { words, minPriceE4, maxPriceE4, split, options: plain = [], ...rest } = filters;
  // "Small" is a size only where it plainly is one: "in small", but not "gifts for a small team".
  const named = findNamedOptions(words, []).filter((option) => !/^[SML]$/.test(option));
  const options = [...new Set([...named, ...plain.flatMap((option) => findNamedOptions(option, [])[0] ?? option)])];
  return {
    ...rest,
    query: words.replace(/\s+/g, " ").trim(),
    minPrice: minPriceE4 && minPriceE4 / E4,
    maxPrice: maxPriceE4 && maxPriceE4 / E4,
    quantity: split?.reduce((sum, { quantity }) => sum + quantity, 0) ?? rest.quantity,
    options: options.length > 0 ? options.slice(0, MAX_OPTIONS) : undefined,
  };
}

/** For a product that no search found, such as the page's: a search for its kind. */
function searchLike(product: Listing | undefined, catalog: Catalog): Turn["memory"]["search"] {
  const head = product && buildQueryTerms(product.title.replace(/[|,(].*/, ""), catalog).find(({ isHead }) => isHead);
  const query = head?.word ?? product?.category;
  return product && query ? { query, shownIds: [product.id] } : undefined;
}

/** What is left of a message without its filters, the names of its subjects, its options and the words that any follow-up has. */
export function findNewWords({ filters, namesSubjects }: Clause, inView: Listing[]): string[] {
  const names = namesSubjects ? inView.flatMap(({ title }) => toTerms(title)) : [];
  const options = findNamedOptions(filters.words, inView).flatMap((option) => [
    ...toTerms(option),
    ...toOptionTerms(option),
  ]);
  const isNew = (word: string): boolean =>
    !isStopWord(word) &&
    !FOLLOW_UP.has(toTerm(word)) &&
    !names.includes(toTerm(word)) &&
    !toOptionTerms(word).every((term) => options.includes(term));
  return toWords(filters.words).filter(isNew);
}

/** The spellings of the kind of thing that some words name, if they name one: "mug", but not "skull" or "gift". */
export function findThing(words: string, catalog: Catalog): string[] | undefined {
  const head = buildQueryTerms(readFilters(words, catalog).words, catalog).find(({ isHead }) => isHead);
  if (!head) return undefined;
  const isAThing = isGoods(toTerm(head.word)) || judgeKeywords(catalog, { words: head.word }, true) !== "weak";
  return isAThing ? [toTerm(head.word), ...head.spellings] : undefined;
}

/** A new color replaces the earlier one and keeps the size, and the other way round. */
function carryOver(before: SearchInput, own: SearchInput): SearchInput {
  const stated = Object.entries(own).filter(([, value]) => value !== undefined);
  const namesAColor = (option: string): boolean => toOptionTerms(option).some(isColor);
  const isReplaced = (option: string): boolean =>
    Boolean(
      own.options?.some((other) => namesAColor(other) === namesAColor(option)) ||
        own.exclude?.includes(option.toLowerCase()),
    );
  const options = [...(before.options ?? []).filter((option) => !isReplaced(option)), ...(own.options ?? [])];
  const exclude = [...(before.exclude ?? []), ...(own.exclude ?? [])];
  return {
    ...before,
    ...Object.fromEntries(stated),
    options: options.length > 0 ? options.slice(-MAX_OPTIONS) : undefined,
    exclude: exclude.length > 0 ? exclude.slice(-MAX_LEFT_OUT) : undefined,
  };
}

/** Some products of the first kind that a question names. */
export function findOfTheKind(question: string, catalog: Catalog): Listing[] {
  const words = toWords(question).filter((word) => !isStopWord(word));
  const kind = words
    .slice(0, MAX_WORDS_BEFORE_A_KIND)
    .find((word) => judgeKeywords(catalog, { words: word }, true) !== "weak");
  return kind ? searchProducts(catalog, { words: kind }, MAX_CARDS) : [];
}

/** "Mugs and pens" is two searches, while "salt and pepper set" is one, since a title has all of it. */
export function splitThings(query: string, catalog: Catalog): string[] {
  const sides = query.split(/ (?:and|or|vs|&) /i);
  if (sides.length === 1 || sides.length > MAX_CARDS) return [query];
  const things = sides.map((side) => findThing(side, catalog)?.[1] ?? findSkus(side, catalog)[0]?.phrase);
  const areSold = things.every((thing) => thing !== undefined);
  return areSold && !catalog.allInOneTitle(things) ? sides : [query];
}
