// Adds what suppliers say of their purchase orders to the store's own order, which is kept beside the result.

import type { Order, OrderStatus } from "../../../tools/orders/records.ts";

/** One purchase order, in words that a shopper may see. */
export interface SupplierOrder {
  status: "processing" | "on_hold" | "partly_shipped" | "shipped" | "cancelled";
  statusText: string | null;
  shippedAt: string | null;
  shipments: Order["shipments"];
}

/** Past these, the store has said how the order ended, and a supplier only adds tracking numbers. */
export const OPEN_STATUSES: OrderStatus[] = ["pending", "processing", "on_hold", "partly_shipped"];

/** The `record` and `own_record` columns, from the store's order and its rows in `supplier_orders`. */
export function orderColumns(own: Order, supplierRecords: (string | null)[]): [string, string | null] {
  const known = supplierRecords.flatMap((record): SupplierOrder[] => (record ? [JSON.parse(record)] : []));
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

  const unheardOf = Math.max(0, (own.purchaseOrders?.length ?? 0) - suppliers.length);
  const unshipped = suppliers.filter(({ status }) => status !== "shipped");
  if (unshipped.length + unheardOf === 0) return { ...order, status: "shipped", statusText: null };
  if (suppliers.some(({ status }) => status === "shipped" || status === "partly_shipped")) {
    return { ...order, status: "partly_shipped", statusText: null };
  }
  // The store's own hold, or its wait for payment, comes before a supplier's progress.
  if (own.status !== "processing") return order;
  const { status, statusText } = unshipped.find((one) => one.status === "on_hold") ?? (unshipped[0] as SupplierOrder);
  return { ...order, status, statusText };
}
