import { z } from "zod";
import { pointAt } from "../answer.ts";
import { WORDS_ALONE } from "../meaning.ts";
import { parseE4 } from "../money.ts";
import { defineTool, type ToolContext, type ToolResult } from "../tool.ts";
import { MAX_CARDS } from "./card.ts";
import { MAX_LEFT_OUT, readFilters, type Search } from "./filters.ts";
import { findProducts } from "./find.ts";
import { rankLines } from "./lines.ts";
import type { Catalog } from "./queries.ts";
import { searchProducts } from "./search.ts";
import { selectionSchema } from "./selection.ts";
import { viewProducts } from "./view.ts";

const MAX_RESULTS = 8;
/** Characters of description, shared among the results. */
const ROOM = 4800;
const LINES_ON_A_CARD = 2;

export const searchInput = z.object({
  query: z.string().max(2000).describe('Keywords or a need, in the language of the catalog. "" browses.'),
  category: z.string().max(200).optional(),
  exclude: z.array(z.string().max(80)).max(MAX_LEFT_OUT).optional().describe("Words that it must not have."),
  without: z.array(z.string()).max(MAX_LEFT_OUT).optional().describe("Ids to leave out."),
  minPrice: z.number().min(0).optional(),
  maxPrice: z.number().min(0).optional(),
  inStock: z.boolean().optional(),
  onSale: z.boolean().optional(),
  sort: z.enum(["cheapest", "dearest"]).optional(),
  ...selectionSchema.omit({ split: true }).shape,
});

export type SearchInput = z.infer<typeof searchInput>;

export const searchCatalog = defineTool({
  name: "search_catalog",
  description: `Finds up to ${MAX_RESULTS} products. Prices are for one piece.`,
  input: searchInput,
  async run(input, context): Promise<ToolResult> {
    const search = toSearch(input, context.catalog);
    const { products, isExact } = await findProducts(context, search, MAX_RESULTS);
    if (products.length === 0) return describeNoMatch(context, search);
    // By words alone, since a search must not wait for the lines of eight products to be read for their meaning.
    const lines = await Promise.all(products.map((product) => rankLines(product, search.words, WORDS_ALONE)));
    const viewed = products.map((product, index) => ({ product, ranked: lines[index]?.all ?? [] }));
    const { options, quantity, imprintColors } = search;
    const pointers = products
      .slice(0, MAX_CARDS)
      .map(({ id }, index) => pointAt(id, lines[index]?.answering.slice(0, LINES_ON_A_CARD), options));
    const { view, shown } = viewProducts(viewed, search, ROOM / products.length);
    return {
      view: { ...view, note: isExact ? undefined : "None has every word. These are the closest." },
      shown,
      answer: {
        lead: isExact ? "found" : "closest",
        ask: isExact ? "none" : "use",
        products: pointers,
        quantity,
        imprintColors,
      },
    };
  },
});

/** A filter that is given outright wins over one that is read from the query. */
function toSearch({ query, minPrice, maxPrice, ...given }: SearchInput, catalog: Catalog): Search {
  const outright = { ...given, minPriceE4: toE4(minPrice), maxPriceE4: toE4(maxPrice) };
  const defined = Object.entries(outright).filter(([, value]) => value !== undefined);
  return { ...readFilters(query, catalog), ...Object.fromEntries(defined) };
}

function toE4(price: number | undefined): number | undefined {
  return price === undefined ? undefined : (parseE4(price.toFixed(4)) ?? undefined);
}

/** It shows the model what a looser search would find, which saves it a call. */
function describeNoMatch({ catalog }: ToolContext, search: Search): ToolResult {
  const answer = { lead: "no_products", offerPerson: true } as const;
  const unfiltered = search.words.trim() ? searchProducts(catalog, { words: search.words }, MAX_CARDS) : [];
  if (unfiltered.length === 0) return { view: { products: [] }, answer };
  const viewed = unfiltered.map((product) => ({ product, ranked: [] }));
  const { view, shown } = viewProducts(viewed, search, 0);
  return { view: { products: [], withoutFilters: view }, shown, answer };
}
