// Adds what suppliers say of their purchase orders to the store's own order, which is kept beside the result.

import type { Order, OrderStatus } from "../../../tools/orders/records.ts";
import type { Run } from "./run.ts";

/** One purchase order, in words that a shopper may see. */
export interface SupplierOrder {
  status: "processing" | "on_hold" | "partly_shipped" | "shipped" | "cancelled";
  statusText: string | null;
  shippedAt: string | null;
  shipments: Order["shipments"];
}

export interface SupplierUpdate {
  orderId: string;
  /** All of its purchase orders. A row under any other number came from a pattern that has since been corrected. */
  numbers: string[];
  /** Those that were asked after. Null when the supplier does not know one. */
  replies: Map<string, SupplierOrder | null>;
}

/** Past these, the store has said how the order ended, and a supplier only adds tracking numbers. */
export const OPEN_STATUSES: OrderStatus[] = ["pending", "processing", "on_hold", "partly_shipped"];

/** Says how many orders now read differently. */
export function putSupplierUpdates(run: Run, source: string, updates: SupplierUpdate[]): number {
  let changed = 0;
  for (const { orderId: id, numbers, replies } of updates) {
    const row = run.get<{ own: string }>("SELECT coalesce(own_record, record) AS own FROM orders WHERE id = ?", id);
    // Another import may have removed it while the supplier was being asked.
    if (!row) continue;
    const others = "order_id = ? AND source = ? AND purchase_order NOT IN (SELECT value FROM json_each(?))";
    run.execute(`DELETE FROM supplier_orders WHERE ${others}`, id, source, JSON.stringify(numbers));
    for (const [number, progress] of replies) {
      const json = progress && JSON.stringify(progress);
      run.execute("INSERT OR REPLACE INTO supplier_orders VALUES (?, ?, ?, ?)", id, source, number, json);
    }
    const [record, own] = orderColumns(run, id, JSON.parse(row.own));
    const update = "UPDATE orders SET record = :record, own_record = :own WHERE id = :id AND record <> :record";
    changed += run.execute(update, { id, record, own }).changes;
  }
  return changed;
}

/** The `record` and `own_record` columns, from the store's order and its rows in `supplier_orders`. */
export function orderColumns(run: Run, id: string, own: Order): [string, string | null] {
  const rows = run.lists<[string, string]>(
    "SELECT purchase_order, record FROM supplier_orders WHERE order_id = ? AND record NOT NULL",
    id,
  );
  // A mistyped number that the merchant has since corrected was some other shopper's.
  const current = rows.filter(([number]) => !own.purchaseOrders?.length || own.purchaseOrders.includes(number));
  const known = current.map(([, record]): SupplierOrder => JSON.parse(record));
  // A cancelled purchase order is the store's to place again. It does not cancel the shopper's order.
  const live = known.filter(({ status }) => status !== "cancelled");
  if (live.length === 0) return [JSON.stringify(own), null];
  return [JSON.stringify(withSuppliers(own, live)), JSON.stringify(own)];
}

function withSuppliers(own: Order, suppliers: SupplierOrder[]): Order {
  const numbers = new Set(own.shipments.map(({ number }) => number));
  const added = suppliers.flatMap(({ shipments }) => shipments).filter(({ number }) => !numbers.has(number));
  const [firstShippedAt = null] = suppliers.flatMap(({ shippedAt }) => shippedAt ?? []).sort();
  const order = { ...own, shipments: [...own.shipments, ...added], shippedAt: own.shippedAt ?? firstShippedAt };
  if (!OPEN_STATUSES.includes(own.status)) return order;

  const unanswered = Math.max(0, (own.purchaseOrders?.length ?? 0) - suppliers.length);
  const unshipped = suppliers.filter(({ status }) => status !== "shipped");
  if (unshipped.length + unanswered === 0) return { ...order, status: "shipped", statusText: null };
  if (suppliers.some(({ status }) => status === "shipped" || status === "partly_shipped")) {
    return { ...order, status: "partly_shipped", statusText: null };
  }
  // The store's own hold, or its wait for payment, comes before a supplier's progress.
  if (own.status !== "processing") return order;
  const { status, statusText } = unshipped.find((one) => one.status === "on_hold") ?? (unshipped[0] as SupplierOrder);
  return { ...order, status, statusText };
}
