// Asks a supplier after the store's open orders. A supplier knows no shopper, so it can only add to an order from
// another source, through a purchase order number that the merchant supplies.

import type { Order } from "../../../../tools/orders/records.ts";
import type { StoreReader } from "../../../../tools/store.ts";
import type { SupplierEntry } from "../../../config/source-schema.ts";
import { hasCode, nullOn } from "../../errors.ts";
import { OPEN_STATUSES, type SupplierOrder, type SupplierUpdate } from "../../records/supplier-orders.ts";
import { daysBefore, type Pass, withOverlap } from "../connector.ts";
import { type Call, connectSupplier } from "./client.ts";
import type { XmlNode } from "./xml.ts";

const MAX_REFERENCE_LENGTH = 64;
const NO_NUMBERS =
  "No open order has a purchase order number. Set purchaseOrder on this source, or give the orders a Supplier PO column.";

type Query = { purchaseOrder: string; since?: undefined } | { purchaseOrder?: undefined; since: string };

interface SupplierReading {
  updates: SupplierUpdate[];
  warnings: string[];
}

export async function readSupplierOrders(entry: SupplierEntry, pass: Pass): Promise<SupplierReading> {
  const call = connectSupplier(entry, pass.credentials);
  const awaiting = findOrdersToAskAbout(pass.store, daysBefore(pass.now, entry.orderDays));
  const updates = awaiting.map(
    ({ id, order }): SupplierUpdate => ({ orderId: id, numbers: listPurchaseOrders(order, entry), replies: new Map() }),
  );
  const hasNumbers = updates.some(({ numbers }) => numbers.length > 0);
  const changed = hasNumbers ? await listChangedNumbers(call, entry, pass) : undefined;
  const warnings = hasNumbers || updates.length === 0 ? [] : [NO_NUMBERS];
  const unread: string[] = [];
  for (const { orderId, numbers, replies } of updates) {
    for (const purchaseOrder of numbers) {
      const isCurrent = changed && !changed.has(purchaseOrder.toLowerCase());
      if (isCurrent && hasBeenAsked(pass.store, pass.source, orderId, purchaseOrder)) continue;
      try {
        const answer = await askAboutOrders(call, entry, { purchaseOrder });
        replies.set(purchaseOrder, readProgress(purchaseOrder, ...answer));
      } catch (error) {
        // Order Status has no agreed code for a purchase order that went to another supplier.
        if (!hasCode(error, "supplier_error")) throw error;
        warnings.push(`Purchase order ${purchaseOrder} was not read. ${error.message}`);
        unread.push(purchaseOrder.toLowerCase());
      }
    }
  }
  Object.assign(pass.cursor, { supplierSince: withOverlap(pass.now), unread });
  return { updates, warnings };
}

/** Of the status service and the shipment service, where the supplier has them. */
export async function askAboutOrders(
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
function listPurchaseOrders({ number, purchaseOrders }: Order, { purchaseOrder: pattern }: SupplierEntry): string[] {
  const fills = { "{number}": number.replace(/^#/, ""), "{digits}": number.replace(/\D/g, "") };
  const patterned = pattern?.replace(/\{number\}|\{digits\}/g, (slot) => fills[slot as keyof typeof fills]);
  const numbers = purchaseOrders?.length ? purchaseOrders : [patterned ?? ""];
  return numbers.filter((one) => one !== "" && one.length <= MAX_REFERENCE_LENGTH && !/\p{Cc}/u.test(one));
}

/** Undefined when each order is to be asked after. */
async function listChangedNumbers(
  call: Call,
  entry: SupplierEntry,
  { cursor }: Pass,
): Promise<Set<string> | undefined> {
  if (!cursor.supplierSince) return undefined;
  // A shipment is dated by its day, and may be posted the next.
  const since = daysBefore(Date.parse(cursor.supplierSince), 2);
  const replies = await askAboutOrders(call, entry, { since }).catch(nullOn("supplier_error"));
  if (!replies) return undefined;
  return new Set([...replies.flatMap(listMentionedOrders), ...(cursor.unread ?? [])]);
}

/** Recent orders that a supplier could add to: open ones, and those sent with no tracking number. */
function findOrdersToAskAbout(store: StoreReader, placedFrom: string): { id: string; order: Order }[] {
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

function hasBeenAsked(store: StoreReader, source: string, orderId: string, purchaseOrder: string): boolean {
  const sql = "SELECT 1 FROM supplier_orders WHERE order_id = ? AND source = ? AND purchase_order = ?";
  return store.get(sql, orderId, source, purchaseOrder) !== undefined;
}

// A supplier's word on one purchase order, cut down to what a shopper may see. Its addresses, staff and notes are
// never read, and every phrase here is ours.

type Stage = Pick<SupplierOrder, "status" | "statusText">;

/** By version 1.0.0's number, and version 2.0.0's word in lower case. From the least advanced. */
const STAGES: [codes: string[], status: Stage["status"], statusText?: string][] = [
  [["42", "proofhold"], "on_hold", "Waiting for proof approval"],
  [["43", "arthold"], "on_hold", "Waiting for artwork"],
  [["44", "backorderhold"], "on_hold", "Waiting for stock"],
  // 41 is a credit hold. That is between the store and its supplier, so it reads as any other hold does.
  [["11", "40", "41", "hold"], "on_hold"],
  [["10", "20", "received", "confirmed"], "processing"],
  [["30", "preproduction"], "processing", "Being prepared for production"],
  [["60", "inproduction"], "processing", "In production"],
  [["70", "instorage"], "processing", "Made, and not yet shipped"],
  [["75", "partiallyshipped"], "partly_shipped"],
  [["80", "shipped", "complete"], "shipped"],
  [["99", "canceled"], "cancelled"],
];

/** Null when the supplier says nothing of this purchase order. A reply about another one is never used. */
export function readProgress(number: string, statuses: XmlNode | null, notices: XmlNode | null): SupplierOrder | null {
  const about = (reply: XmlNode | null, name: string): XmlNode[] =>
    (reply?.all(name) ?? []).filter((node) => node.text("purchaseOrderNumber").toLowerCase() === number.toLowerCase());
  const details = about(statuses, "OrderStatus").flatMap((node) => node.all("OrderStatusDetail"));
  const shipped = about(notices, "OrderShipmentNotification");
  const packages = shipped.flatMap((node) => node.all("Package"));
  if (details.length + packages.length === 0) return null;

  const isAllSent =
    packages.length > 0 && shipped.every((node) => node.flag("complete") || node.flag("purchaseOrderShippedInFull"));
  const [shippedAt = null] = packages.flatMap((one) => one.day("shipmentDate") ?? []).sort();
  const tracked = packages.map((one) => ({
    carrier: one.text("carrier") || one.all("FreightDetails")[0]?.text("carrier") || null,
    number: one.text("trackingNumber"),
    url: null,
  }));
  return {
    ...(isAllSent
      ? { status: "shipped", statusText: null }
      : combineStages(details.map(rankStage), packages.length > 0)),
    shippedAt,
    shipments: [...new Map(tracked.filter((one) => one.number).map((one) => [one.number, one])).values()],
  };
}

function listMentionedOrders(reply: XmlNode | null): string[] {
  return (reply?.all("purchaseOrderNumber") ?? []).map(({ content }) => content.trim().toLowerCase());
}

function rankStage(detail: XmlNode): number {
  const rank = (word: string): number => STAGES.findIndex(([words]) => words.includes(word.toLowerCase()));
  const stage = rank(detail.text("statusID") || detail.text("status"));
  const issue = detail.text("issueCategory");
  const isOver = stage >= rank("shipped");
  if (issue && !isOver) return rank(issue) < 0 ? rank("hold") : rank(issue);
  return stage < 0 ? rank("received") : stage;
}

/** One purchase order can be several jobs, and is as far along as the slowest. */
function combineStages(ranks: number[], hasPackages: boolean): Stage {
  const stages = STAGES.filter((_, rank) => ranks.includes(rank));
  const [, status = "processing", statusText = null] = stages[0] ?? [];
  const hasSent = hasPackages || stages.some(([, one]) => one === "shipped" || one === "partly_shipped");
  return hasSent && status !== "shipped" ? { status: "partly_shipped", statusText: null } : { status, statusText };
}
