// An order's id is its number, unless another order has that. Cases and refunds refer to the id, so an order keeps the
// one that it has whatever arrives later. No shopper sees it.

import type { StoreReader } from "../../../tools/store.ts";
import type { OrderRows } from "../rules/match-orders.ts";

/** A number is stored in lower case, so this is part of none. */
const SEPARATOR = "~N";

export interface ShownOrder {
  id: string;
  source: string;
  /** The order as JSON, without what suppliers have added. */
  own: string;
}

export function readShownOrders(store: StoreReader, number: string): ShownOrder[] {
  return store.all<ShownOrder>(
    `SELECT id, source, coalesce(own_record, record) AS own FROM orders
     WHERE id = :number OR (id > :number || '${SEPARATOR}' AND id < :number || '${SEPARATOR}:')`,
    { number },
  );
}

/** The number that an order's id was made from. */
export function stripIdSuffix(id: string): string {
  return id.split(SEPARATOR)[0] as string;
}

export function readContacts(store: StoreReader, id: string): string[] {
  return store.lists<[string]>("SELECT hash FROM order_contacts WHERE order_id = ?", id).flat();
}

export function assignOrderIds(
  store: StoreReader,
  number: string,
  orders: OrderRows[],
  shown: ShownOrder[],
): Map<string, OrderRows> {
  const identified = new Map<string, OrderRows>();
  const waiting = new Set(orders);
  function keepIds(isMatch: (earlier: ShownOrder, rows: OrderRows) => boolean): void {
    for (const rows of waiting) {
      const earlier = shown.find((one) => !identified.has(one.id) && isMatch(one, rows));
      if (!earlier) continue;
      identified.set(earlier.id, rows);
      waiting.delete(rows);
    }
  }
  keepIds(() => orders.length === 1 && shown.length === 1);
  keepIds(({ id }, rows) => readContacts(store, id).some((hash) => rows.some((row) => row.contacts.includes(hash))));
  keepIds(({ source }, rows) => rows.some((row) => row.source.id === source));
  for (const rows of waiting) identified.set(findFreeId(number, identified), rows);
  return identified;
}

function findFreeId(number: string, taken: Map<string, unknown>): string {
  let id = number;
  for (let count = 2; taken.has(id); count++) id = `${number}${SEPARATOR}${count}`;
  return id;
}
