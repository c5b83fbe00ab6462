// What the merchant has decided about the records. Marks lie above the sources, so they outlive every import.

import type { StoreReader } from "../../../tools/store.ts";
import { slugify } from "../words.ts";
import { isSameProduct, type MatchedProduct, type ProductIdentity, productKey } from "./match-products.ts";

/**
 * - `hidden_product`, `featured_product`: the value is the product's identity, as JSON.
 * - `hidden_passage`: the target is the passage's id.
 * - `assigned_sheet`: the target and the value are the series of a sheet, and of the export that it belongs to.
 * - `accepted_file`: the target is a source, and the value the fingerprint of the file that may go in after all.
 * - `removed_source`: the target is a source, and the value the time up to which its imports are undone.
 */
export type MarkKind = ProductMarkKind | "hidden_passage" | "assigned_sheet" | "accepted_file" | "removed_source";
export type ProductMarkKind = "hidden_product" | "featured_product";

export interface Mark {
  kind: MarkKind;
  target: string;
  value: string;
}

/** Each target's value. */
export function readMarks(store: StoreReader, kind: MarkKind): Map<string, string> {
  return new Map(store.lists<[string, string]>("SELECT target, value FROM marks WHERE kind = ?", kind));
}

/** A row's number may be another product's tomorrow, so a mark on such a product goes by its name too. */
export function toProductMark(kind: ProductMarkKind, { id, title, isRowNumber }: ProductIdentity): Mark {
  const target = isRowNumber ? `${productKey(id)}~${slugify(title)}` : id;
  return { kind, target, value: JSON.stringify({ id, title, isRowNumber }) };
}

/** Finds the targets of a product's marks of one kind. */
export type MarkFinder = (product: MatchedProduct) => string[];

export function loadProductMarks(store: StoreReader, kind: ProductMarkKind): MarkFinder {
  const byKey = new Map<string, { target: string; identity: ProductIdentity }[]>();
  for (const [target, value] of readMarks(store, kind)) {
    const key = productKey(target);
    byKey.set(key, [...(byKey.get(key) ?? []), { target, identity: JSON.parse(value) }]);
  }
  return ({ id, listings }) => {
    const marks = byKey.get(productKey(id)) ?? [];
    const own = marks.filter(({ identity }) => listings.some((listing) => isSameProduct(listing, identity)));
    return own.map(({ target }) => target);
  };
}
