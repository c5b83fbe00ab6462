// Direct mode's answer to a clause about how the store works.

import { readFilters } from "../../../tools/catalog/filters.ts";
import { queryTermsOf } from "../../../tools/catalog/query-terms.ts";
import { type Passage, textOf } from "../../../tools/policy/records.ts";
import { contentTermsOf } from "../../../tools/text/filler.ts";
import { termsOf } from "../../../tools/text/terms.ts";
import type { ToolResult } from "../../../tools/tool.ts";
import { runDirectly, type Turn } from "../turn.ts";

const IS_A_QUESTION = /^\W*(?:whats?|why|how|is|are|do|does|can)\b/i;
const CARRIES_ON = /^\W*(?:and|what about|how about|what if|how much|how long)\b/i;

export function quoteClosest(turn: Turn, question: string): ToolResult {
  return quote(turn, turn.context.policies.closest(question, 1));
}

/** Whether the rule covers this shopper is a person's call. They get the same words again. */
export function quoteAgain(turn: Turn): ToolResult {
  return quote(turn, turn.context.policies.byIds(turn.memory.passageIds ?? []));
}

/** Keywords cannot tell when the pages are silent, so the quote is marked as the closest and a person is offered. */
function quote(turn: Turn, passages: Passage[]): ToolResult {
  const { view, parts } = runDirectly(turn, { name: "quote_policy", input: { ids: passages.map(({ id }) => id) } });
  const marked = parts.map((part) => (part.type === "quote" ? { ...part, closest: true } : part));
  return { view, parts: [...marked, { type: "handoff" }] };
}

function candidatesFor({ shop, context }: Turn, question: string, limit: number): Passage[] {
  return shop.config.verbs.quote_policy > 0 ? context.policies.closest(question, limit) : [];
}

function shareIn(text: string, question: string): number {
  const written = new Set(termsOf(text));
  const terms = contentTermsOf(question);
  return terms.filter((term) => written.has(term)).length / (terms.length || 1);
}

/** The share of a question's words that its closest passage has. */
export function policyCoverage(turn: Turn, question: string): number {
  const [passage] = candidatesFor(turn, question, 1);
  return passage ? shareIn(`${passage.heading} ${textOf(passage.blocks)}`, question) : 0;
}

/** The passage whose heading asks this same question, as those of an FAQ do. */
export function quoteByHeading(turn: Turn, question: string): ToolResult | undefined {
  if (!IS_A_QUESTION.test(question) || contentTermsOf(question).length < 2) return undefined;
  const passage = candidatesFor(turn, question, 10).find(({ heading }) => shareIn(heading, question) === 1);
  return passage && quote(turn, [passage]);
}

/** The title of the page just quoted, when a question such as "and how much?" carries on from it and names no product. */
export function pageBeingDiscussed({ memory, context }: Turn, question: string): string | undefined {
  if (!CARRIES_ON.test(question) || readFilters(question).quantity) return undefined;
  const spellings = queryTermsOf(question, context.catalog).flatMap((term) => (term.isHead ? term.spellings : []));
  const written = termsOf(question);
  const namesAProduct = context.catalog.anyInATitle(spellings.filter((term) => written.includes(term)));
  return namesAProduct ? undefined : context.policies.byIds(memory.passageIds ?? [])[0]?.page;
}
