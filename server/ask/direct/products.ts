// Direct mode's answer to a clause about products.

import { MAX_CARDS } from "../../../tools/catalog/card.ts";
import { detailsOf } from "../../../tools/catalog/details.ts";
import { hasPriceRange, readFilters, type Search } from "../../../tools/catalog/filters.ts";
import { optionsNamedIn, withEarlier } from "../../../tools/catalog/options.ts";
import type { Catalog, Listing } from "../../../tools/catalog/queries.ts";
import { hasTerms, queryTermsOf } from "../../../tools/catalog/query-terms.ts";
import { searchProducts } from "../../../tools/catalog/search.ts";
import { MAX_OPTIONS } from "../../../tools/catalog/wish.ts";
import { notice } from "../../../tools/parts.ts";
import { contentTermsOf, isFiller, termOf, termsOf, wordsOf } from "../../../tools/text/terms.ts";
import type { ToolResult } from "../../../tools/tool.ts";
import { MASKED } from "../../conversations/masking.ts";
import { plainOf } from "../cue.ts";
import { hasCards } from "../reply.ts";
import { type OwnCall, productInView, runDirectly, type Turn } from "../turn.ts";
import { A_SIZE, ALSO_ON_A_RECORD, BROWSES, DESCRIBES_A_USE } from "./cues.ts";
import { refinementOf } from "./refine.ts";
import { subjectsOf } from "./subjects.ts";

export function lookUp(turn: Turn, clauses: string[]): ToolResult[] {
  const results: ToolResult[] = [];
  for (const clause of clauses.slice(0, MAX_CARDS)) {
    // There are only so many cards, and each search holds up every other shopper for a moment.
    if (results.length < MAX_CARDS) results.push(...resultsFor(turn, clause.replace(MASKED, " ")));
  }
  return results;
}

/** The product in view, when its own record speaks to a question of policy: "What is the warranty on it?" */
export function ownTerms(turn: Turn, question: string): ToolResult[] {
  const asked = ALSO_ON_A_RECORD.exec(plainOf(question))?.[0];
  const product = asked && turn.deps.config().verbs.get_products > 0 && productInView(turn);
  if (!product) return [];
  const hasOwn = /minimum|moq/.test(asked) ? product.minimumQuantity > 1 : !detailsOf(product, asked).isSilent;
  return hasOwn ? [runDirectly(turn, { name: "get_products", input: { ids: [product.id], asked } })] : [];
}

/** In order: the last search carried on, a question about products that the clause points at, or a new search. */
function resultsFor(turn: Turn, text: string): ToolResult[] {
  const refinement = turn.deps.config().verbs.search_catalog > 0 && refinementOf(turn, text);
  if (refinement) {
    const refined = runDirectly(turn, { name: "search_catalog", input: refinement.input });
    if (hasCards(refined)) return [refined];
    if (!refinement.mayBeAQuestion) return [{ ...refined, closing: [notice("no_others"), { type: "handoff" }] }];
  }

  const filters = readFilters(text);
  const { words, sort } = filters;
  const asksForARange = hasPriceRange(filters);
  const canShowOne = turn.deps.config().verbs.get_products > 0;
  // "The cheapest one" picks a card, so its wording has to stay in.
  const subjects = canShowOne && !asksForARange ? subjectsOf(turn, sort ? text : words) : [];
  if (subjects.length > 0) return [askAbout(turn, subjects, filters)];

  const { catalog } = turn.context;
  // "How much?" with nothing on screen is not a request for the first four products.
  const isASearch = asksForARange || sort || BROWSES.test(plainOf(words)) || hasTerms(words, catalog);
  const found = isASearch ? searchesIn(text, catalog).map((query) => runDirectly(turn, toSearchCall(query))) : [];
  return found.length === 0 || found.some(hasCards) ? found : (secondTry(turn, filters, text) ?? found);
}

function askAbout(turn: Turn, subjects: Listing[], { words, quantity, colors }: Search): ToolResult {
  const { cardIds = [], listIds = [], wish } = turn.memory;
  const earlier = subjects.every(({ id }) => cardIds.includes(id) || listIds.includes(id)) ? wish : undefined;
  const named = optionsNamedIn(words, subjects);
  const [subject] = subjects;
  // A new quantity is of the same color and size. A new question is about the whole product.
  const unchanged = quantity || colors ? earlier?.options : [];
  const options = named.length > 0 && subject ? withEarlier(subject, named, earlier?.options ?? []) : unchanged;
  const input = {
    ids: subjects.map(({ id }) => id),
    asked: turn.reading.compares ? undefined : words,
    options: options?.slice(0, MAX_OPTIONS),
    quantity: quantity ?? earlier?.quantity,
    colors: colors ?? earlier?.colors,
  };
  return runDirectly(turn, { name: "get_products", input });
}

/** What no search finds may be made in other sizes, be a use that some title names, or be asked of the product in view. */
function secondTry(turn: Turn, filters: Search, text: string): ToolResult[] | undefined {
  const { catalog } = turn.context;
  const unsized = turn.deps.config().verbs.get_products > 0 ? inOtherSizes(filters, catalog) : [];
  if (unsized.length > 0) return [askAbout(turn, unsized, filters)];
  if (DESCRIBES_A_USE.test(plainOf(text))) {
    const use = wordsOf(filters.words).findLast((word) => !isFiller(word)) ?? "";
    const hasAPrice = hasPriceRange(filters);
    return !hasAPrice && catalog.anyInATitle([termOf(use)]) ? [runDirectly(turn, toSearchCall(use))] : undefined;
  }
  const product = turn.deps.config().verbs.get_products > 0 && productInView(turn);
  return product && statesAllOf(product, text) ? [askAbout(turn, [product], filters)] : undefined;
}

/** For "hoodies in 3XL", the hoodies, whose cards then show the sizes that they do come in. */
function inOtherSizes(filters: Search, catalog: Catalog): Listing[] {
  const plain = plainOf(filters.words);
  const words = plain.replace(A_SIZE, " ");
  if (words === plain || !hasTerms(words, catalog)) return [];
  const options = filters.options?.filter((option) => plainOf(`in ${option}`).search(A_SIZE) < 0);
  return searchProducts(catalog, { ...filters, words, options }, MAX_CARDS).filter(({ variants }) =>
    variants.some((variant) => variant.options.some(({ name }) => /size/i.test(name))),
  );
}

function statesAllOf({ lines }: Listing, question: string): boolean {
  const stated = new Set(lines.flatMap(termsOf));
  const asked = contentTermsOf(question);
  return asked.length > 1 && asked.every((term) => stated.has(term));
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
