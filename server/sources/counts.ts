// Counts of the store's records, for the commands that report on them.

import type { StoreReader } from "../../tools/store.ts";
import { type Hash, secretFingerprint } from "../shop/secret.ts";

/** `from` is a table, with any WHERE clause. */
export function countRows(store: StoreReader, from: string, ...parameters: string[]): number {
  return store.get<{ count: number }>(`SELECT count(*) AS count FROM ${from}`, ...parameters)?.count ?? 0;
}

/** Their contacts were hashed under another secret, so no proof can match them. */
export function countLockedOrders(store: StoreReader, hash: Hash): number {
  return countRows(store, "orders WHERE secret_check <> ?", secretFingerprint(hash));
}
