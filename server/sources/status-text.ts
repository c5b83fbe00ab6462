// How sources stand, in the sentences that sync and doctor share.

import { pluralize } from "../format.ts";
import { holdingsText } from "./holdings-text.ts";
import type { SourceListing } from "./source-list.ts";
import type { SourceStatus } from "./status.ts";

export const LEFT_OVER_ADVICE = "List it again to keep it fresh. To drop its records, run floorwalker sources remove.";

export function leftOverText(status: SourceStatus): string {
  return `${status.name} is no longer under sources, and shoppers are still answered from it: ${holdingsText(status)}.`;
}

export function unmatchedText(rows: number): string {
  return `${pluralize(rows, "row")} cannot be tied to one order, and ${rows === 1 ? "is" : "are"} shown to no shopper.`;
}

/** What there is to know of a source beside its counts, with the most pressing first. */
export function describeSourceNotes({
  error,
  waiting,
  unmatchedRows,
  replacedBy,
  assignedTo,
}: SourceListing): string[] {
  const notes = [
    error,
    ...waiting,
    unmatchedRows > 0 && unmatchedText(unmatchedRows),
    replacedBy && `Replaced by ${replacedBy}.`,
    assignedTo && `Its rows belong to the orders of ${assignedTo}.`,
  ];
  return notes.filter((note) => typeof note === "string");
}

/** A connector is several sources, which one fault stops alike. Those with the same fault become one, named for all. */
export function joinFaults(faults: { name: string; error: string }[]): { name: string; error: string }[] {
  const namesByError = new Map<string, string[]>();
  for (const { name, error } of faults) namesByError.set(error, [...(namesByError.get(error) ?? []), name]);
  return [...namesByError].map(([error, names]) => ({ name: joinNames(names), error }));
}

/** "Shopify acme, products" with "Shopify acme, orders" is "Shopify acme, products and orders". */
function joinNames([first = "", ...rest]: string[]): string {
  const place = first.slice(0, first.lastIndexOf(", ") + 1);
  const others = rest.map((name) => (name.startsWith(place) ? name.slice(place.length).trim() : name));
  return new Intl.ListFormat("en-GB").format([first, ...others]);
}
