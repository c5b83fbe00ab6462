// The local planner's answers about products: a search, a card, a fact, a comparison or a size.

import { type Answer, mergeAnswers, pointAt } from "../../../tools/answer.ts";
import { hasPriceRange } from "../../../tools/catalog/filters.ts";
import { findSizeChart, isSizeChart } from "../../../tools/catalog/lines.ts";
import { findNamedOptions, mergeOptions } from "../../../tools/catalog/options.ts";
import { hasQuantityOrImprint, MAX_OPTIONS, type Selection, totalQuantity } from "../../../tools/catalog/selection.ts";
import { letOthersRun } from "../../event-loop.ts";
import { type Turn, useTool } from "../context.ts";
import type { Clause } from "./intent.ts";
import { LIKELY, POSSIBLE } from "./intent.ts";
import { buildSearch, findNewWords, findOfTheKind, findThing, splitThings } from "./search.ts";
import { hasPronoun, isOnItsPage } from "./subjects.ts";

export type Found = Partial<Answer>;

type Request = "search" | "card" | "fact";
/** Where its result shows that the message was misread, a step returns the request to answer in its place. */
type Step = (turn: Turn, clause: Clause) => Promise<Found | Request>;

export async function answerRequest(turn: Turn, given: Clause, request: Request): Promise<Found> {
  // "Are your mugs lead free?" is asked of the mugs.
  const lacksSubjects = request === "fact" && given.subjects.length === 0;
  const clause = lacksSubjects ? { ...given, subjects: findOfTheKind(given.text, turn.context.catalog) } : given;
  const step = chooseStep(turn, clause, request);
  await letOthersRun();
  const outcome = await step(turn, clause);
  return typeof outcome === "string" ? answerRequest(turn, clause, outcome) : outcome;
}

/** The classifier's intent stands unless the products in view, and the words that are new beside them, say otherwise. */
function chooseStep({ context }: Turn, clause: Clause, request: Request): Step {
  const { intent, subjects, namesSubjects, filters, text } = clause;
  if (request === "search" && !(intent === "search" && isAboutSubjects(clause))) return runSearch;
  if (request === "fact" && subjects.length === 0) return quotePagesOrAsk;
  if (request === "fact" && findNewWords({ ...clause, namesSubjects: true }, subjects).length > 0) return findFact;

  const newWords = findNewWords(clause, subjects);
  const namesAThing = findThing(newWords.join(" "), context.catalog) !== undefined;
  const addsOnlyOptions = newWords.every((word) => findNamedOptions(word, []).length > 0);
  const narrows = hasPriceRange(filters) || (subjects.length > 1 && addsOnlyOptions && !isAboutSubjects(clause));
  // "Does it come with a pump?" asks for no pump.
  if (namesAThing && !narrows && subjects.length === 1 && hasPronoun(text)) return readListings;
  if (!namesSubjects && (namesAThing || narrows)) return searchAfresh;
  if (subjects.length > 0) return showCards;
  return newWords.length > 0 ? searchAfresh : async () => ({ ask: "use" });
}

async function runSearch(turn: Turn, clause: Clause): Promise<Found | Request> {
  const input = buildSearch(turn, clause);
  await letOthersRun();
  const each: Found[] = [];
  for (const query of splitThings(input.query, turn.context.catalog)) {
    each.push(await useTool(turn, "search_catalog", { ...input, query }));
  }
  const found = mergeAnswers(each);
  // On a product's page, a question that finds nothing else for sure is about that product.
  const enough = found.lead === "found" ? LIKELY : POSSIBLE;
  if ((isOnItsPage(turn, clause.subjects) && clause.odds.fact >= enough) || narrowsNothing(turn, clause, found))
    return "fact";
  return found.lead === "no_products" && input.without ? { ...found, lead: "no_others" } : found;
}

/** With no subjects, so that it is never read as a question about them again. */
function searchAfresh(turn: Turn, clause: Clause): Promise<Found | Request> {
  return runSearch(turn, { ...clause, intent: "search", subjects: [], namesSubjects: false });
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
export async function showSome(turn: Turn, clause: Clause): Promise<Found> {
  const found = await useTool(turn, "search_catalog", buildSearch(turn, clause));
  return found.products ? { ...found, lead: "none", ask: "use" } : found;
}

/** "In navy" or "250" is asked of one product in view, and a quantity alone of several. */
function isAboutSubjects(clause: Clause): boolean {
  const { subjects, filters } = clause;
  const narrows = hasPriceRange(filters) || filters.exclude || filters.onSale || filters.sort;
  const namesSeveral = clause.namesSubjects && subjects.length > 1;
  if (subjects.length === 0 || narrows || namesSeveral || findNewWords(clause, subjects).length > 0) return false;
  const namesAnOption = [subjects, []].some((products) => findNamedOptions(filters.words, products).length > 0);
  return subjects.length === 1 || !namesAnOption;
}

async function showCards(turn: Turn, clause: Clause): Promise<Found> {
  const { subjects } = clause;
  const found = await useTool(turn, "get_products", {
    ids: subjects.map(({ id }) => id),
    ...readSelection(turn, clause),
  });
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
    (option) => /^\d/.test(option) && findNamedOptions(option, []).length === 0,
  );
  const named = [...new Set([...findNamedOptions(filters.words, subjects), ...sizes])];
  const kept = hasQuantityOrImprint(filters) || named.length > 0 ? (earlier.options ?? []) : [];
  const { quantity, split } = totalQuantity(filters) ? filters : earlier;
  const options = subjects[0] ? mergeOptions(subjects[0], named, kept).slice(0, MAX_OPTIONS) : [];
  return { options, quantity, split, imprintColors: filters.imprintColors ?? earlier.imprintColors };
}

/** Where a listing is silent, the founder may have answered on the pages. */
async function findFact(turn: Turn, clause: Clause): Promise<Found | Request> {
  const { text, subjects, filters, odds } = clause;
  const found = await readListings(turn, clause);
  const questions = [text, `${text} ${subjects[0]?.title}`];
  const asked = questions.find((question) => turn.context.policies.match(question)[0]?.isAsked);
  const isAskedOfThisProduct = asked !== undefined && asked !== text;
  if (found.lead !== "not_listed" && !isAskedOfThisProduct) return found;
  if (findNamedOptions(filters.words, subjects).length > 0 && odds.card >= POSSIBLE) return "card";
  const mayBePolicy = asked !== undefined || odds.policy >= POSSIBLE;
  const onPages = mayBePolicy ? await useTool(turn, "quote_policy", { query: asked ?? text }) : undefined;
  return onPages?.lead === "none" ? onPages : found;
}

function readListings(turn: Turn, { text, subjects }: Clause): Promise<Found> {
  return useTool(turn, "get_products", { ids: subjects.map(({ id }) => id), asked: text });
}

/** With no product to ask it of, the pages may answer. If they do not, the shopper is asked what they are after. */
async function quotePagesOrAsk(turn: Turn, { text }: Clause): Promise<Found> {
  const found = await useTool(turn, "quote_policy", { query: text });
  return found.lead === "none" || found.lead === "switched_off"
    ? found
    : { lead: "not_covered", ask: "use", offerPerson: true };
}

export async function compareProducts(turn: Turn, clause: Clause): Promise<Found> {
  const { subjects, namesSubjects } = clause;
  const { listIds = [] } = turn.memory;
  const all = subjects.length > 1 || namesSubjects ? subjects : turn.context.catalog.byIds(listIds);
  if (all.length < 2)
    return subjects.length > 0 ? answerRequest(turn, clause, "fact") : answerRequest(turn, clause, "search");
  const ids = all.map(({ id }) => id);
  const { products: answering = [] } = await readListings(turn, { ...clause, subjects: all });
  const found = await useTool(turn, "get_products", { ids });
  const products = found.products?.map((pointer, index) => ({
    ...pointer,
    lines: [...(answering[index]?.lines.slice(0, 1) ?? []), ...pointer.lines],
  }));
  return products ? { ...found, products, lead: "compared" } : found;
}

/** A chart in the product's own description comes before the store's, and that before a line on how it fits. */
export async function answerSizing(turn: Turn, clause: Clause): Promise<Found> {
  const [subject] = clause.subjects;
  const firstRow = subject && findSizeChart(subject);
  if (subject && firstRow) {
    await useTool(turn, "get_products", { ids: [subject.id] });
    return { products: [pointAt(subject.id, [firstRow])] };
  }
  const query = [clause.text, "size chart", subject?.title].filter(Boolean).join(" ");
  const { passages = [], nearby = [] } = await useTool(turn, "quote_policy", { query });
  const ranked = [...passages, ...nearby].flatMap((id) => turn.context.policies.byIds([id]));
  const chart = ranked.find(({ heading, blocks }) =>
    blocks.some(
      (block) =>
        (block.kind === "table" && isSizeChart(`${heading} ${block.rows[0]?.join(" ")}`)) ||
        (block.kind === "picture" && isSizeChart(heading)),
    ),
  );
  if (chart) return { passages: [chart.id], offerPerson: true };
  return subject
    ? answerRequest(turn, { ...clause, text: `${clause.text} fit` }, "fact")
    : { lead: "not_covered", offerPerson: true };
}
