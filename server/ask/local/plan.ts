// The local planner: each request in a message goes to one of the four tools, and what that finds is the Answer.

import { type Answer, mergeAnswers } from "../../../tools/answer.ts";
import { namesADeadline } from "../../../tools/catalog/filters.ts";
import { totalQuantity } from "../../../tools/catalog/selection.ts";
import type { Part } from "../../../tools/parts.ts";
import { wordsOf } from "../../../tools/text/terms.ts";
import type { Intent } from "../../languages/examples.ts";
import type { Turn } from "../context.ts";
import type { Plan } from "../draw.ts";
import { type Found, LIKELY, POSSIBLE, use } from "./handler.ts";
import { type Clause, isAboutProducts, mayNeedAPerson, type Reading, sumOdds } from "./intent.ts";
import { browse, card, compare, fact, isOnItsPage, search, sizing } from "./products.ts";

const MAX_FOLLOW_UP_WORDS = 4;
const ON_TIMING = ["production time: how many days until it ships", "shipping: how many days does delivery take"];
const WAITING = ["pending", "processing", "on_hold", "partly_shipped"];
/** These get the order or a person, whatever the founder has written. */
const NEEDS_MORE_THAN_WORDS: Intent[] = ["order", "action", "problem", "person"];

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
  const own = await quoteOwnAnswer(turn, reading);
  if (own) return own;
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

/** The very question that the founder answered gets that answer alone. Undefined for any other. */
async function quoteOwnAnswer(turn: Turn, reading: Reading): Promise<Plan | undefined> {
  const passage = turn.context.policies.findOwnAnswer(turn.message);
  if (!passage || turn.deps.config().verbs.quote_policy === 0 || turn.namesAnOrder) return undefined;
  // "Is it washable?" was answered of one product, and may now be asked of another.
  const isOfAProduct = isAboutProducts(reading) || reading.some(({ namesAProduct }) => namesAProduct);
  const leansOnAProduct =
    isOfAProduct && reading.some(({ subjects, namesSubjects }) => subjects.length > 0 && !namesSubjects);
  if (leansOnAProduct || reading.some(({ intentByWording }) => NEEDS_MORE_THAN_WORDS.includes(intentByWording)))
    return undefined;
  return toPlan(turn, "code", mergeAnswers([await use(turn, "quote_policy", { ids: [passage.id] })]));
}

function toPlan({ calls }: Turn, by: Plan["by"], answer: Answer): Plan {
  return { by, answer, shown: calls.map(({ result }) => result.shown) };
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
