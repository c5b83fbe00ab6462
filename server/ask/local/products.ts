// The local planner's answers about products: a search, a card, a fact, a comparison or a size.

import { mergeAnswers, pointAt } from "../../../tools/answer.ts";
import { hasPriceRange } from "../../../tools/catalog/filters.ts";
import { findSizeChart, isSizeChart } from "../../../tools/catalog/lines.ts";
import { optionsNamedIn, withEarlier } from "../../../tools/catalog/options.ts";
import type { Listing } from "../../../tools/catalog/queries.ts";
import { MAX_OPTIONS, type Selection, totalQuantity } from "../../../tools/catalog/selection.ts";
import type { Turn } from "../context.ts";
import { type Found, LIKELY, POSSIBLE, use } from "./handler.ts";
import type { Clause } from "./intent.ts";
import { buildSearch, findNewWords, findOfTheKind, findThing, splitThings } from "./search.ts";
import { hasPronoun } from "./subjects.ts";

export async function search(turn: Turn, clause: Clause): Promise<Found> {
  if (clause.intent === "search" && isAboutSubjects(clause)) return card(turn, clause);
  const input = buildSearch(turn, clause);
  const each: Found[] = [];
  for (const query of splitThings(input.query, turn.context.catalog)) {
    each.push(await use(turn, "search_catalog", { ...input, query }));
  }
  const found = mergeAnswers(each);
  // On a product's page, a question that finds nothing else for sure is about that product.
  const enough = found.lead === "found" ? LIKELY : POSSIBLE;
  if (isOnItsPage(turn, clause) && clause.odds.fact >= enough) return fact(turn, clause);
  if (narrowsNothing(turn, clause, found)) return fact(turn, clause);
  return found.lead === "no_products" && input.without ? { ...found, lead: "no_others" } : found;
}

/** Words that leave the same cards on screen are a question about them, which their listings may not answer. */
function narrowsNothing({ context }: Turn, clause: Clause, { products = [] }: Found): boolean {
  const { subjects, namesSubjects, filters } = clause;
  const areTheSame =
    products.length === subjects.length && products.every(({ id }) => subjects.some((one) => one.id === id));
  if (!areTheSame || subjects.length < 2 || namesSubjects || hasPriceRange(filters)) return false;
  const newWords = findNewWords(clause, subjects).join(" ");
  return newWords !== "" && !findThing(newWords, context.catalog);
}

/** With no lead, since "here is what I found" would pass them off as the best sellers that were asked for. */
export async function browse(turn: Turn, clause: Clause): Promise<Found> {
  const found = await use(turn, "search_catalog", buildSearch(turn, clause));
  return found.products ? { ...found, lead: "none", ask: "use" } : found;
}

export function isOnItsPage({ memory }: Turn, { subjects }: Clause): boolean {
  return subjects.length === 1 && subjects[0]?.id === memory.pageProductId;
}

/** "In navy" or "250" is asked of one product in view, and a quantity alone of several. */
function isAboutSubjects(clause: Clause): boolean {
  const { subjects, filters } = clause;
  const narrows = hasPriceRange(filters) || filters.exclude || filters.onSale || filters.sort;
  if (
    subjects.length === 0 ||
    narrows ||
    (clause.namesSubjects && subjects.length > 1) ||
    findNewWords(clause, subjects).length > 0
  )
    return false;
  return (
    subjects.length === 1 || [subjects, []].every((products) => optionsNamedIn(filters.words, products).length === 0)
  );
}

export async function card(turn: Turn, clause: Clause): Promise<Found> {
  const { subjects, namesSubjects, filters } = clause;
  const newWords = findNewWords(clause, subjects);
  const thing = findThing(newWords.join(" "), turn.context.catalog);
  const addsOnlyOptions = newWords.every((word) => optionsNamedIn(word, []).length > 0);
  const narrows = hasPriceRange(filters) || (subjects.length > 1 && addsOnlyOptions && !isAboutSubjects(clause));
  // "Does it come with a pump?" asks for no pump.
  if (thing && !narrows && subjects.length === 1 && hasPronoun(clause.text))
    return readListings(turn, clause, subjects);
  if (!namesSubjects && (thing || narrows))
    return search(turn, { ...clause, intent: "search", subjects: [], namesSubjects: false });
  if (subjects.length === 0) {
    return newWords.length > 0 ? search(turn, clause) : { ask: "use" };
  }
  const found = await use(turn, "get_products", { ids: subjects.map(({ id }) => id), ...readSelection(turn, clause) });
  const hasAsked = totalQuantity(found) || found.products?.some(({ options }) => options?.length);
  // The description would only push the price or the stock that was asked for down the card.
  return hasAsked || subjects.length > 1
    ? { ...found, products: found.products?.map((one) => ({ ...one, lines: [] })) }
    : found;
}

/** A new quantity is of the same color and size, and a new color keeps the size. */
function readSelection({ memory }: Turn, { subjects, filters }: Clause): Selection {
  const { cardIds = [], listIds = [] } = memory;
  const earlier = (subjects.every(({ id }) => cardIds.includes(id) || listIds.includes(id)) && memory.selection) || {};
  const sizes = (filters.options ?? []).filter(
    (option) => /^\d/.test(option) && optionsNamedIn(option, []).length === 0,
  );
  const named = [...new Set([...optionsNamedIn(filters.words, subjects), ...sizes])];
  const isRepricing = totalQuantity(filters) !== undefined || filters.imprintColors !== undefined;
  const kept = isRepricing || named.length > 0 ? (earlier.options ?? []) : [];
  const { quantity, split } = totalQuantity(filters) ? filters : earlier;
  const options = subjects[0] ? withEarlier(subjects[0], named, kept).slice(0, MAX_OPTIONS) : [];
  return { options, quantity, split, imprintColors: filters.imprintColors ?? earlier.imprintColors };
}

/** "Are your mugs lead free?" is asked of the mugs. Where a listing is silent, the founder may have answered. */
export async function fact(turn: Turn, clause: Clause): Promise<Found> {
  const { catalog, policies } = turn.context;
  const { text } = clause;
  const subjects = clause.subjects.length > 0 ? clause.subjects : findOfTheKind(text, catalog);
  const [subject] = subjects;
  if (!subject) return policyOrWhich(turn, clause);
  if (findNewWords({ ...clause, namesSubjects: true }, subjects).length === 0)
    return card(turn, { ...clause, subjects });
  const found = await readListings(turn, clause, subjects);
  const asked = [text, `${text} ${subject.title}`].find((question) => policies.match(question)[0]?.isAsked);
  const isAskedOfThisProduct = asked !== undefined && asked !== text;
  if (found.lead !== "not_listed" && !isAskedOfThisProduct) return found;
  if (optionsNamedIn(clause.filters.words, subjects).length > 0 && clause.odds.card >= POSSIBLE)
    return card(turn, { ...clause, subjects });
  const mayBePolicy = asked !== undefined || clause.odds.policy >= POSSIBLE;
  const onPages = mayBePolicy ? await use(turn, "quote_policy", { query: asked ?? text }) : undefined;
  return onPages?.lead === "none" ? onPages : found;
}

function readListings(turn: Turn, { text }: Clause, subjects: Listing[]): Promise<Found> {
  return use(turn, "get_products", { ids: subjects.map(({ id }) => id), asked: text });
}

/** With no product to ask it of, the pages may answer. If they do not, the shopper is asked what they are after. */
async function policyOrWhich(turn: Turn, { text }: Clause): Promise<Found> {
  const found = await use(turn, "quote_policy", { query: text });
  return found.lead === "none" || found.lead === "switched_off"
    ? found
    : { lead: "not_listed", ask: "use", offerPerson: true };
}

export async function compare(turn: Turn, clause: Clause): Promise<Found> {
  const { subjects, namesSubjects } = clause;
  const { listIds = [] } = turn.memory;
  const all = subjects.length > 1 || namesSubjects ? subjects : turn.context.catalog.byIds(listIds);
  if (all.length < 2) return subjects.length > 0 ? fact(turn, clause) : search(turn, clause);
  const ids = all.map(({ id }) => id);
  const { products: answering = [] } = await readListings(turn, clause, all);
  const found = await use(turn, "get_products", { ids });
  const products = found.products?.map((pointer, index) => ({
    ...pointer,
    lines: [...(answering[index]?.lines.slice(0, 1) ?? []), ...pointer.lines],
  }));
  return products ? { ...found, products, lead: "compared" } : found;
}

/** A chart in the product's own description comes before the store's, and that before a line on how it fits. */
export async function sizing(turn: Turn, clause: Clause): Promise<Found> {
  const [subject] = clause.subjects;
  const firstRow = subject && findSizeChart(subject);
  if (subject && firstRow) {
    await use(turn, "get_products", { ids: [subject.id] });
    return { products: [pointAt(subject.id, [firstRow])] };
  }
  const query = [clause.text, "size chart", subject?.title].filter(Boolean).join(" ");
  const { passages = [], nearby = [] } = await use(turn, "quote_policy", { query });
  const ranked = [...passages, ...nearby].flatMap((id) => turn.context.policies.byIds([id]));
  const chart = ranked.find(({ heading, blocks }) =>
    blocks.some(
      (block) =>
        (block.kind === "table" && isSizeChart(`${heading} ${block.rows[0]?.join(" ")}`)) ||
        (block.kind === "picture" && isSizeChart(heading)),
    ),
  );
  if (chart) return { passages: [chart.id], offerPerson: true };
  return subject ? fact(turn, { ...clause, text: `${clause.text} fit` }) : { lead: "not_covered", offerPerson: true };
}
