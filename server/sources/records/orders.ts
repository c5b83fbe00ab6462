// The orders that shoppers can prove, with their numbers and contacts.

import { type Order, orderKey, orderKeys } from "../../../tools/orders/records.ts";
import type { StoreReader } from "../../../tools/store.ts";
import { type Changes, countChange, describeOrder, describeOrderChange, emptyTally, type Tallies } from "./changes.ts";
import type { Derivation } from "./derive.ts";
import { isLive, type KnownSources } from "./freshness.ts";
import { eraseContacts } from "./listings.ts";
import {
  areDifferentOrders,
  matchOrders,
  mergeOrderRecords,
  type OrderRecord,
  type OrderRow,
  type OrderRows,
} from "./match-orders.ts";
import type { Run } from "./run.ts";
import { orderColumns } from "./supplier-orders.ts";

interface DerivedOrder extends OrderRecord {
  id: string;
  source: string;
  asOf: string;
}

export function deriveOrders({ run, sources, assignments, changes }: Derivation, number: string): void {
  const { orders, unmatched } = matchOrders(readOrderRows(run, sources, number), assignments);
  const shown = readShownOrders(run, number);
  const identified = assignOrderIds(run, number, orders, shown);
  for (const { id, own } of shown) {
    if (identified.has(id)) continue;
    run.execute("DELETE FROM orders WHERE id = ?", id);
    countChange(changes.orders.dropped, () => describeOrder(JSON.parse(own)));
  }
  for (const [id, rows] of identified) {
    const earlier = shown.find((order) => order.id === id);
    showOrder(run, mergeRows(id, rows), earlier, changes.orders);
    if (!run.get("SELECT 1 FROM forgotten_orders WHERE order_id = ?", id)) continue;
    for (const { source, contacts } of rows) if (contacts.length > 0) eraseContacts(run, source.id, number);
  }
  noteUnmatched(run, number, unmatched, changes);
}

function readOrderRows(run: Run, sources: KnownSources, number: string): OrderRow[] {
  const sql = "SELECT source, as_of, record FROM listed_orders WHERE number = ?";
  return run.lists<[string, string, string]>(sql, number).flatMap(([id, asOf, json]) => {
    const source = sources.get(id);
    if (!source) return [];
    const record: OrderRecord = JSON.parse(json);
    // Copying a file changes its time and not its data's. A connector is asked afresh, and is right as of then.
    const at = isLive(source) ? asOf : (record.order.updatedAt ?? asOf);
    return { ...record, source, asOf, at };
  });
}

/** The card's "as of" is that of its status, which a fresher sheet that has no status does not vouch for. */
function mergeRows(id: string, rows: OrderRows): DerivedOrder {
  const [lead, ...older] = rows;
  const merged = older.reduce<OrderRecord>(mergeOrderRecords, lead);
  const { source, asOf } = rows.find(({ order }) => order.status === merged.order.status) ?? lead;
  return { ...merged, contacts: merged.isForgotten ? [] : merged.contacts, id, source: source.id, asOf };
}

function showOrder(run: Run, derived: DerivedOrder, earlier: ShownOrder | undefined, tallies: Tallies): void {
  const { id, source, asOf, secretCheck, order } = derived;
  const before: Order | undefined = earlier && JSON.parse(earlier.own);
  // What a supplier said of the order that had this number is not about this one.
  if (before && isAnotherOrder(before, order)) run.execute("DELETE FROM supplier_orders WHERE order_id = ?", id);
  run.execute(
    `INSERT INTO orders (id, source, as_of, secret_check, record, own_record) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET source = excluded.source, as_of = excluded.as_of, secret_check = excluded.secret_check,
       record = excluded.record, own_record = excluded.own_record`,
    ...[id, source, asOf, secretCheck],
    ...(earlier ? orderColumns(run, id, order) : [JSON.stringify(order), null]),
  );
  putNumbers(run, derived, earlier !== undefined);
  const hasNewContacts = putContacts(run, derived, earlier ? readContacts(run, id) : []);
  if (!before) countChange(tallies.added, () => describeOrder(order));
  else if (hasNewContacts || earlier?.own !== JSON.stringify(order)) {
    countChange(tallies.changed, () => describeOrderChange(before, order));
  }
}

function isAnotherOrder(before: Order, after: Order): boolean {
  if (areDifferentOrders(before, after)) return true;
  return !(before.platformId && before.platformId === after.platformId) && before.totalE4 !== after.totalE4;
}

function putNumbers(run: Run, { id, order, aliases }: DerivedOrder, isShown: boolean): void {
  if (isShown) run.execute("DELETE FROM order_numbers WHERE order_id = ?", id);
  const keys = new Set([...orderKeys(order.number), ...aliases.map(orderKey)]);
  for (const key of keys) run.execute("INSERT INTO order_numbers VALUES (?, ?)", id, key);
}

/** Says whether they have changed. Triggers keep a forgotten person's out. */
function putContacts(run: Run, { id, contacts }: DerivedOrder, earlier: string[]): boolean {
  if (contacts.toSorted().join() === earlier.toSorted().join()) return false;
  if (earlier.length > 0) run.execute("DELETE FROM order_contacts WHERE order_id = ?", id);
  for (const hash of contacts) run.execute("INSERT INTO order_contacts VALUES (?, ?)", id, hash);
  return true;
}

function noteUnmatched(run: Run, number: string, rows: OrderRow[], { unmatched }: Changes): void {
  run.execute("DELETE FROM unmatched_orders WHERE number = ?", number);
  for (const { source, order } of rows) {
    run.execute("INSERT INTO unmatched_orders VALUES (?, ?)", number, source.id);
    const tally = unmatched[source.id] ?? emptyTally();
    unmatched[source.id] = tally;
    countChange(tally, () => order.number);
  }
}

// An order's id is its number, unless another order has that. Cases and refunds refer to the id, so an order keeps the
// one that it has whatever arrives later. No shopper sees it.

/** A number is stored in lower case, so this is part of none. */
const SEPARATOR = "~N";

interface ShownOrder {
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

function assignOrderIds(run: Run, number: string, orders: OrderRows[], shown: ShownOrder[]): Map<string, OrderRows> {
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
  keepIds(({ id }, rows) => readContacts(run, id).some((hash) => rows.some((row) => row.contacts.includes(hash))));
  keepIds(({ source }, rows) => rows.some((row) => row.source.id === source));
  for (const rows of waiting) identified.set(findFreeId(number, identified), rows);
  return identified;
}

function findFreeId(number: string, taken: Map<string, unknown>): string {
  let id = number;
  for (let count = 2; taken.has(id); count++) id = `${number}${SEPARATOR}${count}`;
  return id;
}
