import type { Stock } from "../../../tools/catalog/records.ts";

/** A store with several locations exports no quantity. */
export function shopifyStock(isTracked: boolean, quantity: number | null, whenSoldOut: string): Stock {
  if (!isTracked) return "in_stock";
  if (quantity === null) return "unknown";
  if (quantity > 0) return "in_stock";
  return /^(?:continue|true)$/i.test(whenSoldOut) ? "backorder" : "sold_out";
}
