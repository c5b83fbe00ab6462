// Direct mode: the router's clauses go to the same four tools, with fixed wording and no model.

import { MAX_CARDS } from "../../../tools/catalog/card.ts";
import { notice } from "../../../tools/notices.ts";
import type { Part } from "../../../tools/parts.ts";
import { contentTermsOf } from "../../../tools/text/filler.ts";
import type { ToolResult } from "../../../tools/tool.ts";
import { hasCards } from "../reply.ts";
import { type Clause, hasRoute, LIKELY_POLICY, type Route, SMALL_TALK } from "../router.ts";
import { productInView, runDirectly, type Turn } from "../turn.ts";
import { isWorthQuoting, pageBeingDiscussed, policyCoverage, quoteAgain, quoteClosest } from "./policy.ts";
import { productCalls } from "./products.ts";

/** Answers these clauses, and returns the parts to send. */
export function answerDirectly(turn: Turn, clauses: Clause[]): Part[] {
  const results = [...aboutProducts(turn, clauses), ...aboutPolicy(turn, clauses), ...aboutAnOrder(turn, clauses)];
  const smallTalk = SMALL_TALK.filter((route) => hasRoute(clauses, route)).map(notice);
  return [...turn.reply.showStep(results), ...turn.reply.show(...smallTalk)];
}

function textsOf(clauses: Clause[], route: Route): string[] {
  return clauses.filter((clause) => clause.route === route).map(({ text }) => text);
}

function lookUp(turn: Turn, texts: string[]): ToolResult[] {
  // There are only so many cards, and each search holds up every other shopper for a moment.
  const calls = texts.slice(0, MAX_CARDS).flatMap((text) => productCalls(turn, text));
  return calls.slice(0, MAX_CARDS).map((call) => runDirectly(turn, call));
}

function aboutProducts(turn: Turn, clauses: Clause[]): ToolResult[] {
  const all = turn.reading.clauses;
  const unsure = textsOf(clauses, "unsure");
  if (all.every(({ route }) => route === "unsure")) return unsure.length > 0 ? guess(turn, unsure) : [];

  // Beside a clause that was understood, one that was not may be a product, or only a remark: "It was a gift."
  const mayBeProducts = hasRoute(all, "product", "policy") && !hasRoute(all, "order", "action");
  const asked = lookUp(turn, textsOf(clauses, "product"));
  if (!mayBeProducts || asked.some(hasCards)) return asked;
  // A word of shopping can turn up in a question of policy: "How long is a quote valid?"
  if (!hasRoute(all, "policy") && isWorthQuoting(turn, turn.message)) return [quoteClosest(turn, turn.message)];
  const naming = unsure.filter((text) => contentTermsOf(text).length > 0);
  const guessed = lookUp(turn, naming);
  // "Which would you suggest?" names nothing itself, and then an empty search is the answer.
  const isAllThereIs = asked.length === 0 && !hasRoute(all, "policy");
  return [...asked, ...(isAllThereIs ? guessed : guessed.filter(hasCards))];
}

/** With no cue at all: the page under discussion, else a search, else the pages if they have most of its words. */
function guess(turn: Turn, texts: string[]): ToolResult[] {
  const question = texts.join(" ");
  const page = pageBeingDiscussed(turn, question);
  if (page) return [quoteClosest(turn, `${question} ${page}`)];
  const results = lookUp(turn, texts);
  if (results.some(hasCards)) return results;
  const isPolicy = turn.context.policies.likelihood(question) >= LIKELY_POLICY || isWorthQuoting(turn, question);
  return isPolicy ? [quoteClosest(turn, question)] : results;
}

function aboutPolicy(turn: Turn, clauses: Clause[]): ToolResult[] {
  const questions = textsOf(clauses, "policy");
  if (questions.length > 0) return [quoteClosest(turn, withSizedProduct(turn, questions.join(" ")))];
  if (hasRoute(clauses, "confirm")) return [quoteAgain(turn)];
  // A request to act has its answer already. The store's rule is added only if there is one.
  const [rule] = textsOf(clauses, "action");
  return rule && policyCoverage(turn, rule) > 0 ? [quoteClosest(turn, rule)] : [];
}

/** The pages may have several size charts, so a question of size is looked up with the kind of product. */
function withSizedProduct(turn: Turn, question: string): string {
  if (!turn.reading.asksForSizes) return question;
  const product = productInView(turn);
  return [question, "size chart", product?.title, product?.category].filter(Boolean).join(" ");
}

function aboutAnOrder(turn: Turn, clauses: Clause[]): ToolResult[] {
  return hasRoute(clauses, "order") ? [runDirectly(turn, { name: "lookup_order", input: {} })] : [];
}
