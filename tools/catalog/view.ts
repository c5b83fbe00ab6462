// A product as the model reads it.

import type { Money } from "../money.ts";
import type { Card } from "../parts.ts";
import { shorten } from "../text/cut.ts";
import type { ToolResult } from "../tool.ts";
import { toDetailedCard } from "./card.ts";
import { splitLines } from "./lines.ts";
import { lacksImprint } from "./pricing.ts";
import type { Listing } from "./queries.ts";
import type { Selection } from "./selection.ts";

const MAX_VALUES = 40;
const MAX_LINE_LENGTH = 400;

export interface Viewed {
  product: Listing;
  /** Its lines' numbers, in the order in which they deserve the room. */
  ranked: number[];
}

/** `room` is how many characters of each listing are shown. */
export function viewProducts(viewed: Viewed[], selection: Selection, room: number): Pick<ToolResult, "view" | "shown"> {
  const fitted = viewed.map(({ product, ranked }) => ({ product, lines: fitLines(product, ranked, room) }));
  return {
    view: { products: fitted.map(({ product, lines }) => viewProduct(product, lines, selection)) },
    shown: { products: fitted.map(({ product, lines }) => ({ id: product.id, title: product.title, lines })) },
  };
}

function fitLines(product: Listing, ranked: number[], room: number): number[] {
  const lines = splitLines(product);
  const fitting: number[] = [];
  let left = room;
  for (const number of ranked) {
    const length = Math.min(lines[number - 1]?.length ?? 0, MAX_LINE_LENGTH);
    if (length > left) continue;
    fitting.push(number);
    left -= length;
  }
  return fitting;
}

function viewProduct(product: Listing, numbers: number[], selection: Selection): object {
  const card = toDetailedCard(product, selection);
  const lines = splitLines(product);
  const shown = numbers
    .toSorted((a, b) => a - b)
    .map((number) => `(${number}) ${shorten(lines[number - 1] ?? "", MAX_LINE_LENGTH)}`);
  return {
    id: card.id,
    title: card.title,
    price: describePrice(card),
    stock: card.stock,
    options: card.options?.map(describeOption).join("; "),
    chosen: card.choice && `${card.choice.label || selection.options?.join(", ")}: ${card.choice.stock}`,
    estimate: describeEstimate(card) ?? (lacksImprint(product, selection) ? "that imprint is not offered" : undefined),
    leadTime: card.leadTime,
    lines: shown.join(" ") || undefined,
    linesLeftOut: lines.length - shown.length || undefined,
  };
}

function describePrice({ price, priceVaries, formerPrice, minimumQuantity, breaks = [] }: Card): string {
  if (!price) return "not listed";
  const facts = [
    `${priceVaries ? "from " : ""}${formatAmount(price)}`,
    formerPrice && `was ${formerPrice.amount}`,
    minimumQuantity && `minimum ${minimumQuantity}`,
    ...breaks.slice(1).map((step) => `${step.price.amount} at ${step.quantity}`),
  ];
  return facts.filter(Boolean).join(", ");
}

function describeOption({ name, values }: NonNullable<Card["options"]>[number]): string {
  const listed = values.map(({ value, stock }) => (stock === "sold_out" ? `${value} (sold out)` : value));
  const more = listed.length > MAX_VALUES ? `, and ${listed.length - MAX_VALUES} more` : "";
  return `${name} ${listed.slice(0, MAX_VALUES).join(", ")}${more}`;
}

function describeEstimate({ estimate }: Card): string | undefined {
  if (!estimate) return undefined;
  const { total, quantity, unitPrice, charges } = estimate;
  return `${total.amount} for ${quantity} at ${unitPrice.amount}${charges.length > 0 ? ", with charges" : ""}`;
}

function formatAmount({ amount, currency }: Money): string {
  return `${amount} ${currency}`;
}
