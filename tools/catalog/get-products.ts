import { z } from "zod";
import { type Answer, pointAt } from "../answer.ts";
import { defineTool, type ToolResult, toolError } from "../tool.ts";
import { MAX_CARDS } from "./card.ts";
import { pickLinesToCompare, type RankedLines, rankLines, splitLines } from "./lines.ts";
import type { Listing } from "./queries.ts";
import { selectionSchema } from "./selection.ts";
import { viewProducts } from "./view.ts";

const MAX_IDS = 2 * MAX_CARDS;
/** Characters of description, shared among the products asked for. */
const ROOM = 6000;

export const getProducts = defineTool({
  name: "get_products",
  description: `Reads up to ${MAX_IDS} listings in full. With a quantity, works out each one's estimate.`,
  input: z.object({
    ids: z.array(z.string()).min(1),
    asked: z.string().max(2000).optional().describe("The fact wanted, if any."),
    ...selectionSchema.shape,
  }),
  async run({ ids, asked, ...selection }, { catalog, meaning }): Promise<ToolResult> {
    const byTitle = new Map(catalog.overview().titles.map(({ id, title }) => [title, id]));
    const products = ids.slice(0, MAX_IDS).flatMap((id) => catalog.byIds([id, byTitle.get(id) ?? id])[0] ?? []);
    if (products.length === 0) return toolError("No product has those ids. Find ids with search_catalog.");
    const ranked = asked ? await Promise.all(products.map((product) => rankLines(product, asked, meaning))) : undefined;
    const viewed = products.map((product, index) => ({
      product,
      ranked: ranked?.[index]?.all ?? listLineNumbers(product),
    }));
    const { options, ...amounts } = selection;
    const answer = ranked ? answerFact(products, ranked) : answerWithDetails(products);
    const pointers = answer.products?.map((pointer) => ({ ...pointer, options }));
    return {
      ...viewProducts(viewed, selection, ROOM / products.length),
      answer: { ...answer, ...amounts, products: pointers },
    };
  },
});

function listLineNumbers(product: Listing): number[] {
  return splitLines(product).map((_, index) => index + 1);
}

function answerFact(products: Listing[], ranked: RankedLines[]): Partial<Answer> {
  const pointers = products.map(({ id }, index) => pointAt(id, ranked[index]?.answering));
  if (pointers.every(({ lines }) => lines.length === 0)) {
    return { lead: "not_listed", products: pointers, offerPerson: true };
  }
  return { lead: "listing", products: pointers };
}

function answerWithDetails(products: Listing[]): Partial<Answer> {
  const lines = pickLinesToCompare(products);
  return { products: products.map(({ id }, index) => pointAt(id, lines[index])), showOptions: true };
}
