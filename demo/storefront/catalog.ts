// The catalog as the storefront shows it: categories, options, stock and prices.

import type { PriceBreak, Product, Stock, Variant } from "../../tools/catalog/records.ts";
import { toMoney } from "../../tools/money.ts";
import { SHOP } from "./shop.ts";

export interface Category {
  name: string;
  /** The id of its section on the home page. */
  anchor: string;
  products: Product[];
}

/** Categories come in the order of their first product. */
export function groupByCategory(products: Product[]): Category[] {
  const categories = new Map<string, Category>();
  for (const product of products) {
    const name = product.category ?? "More products";
    const category = categories.get(name) ?? { name, anchor: name.toLowerCase().replaceAll(" ", "-"), products: [] };
    category.products.push(product);
    categories.set(name, category);
  }
  return [...categories.values()];
}

export const STOCK_LABELS: Record<Stock, string> = {
  in_stock: "In stock",
  sold_out: "Sold out",
  made_to_order: "Made to order",
  backorder: "On backorder",
  unknown: "Ask about stock",
};

export function optionNames(variants: Variant[]): string[] {
  return [...new Set(variants.flatMap(({ options }) => options.map(({ name }) => name)))];
}

export function optionValue(variant: Variant, name: string): string | undefined {
  return variant.options.find((option) => option.name === name)?.value;
}

export function optionValues(variants: Variant[], name: string): string[] {
  return [...new Set(variants.flatMap((variant) => optionValue(variant, name) ?? []))];
}

export function formatPrice(priceE4: number): string {
  return `$${toMoney(priceE4, SHOP.currency).amount}`;
}

export function formatQuantity(quantity: number): string {
  return quantity.toLocaleString("en-US");
}

/** Every unit price of a variant with the quantity it starts at. Empty when the price is by quote. */
function priceSteps(variant: Variant, minimumQuantity: number): PriceBreak[] {
  const startsAtMinimum = variant.breaks.some(({ quantity }) => quantity <= minimumQuantity);
  if (startsAtMinimum || variant.priceE4 === null) return variant.breaks;
  return [{ quantity: minimumQuantity, priceE4: variant.priceE4 }, ...variant.breaks];
}

export function lowestPrice(product: Product): PriceBreak | undefined {
  const steps = product.variants.flatMap((variant) => priceSteps(variant, product.minimumQuantity));
  return steps.toSorted((a, b) => a.priceE4 - b.priceE4)[0];
}

export interface PriceList {
  variants: Variant[];
  steps: PriceBreak[];
}

/** Variants that cost the same at every quantity share one list. */
export function priceLists(product: Product): PriceList[] {
  const lists = new Map<string, PriceList>();
  for (const variant of product.variants) {
    const steps = priceSteps(variant, product.minimumQuantity);
    if (steps.length === 0) continue;
    const key = JSON.stringify(steps);
    const list = lists.get(key) ?? { variants: [], steps };
    list.variants.push(variant);
    lists.set(key, list);
  }
  return [...lists.values()];
}
