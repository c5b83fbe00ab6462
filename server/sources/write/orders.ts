import type Database from "better-sqlite3";
import { type Order, orderId, orderKey, orderKeys } from "../../../tools/orders/records.ts";
import { cut } from "../../../tools/text/cut.ts";
import { emailHashes, phoneHashes, secretFingerprint } from "../../config/secret.ts";
import type { OrderEntry } from "../entries.ts";
import { MAX_LABEL_LENGTH } from "../limits.ts";
import { daysBefore } from "../sync/pass.ts";
import type { Run } from "./run.ts";
import { orderColumns, SUPPLIER_ROWS, type SupplierRow } from "./supplier-orders.ts";

interface Stored {
  source: string;
  as_of: string;
  secret_check: string;
  record: string;
  /** When the worker last read its source, if it does. */
  synced_at: string | null;
}

/** False when the order has no contact, so that nobody could prove it. */
export function putOrder(run: Run, source: string, entry: OrderEntry): boolean {
  const id = orderId(entry.order.number);
  const hashes = [
    ...entry.emails.flatMap((email) => emailHashes(email, run.hash)),
    ...entry.phones.flatMap((phone) => phoneHashes(phone, run.hash)),
  ];
  const stored = readStored(run, id);
  if (stored && entry.isPartial) return hashes.length > 0;

  const isSame = stored?.secret_check === secretFingerprint(run.hash) && matchesByIdElseTotal(stored, entry.order);
  if (!isSame) run.execute("DELETE FROM orders WHERE id = ?", id);
  if (isSame && isFresher(stored, source, entry.order, run)) {
    // An export can still bring the email that an API withholds, but an old one cannot bring back a changed email.
    return hasContact(run, id) || addContacts(run, id, hashes);
  }
  putRecord(run, id, source, entry);
  if (entry.withholdsContacts) return hasContact(run, id);
  run.execute("DELETE FROM order_contacts WHERE order_id = ?", id);
  return addContacts(run, id, hashes);
}

/**
 * Moves `as_of` on for the orders that the last sync vouched for, now that their source reports no change to them.
 * One that a full reading did not list is left behind for good, and so is one too old for the source to report on.
 */
export function confirmOrders(
  database: Database.Database,
  source: string,
  { last, now, days }: { last: string; now: string; days?: number },
): void {
  const placedFrom = days ? daysBefore(Date.parse(now), days) : "";
  database
    .prepare(
      `UPDATE orders SET as_of = :now
       WHERE as_of >= :last AND as_of < :now AND source = :source AND coalesce(record ->> 'placedAt', '') >= :placedFrom`,
    )
    .run({ source, last, now, placedFrom });
}

function readStored(run: Run, id: string): Stored | undefined {
  const sql = `SELECT source, as_of, secret_check, coalesce(own_record, record) AS record, read_at AS synced_at
               FROM orders LEFT JOIN syncs USING (source) WHERE id = ?`;
  return run.prepared(sql).get(id) as Stored | undefined;
}

/** Another store's order can have the same number, and must not be opened by this one's contacts. */
function matchesByIdElseTotal(stored: Stored, order: Order): boolean {
  const earlier: Order = JSON.parse(stored.record);
  if (earlier.platformId && order.platformId) return earlier.platformId === order.platformId;
  return earlier.totalE4 === order.totalE4;
}

/** An export that does not date its orders never overwrites what a working connector has read. */
function isFresher(stored: Stored, source: string, order: Order, run: Run): boolean {
  const { updatedAt }: Order = JSON.parse(stored.record);
  if (!updatedAt || stored.source === source) return false;
  if (order.updatedAt) return Date.parse(order.updatedAt) < Date.parse(updatedAt);
  return stored.synced_at !== null && stored.as_of >= daysBefore(Date.parse(run.loadedAt), 1);
}

function putRecord(run: Run, id: string, source: string, { order, aliases }: OrderEntry): void {
  const items = order.items.map((item) => ({ ...item, title: cut(item.title, MAX_LABEL_LENGTH) }));
  const suppliers = run.prepared(SUPPLIER_ROWS).all(id) as SupplierRow[];
  run.execute(
    `INSERT INTO orders (id, source, as_of, secret_check, record, own_record) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET
       source = excluded.source, as_of = excluded.as_of, record = excluded.record, own_record = excluded.own_record`,
    ...[id, source, run.loadedAt, secretFingerprint(run.hash)],
    ...orderColumns({ ...order, items }, suppliers),
  );
  run.execute("DELETE FROM order_numbers WHERE order_id = ?", id);
  const keys = new Set([...orderKeys(order.number), ...aliases.map(orderKey)]);
  for (const key of keys) run.execute("INSERT INTO order_numbers VALUES (?, ?)", id, key);
}

function hasContact(run: Run, id: string): boolean {
  return run.prepared("SELECT 1 FROM order_contacts WHERE order_id = ?").get(id) !== undefined;
}

function addContacts(run: Run, id: string, hashes: string[]): boolean {
  for (const hash of new Set(hashes)) run.execute("INSERT INTO order_contacts VALUES (?, ?)", id, hash);
  return hashes.length > 0;
}
