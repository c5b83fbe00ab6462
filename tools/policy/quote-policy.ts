import { z } from "zod";
import { defineTool, type ToolResult, toolError } from "../tool.ts";
import { answerFromPassages, findPassages } from "./find.ts";
import { joinBlocks, limitsOutside, type Passage } from "./records.ts";

/** Ranking misses some paraphrases, and most stores' pages total under 30 KB, so the model usually reads them all. */
const BUDGET_BYTES = 40_000;

export const quotePolicy = defineTool({
  name: "quote_policy",
  description: "Reads the store's pages on shipping, returns, payment and the like: for a question, or by passage id.",
  input: z.object({ query: z.string().max(2000).optional(), ids: z.array(z.string()).optional() }),
  async run({ query, ids }, context): Promise<ToolResult> {
    const { policies } = context;
    if (ids?.length) {
      const passages = policies.byIds(ids);
      if (passages.length === 0) return toolError("No passage has those ids. Pass `query` to read the passages.");
      return { ...viewPassages(passages), answer: { passages: passages.map(({ id }) => id) } };
    }
    if (query) {
      const found = await findPassages(context, query);
      // When every passage fits, the question has no part in the view, so that it can be cached.
      const all = policies.allWithin(BUDGET_BYTES);
      const { view, shown } = viewPassages(all ?? policies.likeliestWithin(query, found.ranked, BUDGET_BYTES));
      const leftOut = all ? undefined : "The store has more passages. A `query` in other words may find them.";
      return { view: { ...view, leftOut }, shown, answer: answerFromPassages(found) };
    }
    if (!ids) return toolError("Pass `query` or `ids`.");
    return { view: { passages: [] }, answer: { lead: "not_covered", offerPerson: true } };
  },
});

export interface PassageView {
  /** The page and the headings above it. It holds until the next passage that has one. */
  under?: string;
  id: string;
  heading: string;
  text: string;
  picture?: string;
}

function viewPassages(passages: Passage[]): Pick<ToolResult, "view" | "shown"> {
  const views = passages.map((passage, index): PassageView => {
    const before = passages[index - 1];
    const under = before && describePath(before) === describePath(passage) ? undefined : describePath(passage);
    const { id, heading } = passage;
    return { under, id, heading, text: withFootnotes(passage), picture: describePicture(passage) };
  });
  return { view: { passages: views }, shown: { passageIds: passages.map(({ id }) => id) } };
}

function describePath({ page, within }: Passage): string {
  return [page, ...within].join(" > ");
}

function withFootnotes(passage: Passage): string {
  const footnotes = limitsOutside(passage).filter(({ kind }) => kind === "footnote");
  return joinBlocks([passage, ...footnotes].flatMap(({ blocks }) => blocks));
}

function describePicture({ blocks }: Passage): string | undefined {
  const picture = blocks.find((block) => block.kind === "picture");
  return picture && (picture.alt || "shown with the passage");
}
