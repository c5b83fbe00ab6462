// Direct mode: the router's clauses go to the same four tools, with fixed wording and no model.

import type { Part } from "../../../tools/parts.ts";
import { notice } from "../../../tools/parts.ts";
import { contentTermsOf } from "../../../tools/text/terms.ts";
import type { ToolResult } from "../../../tools/tool.ts";
import { plainOf } from "../cue.ts";
import { ASKS_HOW_IT_WEARS } from "../cues.ts";
import { LIKELY_POLICY } from "../page-routes.ts";
import { hasCards } from "../reply.ts";
import { type Clause, hasRoute, type Route, SMALL_TALK } from "../router.ts";
import { runDirectly, type Turn } from "../turn.ts";
import { isWorthQuoting, pageBeingDiscussed, quoteAgain, quoteClosest, quoteRule, quoteSizeChart } from "./policy.ts";
import { lookUp, ownTerms } from "./products.ts";
import { subjectsOf } from "./subjects.ts";

/** Answers these clauses, and returns the parts to send. */
export function answerDirectly(turn: Turn, clauses: Clause[]): Part[] {
  const results = [...aboutProducts(turn, clauses), ...aboutPolicy(turn, clauses), ...aboutAnOrder(turn, clauses)];
  const smallTalk = SMALL_TALK.filter((route) => hasRoute(clauses, route)).map(notice);
  return [...turn.reply.showStep(results), ...turn.reply.show(...smallTalk)];
}

function textsOf(clauses: Clause[], route: Route): string[] {
  return clauses.filter((clause) => clause.route === route).map(({ text }) => text);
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
  // "Will the logo fade?", with no product to ask it of, is no search for things with a logo.
  const isOfNothing = ASKS_HOW_IT_WEARS.test(plainOf(question)) && subjectsOf(turn, question).length === 0;
  const isLikelyPolicy = (): boolean => turn.context.policies.likelihood(question) >= LIKELY_POLICY;
  if (isOfNothing && isLikelyPolicy()) return [quoteClosest(turn, question)];
  const results = lookUp(turn, texts);
  if (results.some(hasCards)) return results;
  return isLikelyPolicy() || isWorthQuoting(turn, question) ? [quoteClosest(turn, question)] : results;
}

function aboutPolicy(turn: Turn, clauses: Clause[]): ToolResult[] {
  const question = textsOf(clauses, "policy").join(" ");
  if (question && turn.reading.asksForSizes) return [quoteSizeChart(turn, question)];
  if (question) {
    const isAllThereIs = turn.reading.clauses.every(({ route }) => route === "policy");
    return [...(isAllThereIs ? ownTerms(turn, question) : []), quoteClosest(turn, question)];
  }
  if (hasRoute(clauses, "confirm")) return [quoteAgain(turn)];
  const [rule] = textsOf(clauses, "action");
  return rule ? quoteRule(turn, rule) : [];
}

function aboutAnOrder(turn: Turn, clauses: Clause[]): ToolResult[] {
  return hasRoute(clauses, "order") ? [runDirectly(turn, { name: "lookup_order", input: {} })] : [];
}
