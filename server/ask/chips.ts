// The replies that go with a question to the shopper: the colors, sizes or prices that these products really have.

import type { Answer } from "../../tools/answer.ts";
import { describeOptions } from "../../tools/catalog/card.ts";
import { findColorLimit, offersImprint } from "../../tools/catalog/imprint.ts";
import { cheapest } from "../../tools/catalog/pricing.ts";
import type { Listing } from "../../tools/catalog/queries.ts";
import { E4 } from "../../tools/money.ts";
import { fold } from "../../tools/text/terms.ts";
import { REQUESTS } from "../../tools/text/word-lists.ts";
import { toSite } from "../config/schema.ts";
import { fillPlaceholders } from "../languages/wording.ts";
import type { Turn } from "./context.ts";
import type { FixedLines } from "./fixed-lines.ts";

const MAX_CHIPS = 8;
const MAX_PRICE_BANDS = 3;
const USUAL_IMPRINT_COLORS = 3;
/** A price band ends at one of these times a power of ten. */
const ROUND_FIGURES = [1, 1.5, 2, 2.5, 3, 4, 5, 7.5, 10];

type Question = Exclude<Answer["ask"], "none" | "order">;

export function listChips(
  question: Question,
  products: Listing[],
  turn: Turn,
  fixed: FixedLines,
): string[] | undefined {
  const chips = [...new Set(listAll(question, products, turn, fixed))].slice(0, MAX_CHIPS);
  return chips.length > 0 ? chips : undefined;
}

function listAll(question: Question, products: Listing[], turn: Turn, fixed: FixedLines): string[] {
  switch (question) {
    case "use":
      return turn.deps.config().verbs.search_catalog > 0 ? turn.context.catalog.overview().aisles : [];
    case "which_product":
      return products.map(({ title }) => title);
    case "budget":
      return listPriceBands(products, turn, fixed);
    case "quantity":
      return listQuantities(products);
    case "imprint_colors":
      return listImprints(products, fixed);
    default:
      return listOptionValues(products, question);
  }
}

/** Each band has a product that the one below lacks. */
function listPriceBands(products: Listing[], { context, deps }: Turn, { wording, language }: FixedLines): string[] {
  const { titles, categories } = context.catalog.overview();
  const inCatalog =
    titles.length > 0 ? titles.map(({ priceE4 }) => priceE4) : categories.map(({ lowestE4 }) => lowestE4);
  const own = products.map(({ variants, minimumQuantity }) => cheapest(variants, minimumQuantity)?.priceE4);
  const pricesE4 = (own.length > 1 ? own : inCatalog).flatMap((priceE4) => priceE4 ?? []).sort((a, b) => a - b);
  const currency = products[0]?.currency ?? toSite(deps.config()).currency;
  const format = new Intl.NumberFormat(language, {
    style: "currency",
    currency,
    maximumFractionDigits: 0,
    numberingSystem: "latn",
  });
  return Array.from({ length: Math.min(MAX_PRICE_BANDS, pricesE4.length) }, (_, band) => {
    const priceE4 = pricesE4[Math.floor(((band + 1) * pricesE4.length) / (MAX_PRICE_BANDS + 1))] as number;
    return fillPlaceholders(wording.chip_under, { price: format.format(roundUp(priceE4 / E4)) });
  });
}

function roundUp(price: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(price)));
  const figures = ROUND_FIGURES.map((figure) => figure * power).filter(Number.isInteger);
  return figures.find((figure) => figure > price) ?? 10 * power;
}

function listQuantities(products: Listing[]): string[] {
  const breaks = products.flatMap(({ variants }) => variants.flatMap((variant) => variant.breaks));
  const quantities = [
    ...products.map(({ minimumQuantity }) => minimumQuantity),
    ...breaks.map((step) => step.quantity),
  ];
  return quantities
    .filter((quantity) => quantity > 1)
    .sort((a, b) => a - b)
    .map(String);
}

function listImprints(products: Listing[], { wording }: FixedLines): string[] {
  const most = Math.max(0, ...products.map((product) => findColorLimit(product)?.colors ?? USUAL_IMPRINT_COLORS));
  const counts = Array.from({ length: most + 1 }, (_, colors) => colors);
  const named = [wording.chip_no_imprint, wording.chip_one_color];
  return counts
    .filter((colors) => products.some((product) => offersImprint(product, product.variants, colors)))
    .map((count) => named[count] ?? fillPlaceholders(wording.chip_colors, { count }));
}

/** The values that can be had, of the option that is asked about or else of the first that leaves a choice. */
function listOptionValues(products: Listing[], asked: "size" | "color" | "option"): string[] {
  const names = asked === "option" ? [""] : REQUESTS.phrases(asked).map(fold);
  const options = products.flatMap(({ variants }) => describeOptions(variants) ?? []);
  const fitting = options.filter(({ name }) => names.some((wanted) => fold(name).includes(wanted)));
  const first = fitting.find(({ values }) => values.length > 1) ?? fitting[0];
  const values = fitting.flatMap(({ name, values }) => (name === first?.name ? values : []));
  return values.filter(({ stock }) => stock !== "sold_out").map(({ value }) => value);
}
