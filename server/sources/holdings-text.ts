import { pluralize } from "../format.ts";
import type { Holdings } from "./sync/holdings.ts";

/** "59 products, 31 passages". */
export function holdingsText({ products, orders, passages }: Holdings): string {
  const held = Object.entries({ product: products, order: orders, passage: passages }).filter(([, count]) => count > 0);
  return held.map(([noun, count]) => pluralize(count, noun)).join(", ") || "no records";
}
