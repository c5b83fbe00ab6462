// Only the proof, in server/ask/, calls these. No tool is handed them.

import type { StoreReader } from "../store.ts";
import { type LoadedOrder, orderId, toShape, typedKeys } from "./records.ts";

const MAX_DIGITS = 40;

/** The id of the order that has both this number and one of these contacts. */
export function matchOrder(store: StoreReader, number: string, contactHashes: string[]): string | null {
  const row = store.get<{ id: string }>(
    `SELECT order_id AS id FROM order_numbers JOIN order_contacts USING (order_id)
     WHERE key IN (SELECT value FROM json_each(?)) AND hash IN (SELECT value FROM json_each(?))
     ORDER BY order_id = ? DESC LIMIT 1`,
    JSON.stringify(typedKeys(number)),
    JSON.stringify(contactHashes),
    orderId(number),
  );
  return row?.id ?? null;
}

/** Whether any order's number has about this many digits in a row. It tells the shape of the numbers, and no number. */
export function hasOrderWithDigits(store: StoreReader, digits: number): boolean {
  // One fewer will do, since the newest order may be the first to need another digit.
  const run = "[0-9]".repeat(Math.min(digits, MAX_DIGITS) - 1);
  return store.get("SELECT key FROM order_numbers WHERE key GLOB ? LIMIT 1", `*${run}*`) !== undefined;
}

/** Whether the store's order numbers have the shape of this one. That tells of no number. */
export function matchesOrderShape(store: StoreReader, number: string): boolean {
  return typedKeys(number).some((key) => {
    // The range lets the index skip to the keys that start with the same letters.
    const [start] = /^\D*/.exec(key) as RegExpExecArray;
    const alike = store.all<{ key: string }>(
      `SELECT key FROM (SELECT key FROM order_numbers WHERE key >= @start || '0' AND key < @start || ':' ORDER BY key LIMIT 50)
       UNION SELECT key FROM (SELECT key FROM order_numbers WHERE key >= @start || '0' AND key < @start || ':' ORDER BY key DESC LIMIT 50)`,
      { start },
    );
    return alike.some((other) => toShape(other.key) === toShape(key));
  });
}

/** The ids of a contact's orders, newest first. */
export function listOrderIds(store: StoreReader, contactHash: string, limit: number): string[] {
  const rows = store.all<{ id: string }>(
    `SELECT id FROM order_contacts JOIN orders ON id = order_id WHERE hash = ?
     ORDER BY record ->> 'placedAt' DESC, length(id) DESC, id DESC LIMIT ?`,
    contactHash,
    limit,
  );
  return rows.map(({ id }) => id);
}

export function readOrder(store: StoreReader, id: string): LoadedOrder | null {
  const row = store.get<{ record: string; as_of: string }>("SELECT record, as_of FROM orders WHERE id = ?", id);
  return row ? { ...JSON.parse(row.record), id, asOf: row.as_of } : null;
}

export function ordersLoadedAt(store: StoreReader): string | undefined {
  return store.get<{ at: string | null }>("SELECT max(as_of) AS at FROM orders")?.at ?? undefined;
}
