// Prices at a quantity, worked out in whole numbers. The model never does this sum.

import { lineTotalE4, toMoney } from "../money.ts";
import type { Estimate } from "../parts.ts";
import type { Listing } from "./queries.ts";
import type { Product, Variant } from "./records.ts";

export function unitPriceE4(variant: Variant, quantity: number): number | null {
  return variant.breaks.findLast((step) => step.quantity <= quantity)?.priceE4 ?? variant.priceE4;
}

/** Of the variants that have a price at this quantity, the one that costs least. */
export function cheapest(variants: Variant[], quantity: number): { variant: Variant; priceE4: number } | null {
  let best: { variant: Variant; priceE4: number } | null = null;
  for (const variant of variants) {
    const priceE4 = unitPriceE4(variant, quantity);
    if (priceE4 !== null && (!best || priceE4 < best.priceE4)) best = { variant, priceE4 };
  }
  return best;
}

export function isSoldInBulk(product: Product): boolean {
  return product.minimumQuantity > 1 || product.charges.length > 0 || product.variants.some(hasBreaks);
}

function hasBreaks(variant: Variant): boolean {
  return variant.breaks.length > 0;
}

export function estimateFor(
  product: Listing,
  variants: Variant[],
  askedQuantity: number,
  colors: number,
): Estimate | undefined {
  const { currency } = product;
  const quantity = Math.max(askedQuantity, product.minimumQuantity);
  const unitE4 = cheapest(variants, quantity)?.priceE4;
  if (unitE4 === undefined) return undefined;

  const counts = { order: 1, color: colors, piece: quantity };
  const subtotalE4 = lineTotalE4(unitE4, quantity, currency);
  const charges: Estimate["charges"] = [];
  const unknownCharges: string[] = [];
  let totalE4 = subtotalE4;
  for (const { name, per, priceE4 } of product.charges) {
    if (priceE4 === null) {
      unknownCharges.push(name);
      continue;
    }
    const count = counts[per];
    const chargeE4 = lineTotalE4(priceE4, count, currency);
    charges.push({ name, per, count, unitPrice: toMoney(priceE4, currency), total: toMoney(chargeE4, currency) });
    totalE4 += chargeE4;
  }
  return {
    quantity,
    askedQuantity,
    unitPrice: toMoney(unitE4, currency),
    subtotal: toMoney(subtotalE4, currency),
    charges,
    unknownCharges,
    total: toMoney(totalE4, currency),
  };
}
