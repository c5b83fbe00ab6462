import type { Stock, Variant } from "../../tools/catalog/records.ts";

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
