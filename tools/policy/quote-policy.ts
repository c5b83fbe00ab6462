import { z } from "zod";
import { notice } from "../parts.ts";
import { defineTool, type ToolResult, toolError } from "../tool.ts";
import type { Policies } from "./queries.ts";
import { quotesOf } from "./quote.ts";
import { limitsOutside, type Passage, textOf } from "./records.ts";

/** Keywords miss most paraphrases, and most stores' pages total under 30 KB, so the model usually reads them all. */
const BUDGET_BYTES = 40_000;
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
    if (query) return { view: viewOf(query, policies), parts: [] };
    if (!ids) return toolError("Pass `query` to read the passages, or `ids` to show some.");
    return { view: { shown: [] }, parts: [notice("not_covered"), { type: "handoff" }] };
  },
});

function show(ids: string[], policies: Policies): ToolResult {
  const passages = policies.byIds(ids.slice(0, MAX_QUOTES));
  if (passages.length === 0) return toolError("No passage has those ids. Pass `query` to read the passages first.");
  return { view: { shown: passages.map(({ id }) => id) }, parts: quotesOf(passages) };
}

/** When every passage fits, the question has no part in this, so that it can be cached. */
function viewOf(query: string, policies: Policies): object {
  const all = policies.allWithin(BUDGET_BYTES);
  const passages = all ?? policies.likeliestWithin(query, BUDGET_BYTES);
  return {
    passages: passages.map((passage, index) => {
      const before = passages[index - 1];
      const under = before && pathOf(before) === pathOf(passage) ? undefined : pathOf(passage);
      return {
        under,
        id: passage.id,
        heading: passage.heading,
        text: textForModel(passage),
        picture: pictureIn(passage),
      };
    }),
    note: "`under` names the page and section, and holds until the next `under`.",
    leftOut: all ? undefined : "The store has more passages. A `query` in other words may find them.",
    next: "Call quote_policy with only `ids`: those that answer the question, or [] if none does.",
  };
}

function pathOf({ page, within }: Passage): string {
  return [page, ...within].join(" > ");
}

function textForModel(passage: Passage): string {
  const footnotes = limitsOutside(passage).filter(({ kind }) => kind === "footnote");
  return textOf([passage, ...footnotes].flatMap(({ blocks }) => blocks));
}

function pictureIn({ blocks }: Passage): string | undefined {
  const picture = blocks.find((block) => block.kind === "picture");
  return picture && (picture.alt || "shown with the passage");
}
