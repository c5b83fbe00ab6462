// What the two catalog tools share: how the model states a wish, and how it is shown a product.

import { z } from "zod";
import type { Card, Part } from "../parts.ts";
import { describeOptions } from "./card.ts";
import { MAX_COLORS, MAX_QUANTITY } from "./filters.ts";
import { isSoldInBulk } from "./pricing.ts";
import type { Listing } from "./queries.ts";

export const MAX_OPTIONS = 8;
const VALUES_IN_VIEW = 20;
/** Someone who wants this many is a bulk buyer, even at a store that lists no quantity prices. */
const BULK_QUANTITY = 12;

export const wishInput = {
  options: z
    .array(z.string().max(80))
    .max(MAX_OPTIONS)
    .optional()
    .describe('Option values asked for, such as ["Navy", "XL"].'),
  quantity: z
    .int()
    .min(1)
    .max(MAX_QUANTITY)
    .optional()
    .describe("How many pieces the shopper wants. Adds an exact estimate to each card, so never do that sum yourself."),
  colors: z.int().min(1).max(MAX_COLORS).optional().describe("How many colors their printed logo has, if they said."),
};

export function productView(product: Listing, card: Card): object {
  return {
    id: card.id,
    title: card.title,
    price: card.price ? `${card.priceVaries ? "from " : ""}${card.price.amount} ${card.price.currency}` : "not listed",
    available: card.available ?? "unknown",
    minimumQuantity: card.minimumQuantity,
    options: describeOptions(product.variants)?.map(({ name, values }) => {
      const listed = values.slice(0, VALUES_IN_VIEW);
      return `${name}: ${listed.map(({ value, stock }) => (stock === "sold_out" ? `${value} (sold out)` : value)).join(", ")}`;
    }),
    choice: card.choice,
    estimate: card.estimate,
  };
}

/** An estimate is not a quote, so a bulk buyer is offered a person who can give one. */
export function quoteRequest(products: Listing[], quantity: number | undefined): Part[] {
  const isBulk = quantity !== undefined && (quantity >= BULK_QUANTITY || products.some(isSoldInBulk));
  return isBulk ? [{ type: "handoff" }] : [];
}
