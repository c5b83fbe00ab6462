// Cards are drawn from the record alone. The model chooses which products, never what is said about them.

import type { Money } from "../money.ts";
import { toMoney } from "../money.ts";
import type { Card } from "../parts.ts";
import type { Choice } from "./options.ts";
import { choose, hasAll, isAvailable, nameMissing, summarizeStock } from "./options.ts";
import { buildEstimate, cheapest, unitPriceE4 } from "./pricing.ts";
import type { Listing } from "./queries.ts";
import type { Option, Variant } from "./records.ts";
import { type Selection, totalQuantity } from "./selection.ts";

export const MAX_CARDS = 4;

/** `shopperWords` lets the card name an option that the product lacks. */
export function toCard(product: Listing, selection: Selection = {}, shopperWords = ""): Card {
  const { minimumQuantity, currency } = product;
  const lowest = cheapest(product.variants, minimumQuantity);
  const formerE4 = lowest?.variant.formerPriceE4;
  const choice = choose(product, selection.options ?? []);
  const prices = new Set(product.variants.map((variant) => unitPriceE4(variant, minimumQuantity)));
  const quantity = totalQuantity(selection);
  return {
    id: product.id,
    title: product.title,
    url: product.url,
    image: (choice.label && choice.variants[0]?.image) || product.image,
    price: lowest && toMoney(lowest.priceE4, currency),
    available: isAvailable(product.variants),
    priceVaries: prices.size > 1 || undefined,
    formerPrice: lowest && formerE4 && formerE4 > lowest.priceE4 ? toMoney(formerE4, currency) : undefined,
    minimumQuantity: minimumQuantity > 1 ? minimumQuantity : undefined,
    choice: describeChoice(product, choice, shopperWords),
    estimate: buildEstimate(product, selection),
    leadTime: (quantity && product.leadTime) || undefined,
    cartUrl: buildCartUrl(product, choice.variants, quantity),
  };
}

/** The card with its stock, every option's stock, and the quantity breaks. */
export function toDetailedCard(product: Listing, selection: Selection = {}, shopperWords = ""): Card {
  const choice = choose(product, selection.options ?? []);
  const variants = choice.variants.length > 0 ? choice.variants : product.variants;
  return {
    ...toCard(product, selection, shopperWords),
    stock: summarizeStock(product.variants),
    options: describeOptions(product.variants, choice.chosen),
    breaks: describeBreaks(product, variants),
    leadTime: product.leadTime ?? undefined,
  };
}

function lowestPrice(product: Listing, variants: Variant[], quantity: number): Money | null {
  const lowest = cheapest(variants, quantity);
  return lowest && toMoney(lowest.priceE4, product.currency);
}

function describeChoice(product: Listing, choice: Choice, shopperWords: string): Card["choice"] {
  const { label, values, variants, missing } = choice;
  if (variants.length === 0) {
    return { label: label || nameMissing(missing, shopperWords), values, stock: "not_made", price: null };
  }
  if (!label) return undefined;
  return {
    label,
    values,
    stock: summarizeStock(variants),
    price: lowestPrice(product, variants, product.minimumQuantity),
  };
}

/** With Navy chosen, each size has the stock of that size in Navy. */
export function describeOptions(variants: Variant[], chosen: Option[] = []): Card["options"] {
  const byName = new Map<string, Map<string, Variant[]>>();
  for (const variant of variants) {
    for (const { name, value } of variant.options) {
      const byValue = byName.get(name) ?? new Map<string, Variant[]>();
      byName.set(name, byValue.set(value, [...(byValue.get(value) ?? []), variant]));
    }
  }
  if (byName.size === 0) return undefined;
  return [...byName].map(([name, byValue]) => {
    const others = chosen.filter((option) => option.name !== name);
    const values = [...byValue].map(([value, having]) => {
      const fitting = having.filter((variant) => hasAll(variant, others));
      return { value, stock: fitting.length > 0 ? summarizeStock(fitting) : ("not_made" as const) };
    });
    return { name, values };
  });
}

function describeBreaks(product: Listing, variants: Variant[]): Card["breaks"] {
  const steps = variants.flatMap((variant) => variant.breaks.map(({ quantity }) => quantity));
  if (steps.length === 0) return undefined;
  const quantities = new Set([product.minimumQuantity, ...steps.filter((step) => step > product.minimumQuantity)]);
  return [...quantities]
    .sort((a, b) => a - b)
    .flatMap((quantity) => {
      const price = lowestPrice(product, variants, quantity);
      return price ? [{ quantity, price }] : [];
    });
}

/**
 * A link that puts one variant in the store's own cart. Only the shopper's click follows it, and it pays for nothing.
 * Undefined until the shopper's choice leaves a single variant that can be bought.
 */
function buildCartUrl(product: Listing, chosen: Variant[], askedQuantity = 1): string | undefined {
  const { platform, url } = product;
  const [variant] = chosen;
  if (!platform || !url || !variant || chosen.length > 1) return undefined;
  if (!variant.id || !/^\d+$/.test(variant.id) || variant.stock === "sold_out" || variant.priceE4 === null)
    return undefined;

  const quantity = String(Math.max(askedQuantity, product.minimumQuantity));
  // Shopify's /cart/ID:N would replace the cart and go straight to checkout. /cart/add keeps what is in it.
  const link = platform === "shopify" ? new URL("/cart/add", url) : new URL(url);
  link.searchParams.set(platform === "shopify" ? "id" : "add-to-cart", variant.id);
  link.searchParams.set("quantity", quantity);
  return link.href;
}
