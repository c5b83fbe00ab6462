import { z } from "zod";
import { parseE4 } from "../money.ts";
import { notice } from "../parts.ts";
import { shorten } from "../text/cut.ts";
import { defineTool, type ToolResult } from "../tool.ts";
import { MAX_CARDS, toCard } from "./card.ts";
import { MAX_LEFT_OUT, readFilters, type Search } from "./filters.ts";
import type { Catalog } from "./queries.ts";
import { searchProducts } from "./search.ts";
import { productView, quoteRequest, wishInput } from "./wish.ts";

const CANDIDATES_IN_VIEW = 8;
const SUMMARY_LENGTH = 240;

const input = z.object({
  query: z
    .string()
    .max(2000)
    .describe('A few keywords in the language of the catalog, ending on the thing itself: "steel bottle". "" browses.'),
  minPrice: z.number().min(0).optional().describe("For one piece, in the store's currency."),
  maxPrice: z.number().min(0).optional().describe("For one piece, in the store's currency."),
  inStock: z.boolean().optional().describe("True leaves out sold-out products."),
  sort: z.enum(["cheapest", "dearest"]).optional().describe("Leave out for the best match first."),
  without: z.array(z.string()).max(MAX_LEFT_OUT).optional().describe("Ids to leave out, to show others like them."),
  ...wishInput,
});

export const searchCatalog = defineTool({
  name: "search_catalog",
  description:
    `Finds products by keyword. The shopper at once sees the best ${MAX_CARDS} as cards with picture, price and ` +
    `stock, and you get up to ${CANDIDATES_IN_VIEW}. A later search_catalog or get_products call replaces those ` +
    "cards. For two kinds of product, make two calls in the same step.",
  input,
  run(given, { catalog }): ToolResult {
    const search = toSearch(given);
    const products = searchProducts(catalog, search, CANDIDATES_IN_VIEW);
    if (products.length === 0) return nothingFits(catalog, search);
    const found = products.map((product) => ({ product, card: toCard(product, search) }));
    const views = found.map(({ product, card }, index) => ({
      ...productView(product, card),
      summary: shorten(product.lines.join(" "), SUMMARY_LENGTH),
      shown: index < MAX_CARDS,
    }));
    return {
      view: { products: views },
      parts: [{ type: "products", products: found.slice(0, MAX_CARDS).map(({ card }) => card) }],
      closing: quoteRequest(products.slice(0, MAX_CARDS), search.quantity),
    };
  },
});

/** A filter that is given outright wins over one that is read from the query. */
function toSearch({ query, minPrice, maxPrice, ...given }: z.infer<typeof input>): Search {
  const read = readFilters(query);
  return {
    words: read.words,
    minPriceE4: toE4(minPrice) ?? read.minPriceE4,
    maxPriceE4: toE4(maxPrice) ?? read.maxPriceE4,
    inStock: given.inStock ?? read.inStock,
    sort: given.sort ?? read.sort,
    options: given.options ?? read.options,
    quantity: given.quantity ?? read.quantity,
    colors: given.colors ?? read.colors,
    without: given.without,
  };
}

function toE4(price: number | undefined): number | undefined {
  return price === undefined ? undefined : (parseE4(price.toFixed(4)) ?? undefined);
}

function nothingFits(catalog: Catalog, { words }: Search): ToolResult {
  return {
    view: {
      products: [],
      ...leadsFor(catalog, words),
      otherwise: "If you stop, the shopper is told that nothing matched.",
    },
    parts: [{ type: "products", products: [] }],
    closing: [notice("no_products"), { type: "handoff" }],
  };
}

/** What the model needs for a second try: which filter to loosen, or how this catalog words things. */
function leadsFor(catalog: Catalog, words: string): object {
  const unfiltered = searchProducts(catalog, { words }, MAX_CARDS);
  if (unfiltered.length > 0) {
    return {
      withoutFilters: unfiltered.map((product) => productView(product, toCard(product))),
      note: "These match the keywords but not the filters, and are not shown. Show one only if it would really do.",
    };
  }
  return {
    someTitles: searchProducts(catalog, { words: "" }, CANDIDATES_IN_VIEW).map(({ title }) => title),
    note: "No product has these keywords. Try once more with a synonym or a broader word, in the language of these titles.",
  };
}
