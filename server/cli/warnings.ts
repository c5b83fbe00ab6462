import type { Shop } from "../shop/open.ts";
import { countLockedOrders, countRows } from "../sources/counts.ts";
import { pluralize } from "../wording.ts";

/** Faults in the store's records that would otherwise show only as wrong answers. */
export function recordWarnings({ store, hash }: Shop, { mayBeEmpty = false } = {}): string[] {
  if (!mayBeEmpty && countRows(store, "sources WHERE source NOT LIKE 'console:%'") === 0) {
    return ["Nothing has been imported into this folder yet. See floorwalker import --help."];
  }
  const locked = countLockedOrders(store, hash);
  if (locked === 0) return [];
  return [
    `${pluralize(locked, "order")} cannot be looked up, having been imported under another FLOORWALKER_SECRET. ` +
      "Restore that secret, or import the orders again.",
  ];
}
