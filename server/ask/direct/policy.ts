// Direct mode's answer to a clause about how the store works.

import { type Passage, textOf } from "../../../tools/policy/records.ts";
import { contentTermsOf } from "../../../tools/text/filler.ts";
import { termsOf } from "../../../tools/text/terms.ts";
import type { ToolResult } from "../../../tools/tool.ts";
import { runDirectly, type Turn } from "../turn.ts";

/** Keywords cannot tell when the pages are silent, so the quote is marked as the closest and a person is offered. */
export function quoteClosest(turn: Turn, question: string): ToolResult {
  const result = quote(turn, turn.context.policies.closest(question, 1));
  return { ...result, parts: result.parts.map((part) => (part.type === "quote" ? { ...part, closest: true } : part)) };
}

/** Whether the rule covers this shopper is a person's call. They get the same words again. */
export function quoteAgain(turn: Turn): ToolResult {
  return quote(turn, turn.context.policies.byIds(turn.memory.passageIds ?? []));
}

function quote(turn: Turn, passages: Passage[]): ToolResult {
  const { view, parts } = runDirectly(turn, { name: "quote_policy", input: { ids: passages.map(({ id }) => id) } });
  return { view, parts: [...parts, { type: "handoff" }] };
}

/** The share of a question's words that its closest passage has, in its heading alone or anywhere. */
export function policyCoverage(turn: Turn, question: string): { heading: number; anywhere: number } {
  const [passage] = turn.shop.config.verbs.quote_policy > 0 ? turn.context.policies.closest(question, 1) : [];
  const terms = contentTermsOf(question);
  if (!passage || terms.length === 0) return { heading: 0, anywhere: 0 };
  const shareIn = (text: string): number => {
    const written = new Set(termsOf(text));
    return terms.filter((term) => written.has(term)).length / terms.length;
  };
  return { heading: shareIn(passage.heading), anywhere: shareIn(`${passage.heading} ${textOf(passage.blocks)}`) };
}
