import type { Wish } from "../../tools/catalog/card.ts";
import type { Route } from "./router.ts";

/** What code carries from one turn to the next. It is stored as JSON, so a new field must be optional. */
export interface Memory {
  /** The product whose page the shopper was last on. */
  pageProductId?: string;
  /** The cards last shown, in order. */
  cardIds?: string[];
  /** The quantity and options last asked for. */
  wish?: Wish;
  /** The last turn's quotes and subjects. */
  passageIds?: string[];
  routes?: Route[];
  waiting?: Waiting;
}

/** A question about an order that is waiting on a proof, with the pieces given so far. */
export interface Waiting {
  number?: string;
  contactHashes?: string[];
  /** The question was one that only a person can settle, such as whether this order can be returned. */
  needsPerson?: boolean;
  expiresAt: number;
}
