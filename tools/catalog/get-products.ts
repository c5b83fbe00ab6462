import { z } from "zod";
import { notice } from "../parts.ts";
import { cut } from "../text/cut.ts";
import { defineTool, type ToolResult, toolError } from "../tool.ts";
import { MAX_CARDS, toDetailedCard } from "./card.ts";
import { detailsOf, linedUpDetails } from "./details.ts";
import { productView, quoteRequest, wishInput } from "./wish.ts";

const DESCRIPTION_LENGTH = 2000;

export const getProducts = defineTool({
  name: "get_products",
  description:
    "Shows the products that you name as detailed cards, in place of any cards shown earlier in this turn: each " +
    "option's stock, quantity prices, lead time and lines from the store's own description. You get the full " +
    "descriptions. Use it for a question about a particular product, a follow-up on cards already shown, or a " +
    "comparison.",
  input: z.object({
    ids: z.array(z.string()).min(1).describe(`Up to ${MAX_CARDS} product ids, from a search or from <context>.`),
    asked: z
      .string()
      .max(2000)
      .optional()
      .describe(
        'Keywords for a fact that the shopper asked about, as the description would put it: "dishwasher". The ' +
          "cards quote the lines that have them. Leave it out for price, stock, options and comparisons.",
      ),
    ...wishInput,
  }),
  run({ ids, asked = "", ...wish }, { catalog, isComparing }): ToolResult {
    const products = catalog.byIds(ids.slice(0, MAX_CARDS));
    if (products.length === 0) return toolError("No product has those ids. Find ids with search_catalog.");
    const compare = isComparing && products.length > 1;
    const linedUp = compare && !asked ? linedUpDetails(products) : [];
    const shown = products.map((product, index) => {
      const details = linedUp[index] ?? detailsOf(product, asked);
      return { product, details, card: toDetailedCard(product, wish, details.lines) };
    });
    const views = shown.map(({ product, card }) => ({
      ...productView(product, card),
      description: cut(product.lines.join("\n"), DESCRIPTION_LENGTH),
      leadTime: card.leadTime,
    }));
    const isSilent = shown.every(({ details }) => details.isSilent);
    return {
      view: { products: views, note: isSilent ? SILENT : undefined },
      parts: [{ type: "products", products: shown.map(({ card }) => card), compare }],
      closing: isSilent ? [notice("not_listed"), { type: "handoff" }] : quoteRequest(products, wish.quantity),
    };
  },
});

const SILENT =
  "No line has the words in `asked`. If the description answers in other words, call again with those. If you stop " +
  "here, the shopper is told that the listing does not say.";
