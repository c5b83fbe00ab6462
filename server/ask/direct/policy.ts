// Direct mode's answer to a clause about how the store works.

import { readFilters } from "../../../tools/catalog/filters.ts";
import { queryTermsOf } from "../../../tools/catalog/query-terms.ts";
import type { PartOf } from "../../../tools/parts.ts";
import { closestQuotes } from "../../../tools/policy/closest.ts";
import { quotesOf } from "../../../tools/policy/quote.ts";
import type { Match } from "../../../tools/policy/rank.ts";
import { textOf } from "../../../tools/policy/records.ts";
import { contentTermsOf } from "../../../tools/text/filler.ts";
import { termsOf } from "../../../tools/text/terms.ts";
import type { ToolResult } from "../../../tools/tool.ts";
import { hasRoute } from "../router.ts";
import { runDirectly, type Turn } from "../turn.ts";

const CARRIES_ON = /^\W*(?:and|what about|how about|what if|how much|how long)\b/i;

export function quoteClosest(turn: Turn, question: string): ToolResult {
  return asClosest(turn, closestQuotes(turn.context.policies, withItsStory(turn, question)));
}

/** Whether the rule covers this shopper is a person's call. They get the same words again. */
export function quoteAgain(turn: Turn): ToolResult {
  const ids = turn.memory.passageIds ?? [];
  const passages = turn.context.policies.byIds(ids).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  return asClosest(turn, quotesOf(passages));
}

/** Keywords cannot tell when the pages are silent, so the quote is marked as the closest and a person is offered. */
function asClosest(turn: Turn, quotes: PartOf<"quote">[]): ToolResult {
  // The call is made even though the quotes are at hand, so that the verb map and the trace cover them.
  const { view, parts } = runDirectly(turn, { name: "quote_policy", input: { ids: quotes.map(({ id }) => id) } });
  const mayQuote = parts.some(({ type }) => type === "quote");
  const shown = mayQuote ? quotes.map((quote) => ({ ...quote, closest: true })) : parts;
  return { view, parts: [...shown, { type: "handoff" }] };
}

/** "It came in pieces. Can I have my money back?" is about damage, which only the other clause says. */
function withItsStory({ message, reading }: Turn, question: string): string {
  const isPutByCode = reading.clauses.some(({ route, text }) => route === "policy" && !message.includes(text));
  if (isPutByCode || hasRoute(reading.clauses, "product")) return question;
  return message.includes(question) ? message : `${message} ${question}`;
}

function bestMatch({ shop, context }: Turn, question: string): Match | undefined {
  return shop.config.verbs.quote_policy > 0 ? context.policies.closest(question, 1)[0] : undefined;
}

/** The share of a question's words that its closest passage has. */
export function policyCoverage(turn: Turn, question: string): number {
  const passage = bestMatch(turn, question)?.passage;
  const written = new Set(passage && termsOf(`${passage.heading} ${textOf(passage.blocks)}`));
  const terms = contentTermsOf(question);
  return terms.filter((term) => written.has(term)).length / (terms.length || 1);
}

/** The passage whose heading asks this same question, as those of an FAQ do. */
export function quoteByHeading(turn: Turn, question: string): ToolResult | undefined {
  return bestMatch(turn, question)?.isAsked
    ? asClosest(turn, closestQuotes(turn.context.policies, question))
    : undefined;
}

/** The title of the page just quoted, when a question such as "and how much?" carries on from it and names no product. */
export function pageBeingDiscussed({ memory, context }: Turn, question: string): string | undefined {
  if (!CARRIES_ON.test(question) || readFilters(question).quantity) return undefined;
  const spellings = queryTermsOf(question, context.catalog).flatMap((term) => (term.isHead ? term.spellings : []));
  const written = termsOf(question);
  const namesAProduct = context.catalog.anyInATitle(spellings.filter((term) => written.includes(term)));
  return namesAProduct ? undefined : context.policies.byIds(memory.passageIds ?? [])[0]?.page;
}
