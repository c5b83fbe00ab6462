// Finds products for a request. Keywords lead, and meaning joins when they are weak.

import { SCORING, SCORING_BY_WORDS } from "../meaning.ts";
import { anyOf, toTerm } from "../text/terms.ts";
import type { ToolContext } from "../tool.ts";
import { type Bounds, type Candidate, MAX_CANDIDATES } from "./candidates.ts";
import { MAX_CARDS } from "./card.ts";
import { hasPriceRange, type Search } from "./filters.ts";
import { findHits } from "./gather.ts";
import { isColorOrSize, toOptionTerms } from "./options.ts";
import type { Catalog, Listing } from "./queries.ts";
import { buildQueryTerms, type QueryTerm } from "./query-terms.ts";
import { type Hit, scoreCandidate } from "./score.ts";
import { keepFitting, searchProducts } from "./search.ts";
import { isGoods, isMaterial } from "./word-roles.ts";

const MAX_KEYWORD_HITS = 24;
const MAX_DESCRIBED_TERMS = 4;
/** In a longer request, a word that the catalog lacks is likelier to be an ordinary word than a typo. */
const MAX_TERMS_TO_GUESS = 3;
/** Each is added to a product's share of the words. */
const FOR_BEING_THE_THING = 0.3;
const FOR_FEATURED = 0.05;
const FOR_SOLD_OUT = -0.1;

export interface Found {
  products: Listing[];
  /** They are what was asked for, and not only the closest to it. */
  isExact: boolean;
}

export async function findProducts(context: ToolContext, search: Search, limit: number): Promise<Found> {
  const { catalog } = context;
  const keywords = judgeKeywords(catalog, search);
  await context.letOthersRun();
  const byKeywords = searchProducts(catalog, search, MAX_KEYWORD_HITS);
  await context.letOthersRun();
  const terms = buildQueryTerms(search.words, catalog);
  if (terms.length > 0 && keywords !== "every word") {
    const products = await findLoosely(context, search, terms, byKeywords);
    const isExact = keywords === "the thing" && byKeywords.some(({ id }) => id === products[0]?.id);
    // No gift is near in meaning to "a present for my aunt", but some are within her budget.
    const isOpen = keywords === "weak" && !namesGoods(terms) && isFiltered(search);
    const others = isOpen ? searchProducts(catalog, { ...search, words: "" }, 3 * MAX_KEYWORD_HITS) : [];
    const all = isOpen ? [products, others].flatMap((list) => sortOrderableFirst(list, search)) : products;
    return { products: withoutRepeats(all).slice(0, limit), isExact };
  }
  if (terms.length === 0 && !isFiltered(search) && !search.sort && !search.category) {
    return { products: addOnePerCategory(catalog, search, byKeywords).slice(0, limit), isExact: true };
  }
  if (byKeywords.length > 0)
    return { products: keepMatchingNumbers(catalog, byKeywords, terms).slice(0, limit), isExact: true };
  return { products: findInOtherOptions(catalog, search, limit), isExact: false };
}

/**
 * How well the words alone do, before any filter. With `every word` a product's name has the thing, and its listing
 * all the rest. With `the thing`, some product is what was asked for, but lacks a word of what was said of it.
 */
export function judgeKeywords(
  catalog: Catalog,
  { words, options = [] }: Search,
  mustBeTheThing = false,
): "every word" | "the thing" | "weak" {
  return catalog.inOneRead(() => {
    const chosen = options.flatMap(toOptionTerms);
    const terms = buildQueryTerms(words, catalog).filter(
      ({ word }) => !toOptionTerms(word).every((term) => chosen.includes(term)),
    );
    const hits = terms.length > 0 ? findHits(catalog, terms, {}).filter(({ fit }) => fit === "whole") : [];
    const named = hits.filter((hit) => (mustBeTheThing ? hit.isTheThing : hit.isInItsName));
    if (named.some(({ hasEveryWord }) => hasEveryWord)) return "every word";
    return hits.some(({ isTheThing }) => isTheThing) ? "the thing" : "weak";
  });
}

/** For a shopper who is only looking around: what the merchant features, then a product from each large category. */
function addOnePerCategory(catalog: Catalog, search: Search, others: Listing[]): Listing[] {
  const { categories, featured } = catalog.overview();
  const names = categories.flatMap(({ name }) => name ?? []);
  const firsts = names.slice(0, MAX_CARDS).flatMap((category) => searchProducts(catalog, { ...search, category }, 1));
  return withoutRepeats([...keepFitting(catalog, featured, search, MAX_CARDS), ...firsts, ...others]);
}

function withoutRepeats(products: Listing[]): Listing[] {
  return [...new Map(products.map((product) => [product.id, product])).values()];
}

/** Someone who needs 15 has little use for a product whose minimum is 100. */
function sortOrderableFirst(products: Listing[], { quantity = Number.POSITIVE_INFINITY }: Search): Listing[] {
  return products.toSorted((a, b) => Number(a.minimumQuantity > quantity) - Number(b.minimumQuantity > quantity));
}

/** A 12 oz mug is no near miss for "20 oz mug", when there is one of 20. */
function keepMatchingNumbers(catalog: Catalog, products: Listing[], terms: QueryTerm[]): Listing[] {
  const numbers = terms.filter(({ role }) => role === "number");
  if (numbers.length === 0) return products;
  const candidates = catalog.candidatesByIds(
    products.map(({ id }) => id),
    {},
  );
  const having = candidates.filter((candidate) => scoreCandidate(candidate, numbers).hasEveryWord).map(({ id }) => id);
  return having.length > 0 ? products.filter(({ id }) => having.includes(id)) : products;
}

/** For "hoodies in 3XL", the hoodies, whose cards then say that they do not come in it. */
function findInOtherOptions(catalog: Catalog, search: Search, limit: number): Listing[] {
  const hasOptions = (product: Listing): boolean => product.variants.some(({ options }) => options.length > 0);
  if (!search.options?.length) return [];
  return searchProducts(catalog, { ...search, options: [] }, limit).filter(hasOptions);
}

/** Every product that is near in meaning or shares a word, scored by both. */
async function findLoosely(
  context: ToolContext,
  search: Search,
  allTerms: QueryTerm[],
  byKeywords: Listing[],
): Promise<Listing[]> {
  const { catalog, meaning } = context;
  const spelled = allTerms.length > MAX_TERMS_TO_GUESS ? allTerms.map(withoutGuesses) : allTerms;
  // A word that no product has tells none of them apart, unless it is the very thing that is asked for.
  const terms = spelled.filter((term) => term.found.length > 0 || (term.isHead && namesGoods(allTerms)));
  const bounds = { ...search, sort: undefined };
  const keywordIds = byKeywords.map(({ id }) => id);
  const sharing = [...catalog.candidatesByIds(keywordIds, bounds), ...findSharingAWord(catalog, terms, bounds)];
  const cosines = await meaning.scoreProducts(search.words, [...new Set(sharing.map(({ id }) => id))]);
  const near = catalog.candidatesByIds([...(cosines?.keys() ?? [])], bounds);
  const candidates = new Map([...sharing, ...near].map((candidate) => [candidate.id, candidate]));

  const { words, least, leastForANeed, behindBest } = (cosines ? SCORING : SCORING_BY_WORDS).products;
  const scored = [...candidates.values()].map((candidate) => ({
    id: candidate.id,
    candidate,
    score: (cosines?.get(candidate.id) ?? 0) + words * scoreWords(scoreCandidate(candidate, terms)),
  }));
  const floor = namesGoods(allTerms) ? least : leastForANeed;
  const ranked = scored.filter(({ score }) => score >= floor).sort((a, b) => b.score - a.score);
  await context.letOthersRun();
  const [first] = keepFitting(catalog, ranked.slice(0, MAX_CANDIDATES), bounds, 1);
  await context.letOthersRun();
  if (!first)
    return search.options?.length ? findLoosely(context, { ...search, options: [] }, allTerms, byKeywords) : [];
  const cutoff = (ranked.find(({ id }) => id === first.id)?.score ?? 0) - behindBest;
  const close = ranked.filter(({ id, score }) => score >= cutoff || keywordIds.includes(id));
  return keepFitting(catalog, sortKindFirst(close, terms).slice(0, MAX_CANDIDATES), search, MAX_KEYWORD_HITS);
}

/** In "shirts for a picnic", the occasion may be nearest in meaning to a blanket, but it is shirts that are wanted. */
function sortKindFirst<Scored extends { candidate: Candidate }>(ranked: Scored[], terms: QueryTerm[]): Scored[] {
  const kind = terms.filter(({ isHead, word }) => isHead && isGoods(toTerm(word)));
  if (kind.length === 0) return ranked;
  const ofTheKind = ranked.filter(({ candidate }) => scoreCandidate(candidate, kind).hasEveryWord);
  return [...new Set([...ofTheKind, ...ranked])];
}

/** A few words that end on a kind of goods name a thing. Anything else may be a need, loosely put. */
function namesGoods(terms: QueryTerm[]): boolean {
  return terms.length <= MAX_TERMS_TO_GUESS && terms.some(({ isHead, word }) => isHead && isGoods(toTerm(word)));
}

function isFiltered(search: Search): boolean {
  return hasPriceRange(search) || search.onSale === true || search.quantity !== undefined;
}

function scoreWords({ share, isTheThing, candidate }: Hit): number {
  const standing = (candidate.available === 0 ? FOR_SOLD_OUT : 0) + (candidate.isFeatured ? FOR_FEATURED : 0);
  return (share || 0) + (isTheThing ? FOR_BEING_THE_THING : 0) + standing;
}

function withoutGuesses(term: QueryTerm): QueryTerm {
  const found = term.found.some(({ isGuess }) => isGuess) ? [] : term.found;
  return { ...term, found, spellings: found.map(({ phrase }) => phrase) };
}

/** Things of every kind are navy, steel or 12 oz, so such a word alone finds nothing. */
function findSharingAWord(catalog: Catalog, terms: QueryTerm[], bounds: Bounds): Candidate[] {
  const isTelling = ({ role, spellings: [first] }: QueryTerm): boolean =>
    first !== undefined && role !== "number" && role !== "unit" && !isColorOrSize(first) && !isMaterial(first);
  const telling = terms.filter(isTelling).sort((a, b) => b.weight - a.weight);
  if (telling.length === 0) return [];
  const rarest = telling.slice(0, MAX_DESCRIBED_TERMS);
  return catalog.inOneRead(() => [
    ...catalog.candidates(anyOf(rarest.flatMap(({ spellings }) => spellings)), bounds),
    ...rarest.flatMap(({ spellings }) => catalog.candidatesByDescription(anyOf(spellings), bounds)),
  ]);
}
