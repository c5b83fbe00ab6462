// A clause that carries on from the products in view, and so means a new search: "any cheaper?", "show me more",
// "under $50", "in red", "5kg?".

import { hasPriceRange, MAX_LEFT_OUT, readFilters } from "../../../tools/catalog/filters.ts";
import { choose, isColorOrSize, optionsNamedIn, optionTermsOf } from "../../../tools/catalog/options.ts";
import type { Catalog, Listing } from "../../../tools/catalog/queries.ts";
import { queryTermsOf } from "../../../tools/catalog/query-terms.ts";
import { searchProducts } from "../../../tools/catalog/search.ts";
import { MAX_OPTIONS } from "../../../tools/catalog/wish.ts";
import { contentTermsOf, isFiller, termsOf, wordsOf } from "../../../tools/text/terms.ts";
import { plainOf } from "../cue.ts";
import { WANTS_CHEAPER, WANTS_OTHERS } from "../cues.ts";
import type { PastSearch } from "../memory.ts";
import type { Turn } from "../turn.ts";
import { NARROWS, REJECTS } from "./cues.ts";
import { priceE4Of, productsInView } from "./subjects.ts";

/** How many results are checked for a color or a measure. */
const MAX_CHECKED = 24;
const E4 = 10_000;
const MEASURE = /\b\d+(?:[./]\d+)? [a-z]+/g;
const IS_A_MEASURE = /^\d+(?:[./]\d+)? [a-z]+$/;

export interface Refinement {
  /** For `search_catalog`. */
  input: { query: string; maxPrice?: number; options?: string[]; quantity?: number; without?: string[] };
  /** With no result, the clause is still a question about the products in view: "in pink?". */
  mayBeAQuestion?: boolean;
}

interface View {
  catalog: Catalog;
  products: Listing[];
  /** The search that found them, or else one for the kind of thing that they are. */
  search: PastSearch;
}

export function refinementOf(turn: Turn, text: string): Refinement | undefined {
  const view = viewOf(turn, plainOf(text));
  if (!view) return undefined;
  const refinement = otherProducts(text, view) ?? narrowed(text, view);
  if (!refinement) return undefined;
  const quantity = readFilters(text).quantity ?? turn.memory.wish?.quantity;
  return { ...refinement, input: { ...refinement.input, quantity } };
}

function viewOf(turn: Turn, plain: string): View | undefined {
  const products = productsInView(turn, plain);
  const [first] = products;
  if (!first) return undefined;
  const { catalog } = turn.context;
  const { search } = turn.memory;
  // The search for a single card may have been its name, which finds nothing like it.
  if (search?.shownIds.includes(first.id) && search.shownIds.length > 1) return { catalog, products, search };
  const head = queryTermsOf(first.title, catalog).find(({ isHead }) => isHead);
  const query = head?.word ?? first.category;
  return query ? { catalog, products, search: { query, shownIds: products.map(({ id }) => id) } } : undefined;
}

function otherProducts(text: string, { catalog, products, search }: View): Refinement | undefined {
  const plain = plainOf(text);
  const { shownIds, ...same } = search;
  if (WANTS_OTHERS.test(plain)) return { input: { ...same, without: shownIds.slice(-MAX_LEFT_OUT) } };
  const pricesE4 = products.flatMap((product) => priceE4Of(product) ?? []);
  if (WANTS_CHEAPER.test(plain) && pricesE4.length > 0) {
    const maxPrice = (Math.min(...pricesE4) - 1) / E4;
    // At a larger quantity, the same product would pass as cheaper than itself.
    const without = products.map(({ id }) => id);
    return { input: { ...same, query: readFilters(same.query).words, maxPrice, without } };
  }
  const rejected = REJECTS.exec(plain)?.[1] ?? "";
  const unwanted =
    contentTermsOf(rejected).length > 0 ? searchProducts(catalog, { words: rejected }, MAX_LEFT_OUT) : [];
  const without = unwanted.map(({ id }) => id);
  return shownIds.some((id) => without.includes(id)) ? { input: { ...same, without } } : undefined;
}

function narrowed(text: string, view: View): Refinement | undefined {
  const filters = readFilters(text);
  const added = wordsOf(filters.words)
    .filter((word) => !isFiller(word))
    .join(" ");
  const { query } = view.search;
  if (hasPriceRange(filters)) {
    return added ? undefined : { input: { query: `${readFilters(query).words} ${text}` } };
  }
  const hasSeveral = view.products.length > 1;
  if (!added) return undefined;
  if (optionTermsOf(added).every(isColorOrSize)) return hasSeveral ? inOption(added, view) : undefined;
  if (IS_A_MEASURE.test(added)) return inMeasure(added, view);
  const narrows = hasSeveral && NARROWS.test(plainOf(text));
  return narrows ? { input: { query: `${added} ${query}` }, mayBeAQuestion: true } : undefined;
}

function inOption(option: string, { catalog, search }: View): Refinement {
  const { words, maxPriceE4 } = readFilters(search.query);
  const kind = wordsOf(words).filter((word) => !optionTermsOf(word).every(isColorOrSize));
  const query = [option, ...kind].join(" ");
  const options = optionsNamedIn(option, []).slice(0, MAX_OPTIONS);
  const found = searchProducts(catalog, { words: query, options }, MAX_CHECKED);
  // A white mixer's description may say that there is also a red one.
  const labelled = found.filter((product) => choose(product, options).label || says([product.title], option));
  const without = labelled.length > 0 ? idsOutside(found, labelled) : undefined;
  return {
    input: { query, options, maxPrice: search.maxPrice ?? (maxPriceE4 && maxPriceE4 / E4), without },
    mayBeAQuestion: true,
  };
}

/** Only products that state the measure. With none, or when it is an option of one in view, it is a question. */
function inMeasure(measure: string, { catalog, products, search }: View): Refinement | undefined {
  if (products.some((product) => says(optionValuesOf(product), measure))) return undefined;
  const kind = wordsOf(readFilters(search.query).words).join(" ").replace(MEASURE, "");
  const query = `${measure} ${kind}`;
  const found = searchProducts(catalog, { words: query }, MAX_CHECKED);
  // "6 slice" must not turn a search for toasters into one for whatever else takes six slices.
  const names = wordsOf(kind).filter((word) => products.every(({ title }) => says([title], word)));
  const alike = found.filter(({ title }) => names.every((word) => says([title], word)));
  const labelled = alike.filter((product) => says([product.title, ...optionValuesOf(product)], measure));
  const fitting = labelled.length > 0 ? labelled : alike.filter(({ lines }) => says(lines, measure));
  return fitting.length > 0
    ? { input: { query, without: idsOutside(found, fitting) }, mayBeAQuestion: true }
    : undefined;
}

function optionValuesOf({ variants }: Listing): string[] {
  return variants.flatMap(({ options }) => options.map(({ value }) => value));
}

function says(texts: string[], phrase: string): boolean {
  const wanted = ` ${termsOf(phrase).join(" ")} `;
  return texts.some((text) => ` ${termsOf(text).join(" ")} `.includes(wanted));
}

function idsOutside(all: Listing[], kept: Listing[]): string[] {
  return all.filter((product) => !kept.includes(product)).map(({ id }) => id);
}
