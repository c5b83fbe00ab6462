// Finds the products that fit a search, best first, and leaves out those that merely share a word with it.

import { anyOf } from "../text/terms.ts";
import type { Search } from "./filters.ts";
import { choose, isAvailable } from "./options.ts";
import { unitPriceE4 } from "./pricing.ts";
import type { Candidate, Catalog, Listing } from "./queries.ts";
import { type QueryTerm, queryTermsOf } from "./query-terms.ts";

const FIELD_WEIGHTS = { title: 1, labels: 0.7, body: 0.35 };
/** A product that scores less than this share of the best one is padding. */
const SHARE_OF_BEST = 0.6;
/** Without the thing itself in its title or labels, a product needs this share of the words in its title. */
const SHARE_OF_WORDS = 0.6;
const SOLD_OUT_PENALTY = 0.9;

interface Hit {
  id: string;
  score: number;
}

export function searchProducts(catalog: Catalog, search: Search, limit: number): Listing[] {
  const terms = queryTermsOf(search.words, catalog);
  const hits = terms.length > 0 ? rank(catalog, terms, search) : browse(catalog, search);
  const found: { product: Listing; score: number; priceE4: number }[] = [];
  for (const { id, score } of hits) {
    // Twice the limit leaves room for in-stock products to overtake sold-out ones.
    if (!search.sort && found.length >= limit * 2) break;
    const [product] = catalog.byIds([id]);
    const priceE4 = product && priceIfFitting(product, search);
    if (!product || priceE4 === undefined) continue;
    found.push({ product, priceE4, score: isAvailable(product.variants) === false ? score * SOLD_OUT_PENALTY : score });
  }
  if (search.sort) found.sort((a, b) => (search.sort === "cheapest" ? a.priceE4 - b.priceE4 : b.priceE4 - a.priceE4));
  else found.sort((a, b) => b.score - a.score);
  return found.slice(0, limit).map(({ product }) => product);
}

function browse(catalog: Catalog, search: Search): Hit[] {
  return catalog.candidates(null, search).map(({ id }) => ({ id, score: 1 }));
}

function rank(catalog: Catalog, terms: QueryTerm[], search: Search): Hit[] {
  // The bar is set before any price filter, so that "mugs under $1" finds nothing and not a coaster for mugs.
  const best = hitsFor(catalog, terms, {});
  const bar = (best[0]?.score ?? 0) * SHARE_OF_BEST;
  const isBounded = search.minPriceE4 !== undefined || search.maxPriceE4 !== undefined || search.inStock || search.sort;
  return (isBounded ? hitsFor(catalog, terms, search) : best).filter((hit) => hit.score >= bar);
}

function hitsFor(catalog: Catalog, terms: QueryTerm[], bounds: Omit<Search, "words">): Hit[] {
  const known = terms.filter((term) => term.spellings.length > 0).map((term) => anyOf(term.spellings));
  if (known.length === 0) return [];
  const tiers = new Set([`{title labels}: (${known.join(" AND ")})`, known.join(" AND "), known.join(" OR ")]);
  const candidates = new Map<string, Candidate>();
  for (const match of tiers) {
    for (const candidate of catalog.candidates(match, bounds)) candidates.set(candidate.id, candidate);
  }
  return [...candidates.values()]
    .map((candidate) => ({ id: candidate.id, score: scoreOf(candidate, terms) }))
    .filter((hit) => hit.score > 0)
    .sort((a, b) => b.score - a.score);
}

/** Zero when the product is not the kind of thing asked for. */
function scoreOf(candidate: Candidate, terms: QueryTerm[]): number {
  const strengths = terms.map((term) => strengthOf(candidate, term));
  const headStrength = strengths[terms.findIndex((term) => term.isHead)] ?? 0;
  const inTitle = strengths.filter((strength) => strength === FIELD_WEIGHTS.title).length;
  const fits =
    strengths.every((strength) => strength > 0) ||
    headStrength >= FIELD_WEIGHTS.labels ||
    inTitle / terms.length >= SHARE_OF_WORDS;
  if (!fits) return 0;
  const matched = terms.reduce((sum, term, index) => sum + term.weight * (strengths[index] ?? 0), 0);
  return matched * (1 + titleBonus(candidate, terms, inTitle));
}

/** Prefers a title that is mostly the query, and one that ends on the thing itself: a mug before a mug coaster. */
function titleBonus(candidate: Candidate, terms: QueryTerm[], inTitle: number): number {
  const title = candidate.title.split(" ");
  const endsOnHead = terms.some((term) => term.isHead && term.spellings.includes(title.at(-1) ?? ""));
  return (0.1 * inTitle) / title.length + (endsOnHead ? 0.1 : 0);
}

function strengthOf(candidate: Candidate, term: QueryTerm): number {
  const fields = ["title", "labels", "body"] as const;
  const field = fields.find((name) =>
    term.spellings.some((spelling) => ` ${candidate[name]} `.includes(` ${spelling} `)),
  );
  return field ? FIELD_WEIGHTS[field] : 0;
}

/** The lowest price among the variants that pass every filter, or undefined when none does. */
function priceIfFitting(product: Listing, search: Search): number | undefined {
  const quantity = Math.max(search.quantity ?? 1, product.minimumQuantity);
  const variants = choose(product, search.options ?? []).variants.filter(
    (variant) => !search.inStock || variant.stock !== "sold_out",
  );
  const { minPriceE4 = 0, maxPriceE4 = Number.MAX_SAFE_INTEGER } = search;
  const prices = variants
    .flatMap((variant) => unitPriceE4(variant, quantity) ?? [])
    .filter((priceE4) => priceE4 >= minPriceE4 && priceE4 <= maxPriceE4);
  if (prices.length > 0) return Math.min(...prices);
  const asksForPrice = search.minPriceE4 !== undefined || search.maxPriceE4 !== undefined || search.sort;
  return variants.length > 0 && !asksForPrice ? 0 : undefined;
}
