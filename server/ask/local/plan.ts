// The local planner: each request in a message goes to one of the four tools, and what that finds is the Answer.

import { type Answer, mergeAnswers, pointAt } from "../../../tools/answer.ts";
import { hasPriceRange, namesADeadline } from "../../../tools/catalog/filters.ts";
import { findSizeChart, isSizeChart } from "../../../tools/catalog/lines.ts";
import { optionsNamedIn, withEarlier } from "../../../tools/catalog/options.ts";
import type { Listing } from "../../../tools/catalog/queries.ts";
import { MAX_OPTIONS, type Selection, totalQuantity } from "../../../tools/catalog/selection.ts";
import type { Part } from "../../../tools/parts.ts";
import type { ToolName } from "../../../tools/registry.ts";
import { wordsOf } from "../../../tools/text/terms.ts";
import type { Intent } from "../../languages/examples.ts";
import { callTool, type Turn } from "../context.ts";
import type { Plan } from "../draw.ts";
import { type Clause, mayNeedAPerson, type Reading, sumOdds } from "./intent.ts";
import { buildSearch, findNewWords, findOfTheKind, findThing, splitThings } from "./search.ts";
import { hasPronoun } from "./subjects.ts";

const MAX_FOLLOW_UP_WORDS = 4;
/** When the likeliest intent finds no answer, another with these odds is tried. */
const POSSIBLE = 0.03;
/** At these, it is answered as well. */
const LIKELY = 0.25;
const ON_TIMING = ["production time: how many days until it ships", "shipping: how many days does delivery take"];
const WAITING = ["pending", "processing", "on_hold", "partly_shipped"];

type Found = Partial<Answer>;
type Handler = (turn: Turn, clause: Clause) => Found | Promise<Found>;

const HANDLERS: Record<Intent, Handler> = {
  search,
  browse,
  more: search,
  cheaper: search,
  fact,
  card,
  compare,
  sizing,
  buy: async (turn, clause) =>
    clause.subjects.length > 0 ? { ...(await card(turn, clause)), lead: "cannot_buy" } : search(turn, clause),
  policy,
  problem: async (turn, { text }) => ({
    ...withoutDoubts(await use(turn, "quote_policy", { query: text })),
    lead: "sorry",
  }),
  order,
  action: async (turn, clause) => ({ lead: "cannot_change", passages: await findPlainRule(turn, clause) }),
  person: () => ({ offerPerson: true }),
  confirm,
  greeting: () => ({ lead: "greeting" }),
  thanks: () => ({ lead: "thanks" }),
  about: () => ({ lead: "about" }),
  off_topic: () => ({ lead: "off_topic" }),
};

export async function planLocally(turn: Turn, reading: Reading): Promise<Plan> {
  const found: Found[] = [];
  for (const clause of reading) found.push(await HANDLERS[clause.intent](turn, clause));
  if (reading.length === 1) found.push(...(await answerWhatIsImplied(turn, reading[0])));
  const answer = mergeAnswers([...found, { offerPerson: mayNeedAPerson(reading) }]);
  return toPlan(turn, "local", {
    ...answer,
    language: turn.language ?? "panel",
  });
}

/** One sentence may need two answers: the store's rules and their own order, or some goods and how long they take. */
async function answerWhatIsImplied(turn: Turn, clause: Clause): Promise<Found[]> {
  const { intent, odds, text, filters, namesAProduct } = clause;
  if (intent === "policy" || intent === "problem") {
    if (odds.action >= LIKELY) return [{ lead: "cannot_change" }];
    if (odds.order >= LIKELY || turn.namesAnOrder) return [await use(turn, "lookup_order", {})];
    const isAnOrderToBe = namesAProduct && totalQuantity(filters) && namesADeadline(text);
    return isAnOrderToBe ? [await card(turn, clause)] : [];
  }
  if ((intent !== "search" && intent !== "card") || !namesADeadline(text)) return [];
  // Nothing here can say yes to a date, so they get the store's words on timing, and a person.
  return [{ passages: await findTiming(turn), offerPerson: true }];
}

async function findTiming(turn: Turn): Promise<string[]> {
  for (const query of ON_TIMING) {
    const { passages = [] } = await use(turn, "quote_policy", { query });
    if (passages.length > 0) return passages.slice(0, 1);
  }
  return [];
}

/** A click on a record, the order form or a bare piece of a proof needs no planner. Undefined for anything else. */
export async function answerClick(turn: Turn, proofParts: Part[]): Promise<Plan | undefined> {
  const { click, memory, context } = turn;
  const answer = (found: Found): Plan => toPlan(turn, "code", mergeAnswers([found]));
  if (turn.isOnlyProof && proofParts.length > 0) return answer({ offerPerson: memory.waiting?.needsPerson === true });
  if (turn.isOnlyProof) return answer(await use(turn, "lookup_order", {}));
  if (!click || click.type === "chip") return undefined;
  if (click.type === "person") return answer({ offerPerson: true });
  if (click.type === "passage") {
    return answer(await use(turn, "quote_policy", { ids: context.policies.byIds([click.id]).map(({ id }) => id) }));
  }
  if (context.catalog.byIds([click.id]).length === 0) return answer({ lead: "no_products" });
  const earlier = memory.cardIds?.includes(click.id) ? memory.selection : {};
  const { options = earlier?.options, quantity = earlier?.quantity } = click;
  const split = quantity && quantity !== totalQuantity(earlier ?? {}) ? undefined : earlier?.split;
  return answer(await use(turn, "get_products", { ...earlier, ids: [click.id], options, quantity, split }));
}

function toPlan({ calls }: Turn, by: Plan["by"], answer: Answer): Plan {
  return { by, answer, shown: calls.map(({ result }) => result.shown) };
}

/** Where a tool's verb is at level 0, the shopper is told so. */
async function use(turn: Turn, name: ToolName, input: object): Promise<Found> {
  if (turn.deps.config().verbs[name] === 0) return { lead: "switched_off" };
  return (await callTool(turn, { name, input }, "code")).answer;
}

async function search(turn: Turn, clause: Clause): Promise<Found> {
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
async function browse(turn: Turn, clause: Clause): Promise<Found> {
  const found = await use(turn, "search_catalog", buildSearch(turn, clause));
  return found.products ? { ...found, lead: "none", ask: "use" } : found;
}

function isOnItsPage({ memory }: Turn, { subjects }: Clause): boolean {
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

async function card(turn: Turn, clause: Clause): Promise<Found> {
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
async function fact(turn: Turn, clause: Clause): Promise<Found> {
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

async function compare(turn: Turn, clause: Clause): Promise<Found> {
  const { text, subjects, namesSubjects } = clause;
  const { listIds = [] } = turn.memory;
  const all = subjects.length > 1 || namesSubjects ? subjects : turn.context.catalog.byIds(listIds);
  if (all.length < 2) return subjects.length > 0 ? fact(turn, clause) : search(turn, clause);
  const ids = all.map(({ id }) => id);
  const { products: answering = [] } = await use(turn, "get_products", { ids, asked: text });
  const found = await use(turn, "get_products", { ids });
  const products = found.products?.map((pointer, index) => ({
    ...pointer,
    lines: [...(answering[index]?.lines.slice(0, 1) ?? []), ...pointer.lines],
  }));
  return products ? { ...found, products, lead: "compared" } : found;
}

/** A chart in the product's own description comes before the store's, and that before a line on how it fits. */
async function sizing(turn: Turn, clause: Clause): Promise<Found> {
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

/** A short follow-up leans on the passage just quoted. Where the pages are silent, the listing in view may not be. */
async function policy(turn: Turn, clause: Clause): Promise<Found> {
  const { memory, context } = turn;
  const { text, subjects, odds } = clause;
  const [quoted] = context.policies.byIds(memory.passageIds ?? []);
  const likelihood = context.policies.likelihood(text);
  const isAFollowUp = quoted && likelihood < 0.2 && wordsOf(text).length <= MAX_FOLLOW_UP_WORDS;
  let found = await use(turn, "quote_policy", { query: text });
  if (found.lead !== "none" && isAFollowUp)
    found = await use(turn, "quote_policy", { query: `${text} ${quoted.heading}` });
  const mayBeListed = odds.fact >= POSSIBLE || (isOnItsPage(turn, clause) && context.policies.isEmpty());
  if (found.lead !== "none" && subjects.length > 0 && mayBeListed) {
    const listed = await fact(turn, clause);
    const isOfThePages = likelihood >= 0.2 && odds.fact < 4 * POSSIBLE && !context.policies.isEmpty();
    if (listed.lead === "listing" || (found.lead === "not_covered" && !isOfThePages)) return listed;
  }
  if (found.lead === "not_covered" && likelihood < 0.2 && odds.search >= 4 * POSSIBLE) return search(turn, clause);
  return found;
}

/** "Is that ok?" gets the same words again, unless the message brings up what another passage plainly covers. */
async function confirm(turn: Turn, { text }: Clause): Promise<Found> {
  const { passageIds = [] } = turn.memory;
  const other = await use(turn, "quote_policy", { query: text });
  const isElsewhere = other.lead === "none" && !other.nearby?.some((id) => passageIds.includes(id));
  const found = isElsewhere ? other : await use(turn, "quote_policy", { ids: passageIds });
  return { ...found, offerPerson: true };
}

/** Asking again about an order that has not left means that its card did not answer. */
async function order(turn: Turn, clause: Clause): Promise<Found> {
  const { memory, context, pieces } = turn;
  const found = await use(turn, "lookup_order", {});
  const mayAskHowItWorks = sumOdds(clause, ["policy", "problem"]) >= LIKELY / 2 && !pieces.number;
  const passages = mayAskHowItWorks ? await findPlainRule(turn, clause) : [];
  const isStuck = memory.topic === "order" && !pieces.number && WAITING.includes(context.provenOrders[0]?.status ?? "");
  return { ...found, passages, offerPerson: passages.length > 0 || isStuck };
}

/** Beside another answer, the store's rule is added only where there plainly is one. */
async function findPlainRule(turn: Turn, { text, odds }: Clause): Promise<string[]> {
  const { lead, passages = [] } = await use(turn, "quote_policy", { query: text });
  return lead === "none" || odds.policy >= LIKELY ? passages.slice(0, 1) : [];
}

function withoutDoubts(found: Found): Found {
  return {
    passages: found.lead === "not_covered" ? [] : (found.passages ?? []),
    nearby: found.nearby,
    offerPerson: true,
  };
}
