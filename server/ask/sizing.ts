// A question of size or fit is about the product in view, whose chart may be its own or one of several on the pages.

import { sizeChartOf } from "../../tools/catalog/chart.ts";
import type { Listing } from "../../tools/catalog/queries.ts";
import type { Part } from "../../tools/parts.ts";
import type { Turn } from "./turn.ts";

function productInView({ context, memory, pageProductId }: Turn): Listing | undefined {
  const onlyCard = memory.cardIds?.length === 1 ? memory.cardIds[0] : undefined;
  const id = pageProductId ?? onlyCard;
  return id ? context.catalog.byIds([id])[0] : undefined;
}

/** The product's own chart, which needs no choosing and so no model. */
export function ownSizeChart(turn: Turn): Part | undefined {
  const product = turn.reading.asksForSizes && turn.shop.config.verbs.get_products > 0 && productInView(turn);
  return product ? sizeChartOf(product) : undefined;
}

/** What to look up for a policy question: for one of size, the kind of product too. */
export function withSizedProduct(turn: Turn, question: string): string {
  if (!turn.reading.asksForSizes) return question;
  const product = productInView(turn);
  return [question, "size chart", product?.title, product?.category].filter(Boolean).join(" ");
}
