import { z } from "zod";
import { notice } from "../notices.ts";
import { defineTool, type ToolResult, toolError } from "../tool.ts";
import type { Policies } from "./queries.ts";
import { toQuote } from "./quote.ts";
import { type Passage, textOf } from "./records.ts";

/** Keywords miss most paraphrases, and most stores' pages total under 30 KB, so the model usually reads them all. */
const BUDGET_BYTES = 40_000;
const MAX_RANKED = 60;
const MAX_QUOTES = 3;

export const quotePolicy = defineTool({
  name: "quote_policy",
  description:
    "Use for any question about how the store works: shipping, delivery times, returns, warranty, payment, size " +
    "charts, opening hours and so on. It takes two calls. First pass `query` to read the store's passages; the " +
    "shopper sees nothing yet. Then pass `ids` to show the passages that answer, word for word, which ends your " +
    "turn. Pass an empty `ids` when no passage answers: the shopper is told so and offered a person.",
  input: z.object({
    query: z.string().max(2000).optional().describe("The shopper's question, in the language of the store's pages."),
    ids: z
      .array(z.string())
      .optional()
      .describe(`Up to ${MAX_QUOTES} ids, best first: usually one, plus any passage with an exception that applies.`),
  }),
  run({ query, ids }, { policies }): ToolResult {
    if (ids?.length) return show(ids, policies);
    if (query) return { view: viewOf(passagesFor(query, policies)), parts: [] };
    if (!ids) return toolError("Pass `query` to read the passages, or `ids` to show some.");
    return { view: { shown: [] }, parts: [notice("not_covered"), { type: "handoff" }] };
  },
});

function show(ids: string[], policies: Policies): ToolResult {
  const passages = policies.byIds(ids.slice(0, MAX_QUOTES));
  if (passages.length === 0) return toolError("No passage has those ids. Pass `query` to read the passages first.");
  return { view: { shown: passages.map(({ id }) => id) }, parts: passages.map(toQuote) };
}

function passagesFor(query: string, policies: Policies): Passage[] {
  const all = policies.allWithin(BUDGET_BYTES);
  if (all) return all;
  const encoder = new TextEncoder();
  let bytes = 0;
  return policies.closest(query, MAX_RANKED).filter((passage) => {
    bytes += encoder.encode(textOf(passage.blocks)).length;
    return bytes <= BUDGET_BYTES;
  });
}

function viewOf(passages: Passage[]): object {
  return {
    passages: passages.map(({ id, page, within, heading, blocks }) => ({
      id,
      heading,
      under: [page, ...within].join(" > "),
      text: textOf(blocks),
    })),
    next: "Call quote_policy with only `ids`: those that answer the question, or [] if none does.",
  };
}
