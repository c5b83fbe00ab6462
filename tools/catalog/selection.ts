// What a shopper has said about the product that they want: its options, how many, and with what imprint.

import { z } from "zod";

export const MAX_OPTIONS = 8;
export const MAX_QUANTITY = 1_000_000;
export const MAX_IMPRINT_COLORS = 12;

const options = z.array(z.string().max(80)).max(MAX_OPTIONS);
const quantity = z.int().min(1).max(MAX_QUANTITY);

export const selectionSchema = z.object({
  options: options.optional().describe('Such as ["Navy", "XL"] or ["7.5"].'),
  quantity: quantity.optional(),
  /** 0 is no imprint. Left out, the listing's usual charges apply, for one color. */
  imprintColors: z.int().min(0).max(MAX_IMPRINT_COLORS).optional(),
  /** In place of `quantity`: so many of each variant, which count together toward a price break. */
  split: z.array(z.object({ options, quantity })).max(MAX_OPTIONS).optional(),
});

export type Selection = z.infer<typeof selectionSchema>;

export function totalQuantity({ quantity, split }: Selection): number | undefined {
  return split?.length ? split.reduce((sum, part) => sum + part.quantity, 0) : quantity;
}

export function hasQuantityOrImprint(selection: Selection): boolean {
  return totalQuantity(selection) !== undefined || selection.imprintColors !== undefined;
}
