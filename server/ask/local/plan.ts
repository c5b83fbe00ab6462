// The local planner: each request in a message goes to one of the four tools, and what that finds is the Answer.

import { type Answer, mergeAnswers } from "../../../tools/answer.ts";
import { namesADeadline } from "../../../tools/catalog/filters.ts";
import { totalQuantity } from "../../../tools/catalog/selection.ts";
import type { Part } from "../../../tools/parts.ts";
import type { Intent } from "../../languages/examples.ts";
import type { Turn } from "../context.ts";
import { useTool } from "../context.ts";
import type { Plan } from "../draw.ts";
import { type Clause, isAboutProducts, LIKELY, mayNeedAPerson, POSSIBLE, type Reading, sumOdds } from "./intent.ts";
import { answerRequest, answerSizing, compareProducts, type Found, showSome } from "./products.ts";
import { isAShortFollowUp, isOnItsPage } from "./subjects.ts";

const ON_TIMING = ["production time: how many days until it ships", "shipping: how many days does delivery take"];
const WAITING = ["pending", "processing", "on_hold", "partly_shipped"];
/** These get the order or a person, whatever the founder has written. */
const NEEDS_MORE_THAN_WORDS: Intent[] = ["order", "action", "problem", "person"];

type Handler = (turn: Turn, clause: Clause) => Found | Promise<Found>;

const searchCatalog: Handler = (turn, clause) => answerRequest(turn, clause, "search");

const HANDLERS: Record<Intent, Handler> = {
  search: searchCatalog,
  browse: showSome,
  more: searchCatalog,
  cheaper: searchCatalog,
  fact: (turn, clause) => answerRequest(turn, clause, "fact"),
  card: (turn, clause) => answerRequest(turn, clause, "card"),
  compare: compareProducts,
  sizing: answerSizing,
  buy: declineToBuy,
  policy: answerPolicy,
  problem: answerProblem,
  order: answerOrder,
  action: async (turn, clause) => ({ lead: "cannot_change", passages: await findPlainRule(turn, clause) }),
  person: () => ({ offerPerson: true }),
  confirm: answerConfirmation,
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
  return toPlan(turn, "local", { ...answer, language: turn.language ?? "panel" });
}

/** One sentence may need two answers: the store's rules and their own order, or some goods and how long they take. */
async function answerWhatIsImplied(turn: Turn, clause: Clause): Promise<Found[]> {
  const { intent, intentByWording, odds, text, filters, namesAProduct } = clause;
  if (intent === "policy" || intent === "problem") {
    // A heading such as "Where is my order?" makes it a question of policy, but they still want their own order.
    const isLikely = (other: Intent): boolean => odds[other] >= LIKELY || intentByWording === other;
    if (isLikely("action")) return [{ lead: "cannot_change" }];
    if (isLikely("order") || turn.namesAnOrder) return [await useTool(turn, "lookup_order", {})];
    const isAnOrderToBe = namesAProduct && totalQuantity(filters) && namesADeadline(text);
    return isAnOrderToBe ? [await answerRequest(turn, clause, "card")] : [];
  }
  if ((intent !== "search" && intent !== "card") || !namesADeadline(text)) return [];
  // Nothing here can say yes to a date, so they get the store's words on timing, and a person.
  return [{ passages: await findTiming(turn), offerPerson: true }];
}

async function findTiming(turn: Turn): Promise<string[]> {
  for (const query of ON_TIMING) {
    const { passages = [] } = await useTool(turn, "quote_policy", { query });
    if (passages.length > 0) return passages.slice(0, 1);
  }
  return [];
}

/** A click on a record, the order form or a bare piece of a proof needs no planner. Undefined for anything else. */
export async function answerClick(turn: Turn, proofParts: Part[]): Promise<Plan | undefined> {
  const { click, memory, context } = turn;
  const answer = (found: Found): Plan => toPlan(turn, "code", mergeAnswers([found]));
  if (turn.isOnlyProof && proofParts.length > 0) return answer({ offerPerson: memory.waiting?.needsPerson === true });
  if (turn.isOnlyProof) return answer(await useTool(turn, "lookup_order", {}));
  if (!click || click.type === "chip") return undefined;
  if (click.type === "person") return answer({ offerPerson: true });
  if (click.type === "passage") {
    return answer(await useTool(turn, "quote_policy", { ids: context.policies.byIds([click.id]).map(({ id }) => id) }));
  }
  if (context.catalog.byIds([click.id]).length === 0) return answer({ lead: "no_products" });
  const earlier = memory.cardIds?.includes(click.id) ? memory.selection : {};
  const { options = earlier?.options, quantity = earlier?.quantity } = click;
  const split = quantity && quantity !== totalQuantity(earlier ?? {}) ? undefined : earlier?.split;
  return answer(await useTool(turn, "get_products", { ...earlier, ids: [click.id], options, quantity, split }));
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
  return toPlan(turn, "code", mergeAnswers([await useTool(turn, "quote_policy", { ids: [passage.id] })]));
}

function toPlan({ calls }: Turn, by: Plan["by"], answer: Answer): Plan {
  return { by, answer, shown: calls.map(({ result }) => result.shown) };
}

/** A short follow-up leans on the passage just quoted. Where the pages are silent, the listing in view may not be. */
async function answerPolicy(turn: Turn, clause: Clause): Promise<Found> {
  const { memory, context } = turn;
  const { text, subjects, odds } = clause;
  const [quoted] = context.policies.byIds(memory.passageIds ?? []);
  const likelihood = context.policies.likelihood(text);
  let found = await useTool(turn, "quote_policy", { query: text });
  if (found.lead !== "none" && quoted && likelihood < 0.2 && isAShortFollowUp(turn, text))
    found = await useTool(turn, "quote_policy", { query: `${text} ${quoted.heading}` });
  const mayBeListed = odds.fact >= POSSIBLE || (isOnItsPage(turn, subjects) && context.policies.isEmpty());
  if (found.lead !== "none" && subjects.length > 0 && mayBeListed) {
    const listed = await answerRequest(turn, clause, "fact");
    const isOfThePages = likelihood >= 0.2 && odds.fact < 4 * POSSIBLE && !context.policies.isEmpty();
    if (listed.lead === "listing" || (found.lead === "not_covered" && !isOfThePages)) return listed;
  }
  if (found.lead === "not_covered" && likelihood < 0.2 && odds.search >= 4 * POSSIBLE)
    return answerRequest(turn, clause, "search");
  return found;
}

/** "Is that ok?" gets the same words again, unless the message brings up what another passage plainly covers. */
async function answerConfirmation(turn: Turn, { text }: Clause): Promise<Found> {
  const { passageIds = [] } = turn.memory;
  const other = await useTool(turn, "quote_policy", { query: text });
  const isElsewhere = other.lead === "none" && !other.nearby?.some((id) => passageIds.includes(id));
  const found = isElsewhere ? other : await useTool(turn, "quote_policy", { ids: passageIds });
  return { ...found, offerPerson: true };
}

/** Asking again about an order that has not left means that its card did not answer. */
async function answerOrder(turn: Turn, clause: Clause): Promise<Found> {
  const { memory, context, pieces } = turn;
  const found = await useTool(turn, "lookup_order", {});
  const mayAskHowItWorks = sumOdds(clause, ["policy", "problem"]) >= LIKELY / 2 && !pieces.number;
  const passages = mayAskHowItWorks ? await findPlainRule(turn, clause) : [];
  const isStuck = memory.topic === "order" && !pieces.number && WAITING.includes(context.provenOrders[0]?.status ?? "");
  return { ...found, passages, offerPerson: passages.length > 0 || isStuck };
}

/** Beside another answer, the store's rule is added only where there plainly is one. */
async function findPlainRule(turn: Turn, { text, odds }: Clause): Promise<string[]> {
  const { lead, passages = [] } = await useTool(turn, "quote_policy", { query: text });
  return lead === "none" || odds.policy >= LIKELY ? passages.slice(0, 1) : [];
}

async function answerProblem(turn: Turn, { text }: Clause): Promise<Found> {
  const { lead, passages = [], nearby } = await useTool(turn, "quote_policy", { query: text });
  return { lead: "sorry", passages: lead === "not_covered" ? [] : passages, nearby, offerPerson: true };
}

/** The shopper is shown the product, and puts it in the cart themselves. */
async function declineToBuy(turn: Turn, clause: Clause): Promise<Found> {
  if (clause.subjects.length === 0) return answerRequest(turn, clause, "search");
  return { ...(await answerRequest(turn, clause, "card")), lead: "cannot_buy" };
}
