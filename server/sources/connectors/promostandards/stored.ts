// What the store database already has, that a supplier's products and orders are fitted around.

import type { Product } from "../../../../tools/catalog/records.ts";
import type { Order } from "../../../../tools/orders/records.ts";
import type { StoreReader } from "../../../../tools/store.ts";
import { OPEN_STATUSES } from "../../write/supplier-orders.ts";

/** Of these ids, in lower case, those that the store itself prices, as a product's id or a SKU. Its price wins. */
export function codesPricedByStore(store: StoreReader, ids: string[]): Set<string> {
  const rows = store.all<{ id: string; sku: string | null }>(
    `WITH wanted AS (SELECT lower(value) FROM json_each(?))
     SELECT lower(products.id) AS id, lower(value ->> 'sku') AS sku
     FROM (SELECT id, source, record FROM products UNION ALL SELECT id, source, record FROM hidden_products) AS products,
       json_each(record, '$.variants')
     WHERE source NOT LIKE 'supplier:%' AND value ->> 'priceE4' IS NOT NULL
       AND (lower(products.id) IN wanted OR lower(value ->> 'sku') IN wanted)`,
    JSON.stringify(ids),
  );
  return new Set(rows.flatMap(({ id, sku }) => [id, sku ?? id]));
}

/** Two suppliers can each have a product 1035. */
export function idsOfOtherSuppliers(store: StoreReader, source: string): Set<string> {
  const rows = store.all<{ id: string }>(
    "SELECT id FROM listed_products WHERE source GLOB 'supplier:*' AND source <> ? AND record NOT NULL",
    source,
  );
  return new Set(rows.map(({ id }) => id));
}

export function storedProduct(store: StoreReader, source: string, id: string): Product | undefined {
  const sql = "SELECT record FROM listed_products WHERE id = ? AND source = ? AND record NOT NULL";
  const row = store.get<{ record: string }>(sql, id, source);
  return row && JSON.parse(row.record);
}

/** Recent orders that a supplier could add to: open ones, and those sent with no tracking number. */
export function ordersAwaitingNews(store: StoreReader, placedFrom: string): { id: string; order: Order }[] {
  const rows = store.all<{ id: string; own: string }>(
    `SELECT id, coalesce(own_record, record) AS own FROM orders
     WHERE coalesce(own ->> 'placedAt', as_of) >= ?
       AND (own ->> 'status' IN (SELECT value FROM json_each(?))
         OR own ->> 'status' IN ('shipped', 'completed') AND json_array_length(own, '$.shipments') = 0)`,
    placedFrom,
    JSON.stringify(OPEN_STATUSES),
  );
  return rows.map(({ id, own }) => ({ id, order: JSON.parse(own) }));
}

export function hasBeenAsked(store: StoreReader, source: string, orderId: string, purchaseOrder: string): boolean {
  const sql = "SELECT 1 FROM supplier_orders WHERE order_id = ? AND source = ? AND purchase_order = ?";
  return store.get(sql, orderId, source, purchaseOrder) !== undefined;
}
