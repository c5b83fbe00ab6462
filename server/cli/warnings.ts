import type { Shop } from "../shop/open.ts";
import { secretCheck } from "../shop/secret.ts";
import { counted } from "../wording.ts";

/** Faults in the store's records that would otherwise show only as wrong answers. */
export function warningsFor({ store, hash }: Shop, { mayBeEmpty = false } = {}): string[] {
  const count = (from: string, ...parameters: string[]): number =>
    store.get<{ count: number }>(`SELECT count(*) AS count FROM ${from}`, ...parameters)?.count ?? 0;
  if (!mayBeEmpty && count("sources WHERE source NOT LIKE 'console:%'") === 0)
    return ["Nothing has been imported into this folder yet. See floorwalker import --help."];
  const stale = count("orders WHERE secret_check <> ?", secretCheck(hash));
  if (stale === 0) return [];
  return [
    `${counted(stale, "order")} cannot be looked up, having been imported under another FLOORWALKER_SECRET. ` +
      "Restore that secret, or import the orders again.",
  ];
}
