// Asks a supplier after the store's open orders. A supplier knows no shopper, so it can only add to an order from
// another source, through a purchase order number that the merchant supplies.

import type { Order } from "../../../../tools/orders/records.ts";
import type { SupplierEntry } from "../../../config/source-schema.ts";
import { daysBefore, overlapping, type Pass } from "../../sync/pass.ts";
import type { SupplierNews } from "../../write/supplier-orders.ts";
import { isFault, nullOn } from "../replies.ts";
import type { Call } from "./client.ts";
import { progressOf, purchaseOrdersIn } from "./progress.ts";
import { hasBeenAsked, ordersAwaitingNews } from "./stored.ts";
import type { XmlNode } from "./xml.ts";

const MAX_REFERENCE_LENGTH = 64;
const NO_NUMBERS =
  "No open order has a purchase order number. Set purchaseOrder on this source, or give the orders a Supplier PO column.";

type Query = { purchaseOrder: string; since?: undefined } | { purchaseOrder?: undefined; since: string };

export async function supplierOrders(
  call: Call,
  entry: SupplierEntry,
  pass: Pass,
): Promise<{ news: SupplierNews[]; warnings: string[] }> {
  const awaiting = ordersAwaitingNews(pass.store, daysBefore(pass.now, entry.orderDays));
  const news = awaiting.map(
    ({ id, order }): SupplierNews => ({ orderId: id, numbers: numbersOf(order, entry), heard: new Map() }),
  );
  const hasNumbers = news.some(({ numbers }) => numbers.length > 0);
  const changed = hasNumbers ? await changedNumbers(call, entry, pass) : undefined;
  const warnings = hasNumbers || news.length === 0 ? [] : [NO_NUMBERS];
  const unread: string[] = [];
  for (const { orderId, numbers, heard } of news) {
    for (const purchaseOrder of numbers) {
      const isCurrent = changed && !changed.has(purchaseOrder.toLowerCase());
      if (isCurrent && hasBeenAsked(pass.store, pass.source, orderId, purchaseOrder)) continue;
      try {
        heard.set(purchaseOrder, progressOf(purchaseOrder, ...(await ask(call, entry, { purchaseOrder }))));
      } catch (error) {
        // Order Status has no agreed code for a purchase order that went to another supplier.
        if (!isFault(error, "supplier_error")) throw error;
        warnings.push(`Purchase order ${purchaseOrder} was not read. ${error.message}`);
        unread.push(purchaseOrder.toLowerCase());
      }
    }
  }
  pass.cursor.supplier = { since: overlapping(pass.now), unread };
  return { news, warnings };
}

/** Of the status service and the shipment service, where the supplier has them. */
export async function ask(
  call: Call,
  entry: SupplierEntry,
  { purchaseOrder, since }: Query,
): Promise<[XmlNode | null, XmlNode | null]> {
  const { endpoints, versions } = entry;
  const byNumber = { queryType: since ? "3" : "1", referenceNumber: purchaseOrder };
  const statusQueries = {
    "1.0.0": { ...byNumber, statusTimeStamp: since ?? null },
    "2.0.0": {
      ...byNumber,
      queryType: since ? "lastUpdate" : "poSearch",
      statusTimeStamp: since,
      returnIssueDetailType: "noIssues",
      returnProductDetail: "false",
    },
  };
  // The two versions spell it differently.
  const shipmentQuery = { ...byNumber, shipmentDateTimeStamp: since, shipmentDateTimestamp: since };
  return [
    endpoints.orderStatus ? await call(`status ${versions.orderStatus}`, statusQueries[versions.orderStatus]) : null,
    endpoints.shipments ? await call(`shipments ${versions.shipments}`, shipmentQuery) : null,
  ];
}

/** There is no default pattern: the supplier's order 1001 may be another shopper's. */
function numbersOf({ number, purchaseOrders }: Order, { purchaseOrder: pattern }: SupplierEntry): string[] {
  const fills = { "{number}": number.replace(/^#/, ""), "{digits}": number.replace(/\D/g, "") };
  const patterned = pattern?.replace(/\{number\}|\{digits\}/g, (slot) => fills[slot as keyof typeof fills]);
  const numbers = purchaseOrders?.length ? purchaseOrders : [patterned ?? ""];
  return numbers.filter((one) => one !== "" && one.length <= MAX_REFERENCE_LENGTH && !/\p{Cc}/u.test(one));
}

/** Undefined when each order is to be asked after. */
async function changedNumbers(call: Call, entry: SupplierEntry, { cursor }: Pass): Promise<Set<string> | undefined> {
  if (!cursor.supplier?.since) return undefined;
  // A shipment is dated by its day, and may be posted the next.
  const since = daysBefore(Date.parse(cursor.supplier.since), 2);
  const replies = await ask(call, entry, { since }).catch(nullOn("supplier_error"));
  if (!replies) return undefined;
  return new Set([...replies.flatMap(purchaseOrdersIn), ...(cursor.supplier.unread ?? [])]);
}
