// Shopify's orders: its CSV and its REST JSON. Names, addresses, notes and payment details are not mapped, so they are
// never read. The connector shares what its statuses and items mean.

import { z } from "zod";
import { MARK_PROPERTY, type Order, type OrderStatus } from "../../../../tools/orders/records.ts";
import { createOrder, type Entry } from "../../entries.ts";
import { amountE4, badRecord, count, flag, id, list, part, text, time } from "../../formats/json.ts";
import type { Group, Table, TableFormat } from "../../formats/table/format.ts";
import { BadRow, badCell, hasAll, readRow, readRows } from "../../formats/table/rows.ts";
import { readCount } from "../../formats/table/values.ts";
import { parseCurrency } from "../../words.ts";

const BY_FULFILLMENT = new Map<string, OrderStatus>([
  ["fulfilled", "shipped"],
  ["partial", "partly_shipped"],
  ["partially_fulfilled", "partly_shipped"],
  ["on_hold", "on_hold"],
  ["restocked", "cancelled"],
  ["fulfillment_not_required", "completed"],
]);
const NOT_YET_SENT = /^(?:|unfulfilled|pending|open|in_progress|scheduled|pending_fulfillment)$/;

/** The CSV, REST and GraphQL spell the two statuses alike but for case and spaces. */
interface Statuses {
  payment: string;
  fulfillment: string;
  isCancelled: boolean;
  isDelivered?: boolean;
  isTest?: boolean | null;
}

export function readStatuses(statuses: Statuses): Pick<Order, "platform" | "status" | "statusText" | "paid"> {
  const toWord = (written: string): string => written.toLowerCase().replace(/[\s-]+/g, "_");
  const payment = toWord(statuses.payment);
  const status = chooseStatus({ ...statuses, payment, fulfillment: toWord(statuses.fulfillment) });
  const isPaid = payment ? /^(?:paid|refunded|partially_refunded)$/.test(payment) : null;
  // No money changed hands for a test order, so there is none to refund.
  const paid = statuses.isTest ? false : isPaid;
  return { platform: "shopify", status, statusText: status === "other" ? statuses.fulfillment : null, paid };
}

function chooseStatus({ payment, fulfillment, isCancelled, isDelivered }: Statuses): OrderStatus {
  // A cancelled order can still read "paid" and "fulfilled".
  if (isCancelled) return "cancelled";
  if (payment === "refunded") return "refunded";
  if (fulfillment === "fulfilled" && isDelivered) return "delivered";
  if (!NOT_YET_SENT.test(fulfillment)) return BY_FULFILLMENT.get(fulfillment) ?? "other";
  return /^(?:pending|unpaid|voided|expired)$/.test(payment) ? "pending" : "processing";
}

/** An edit or a return lowers `currentQuantity`, and leaves `quantity` as it was ordered. */
interface LineItem {
  title: string;
  quantity: number;
  currentQuantity: number;
}

/** What is still on the order, or what was on it if nothing is. */
export function remainingItems(lines: LineItem[]): Order["items"] {
  const isEmptied = lines.every(({ currentQuantity }) => currentQuantity === 0);
  const items = lines.map(({ title, quantity, currentQuantity }) => ({
    title,
    quantity: isEmptied ? quantity : currentQuantity,
  }));
  return items.filter(({ quantity }) => quantity > 0);
}

/** Other properties may hold a name to engrave, and anyone can type a link, so only what looks like a mark is kept. */
export function findChatMarks(properties: { key: string; value: string | null }[]): Order["chatMarks"] {
  const values = properties.filter(({ key }) => key === MARK_PROPERTY).map(({ value }) => value ?? "");
  const marks = new Set(values.filter((value) => /^[\da-f]{24}$/.test(value)));
  return marks.size > 0 ? [...marks] : undefined;
}

const COLUMNS = {
  number: "Name",
  id: "Id",
  email: "Email",
  phone: "Phone",
  billingPhone: "Billing Phone",
  shippingPhone: "Shipping Phone",
  payment: "Financial Status",
  fulfillment: "Fulfillment Status",
  createdAt: "Created at",
  fulfilledAt: "Fulfilled at",
  cancelledAt: "Cancelled at",
  currency: "Currency",
  total: "Total",
  refunded: "Refunded Amount",
  itemTitle: "Lineitem name",
  itemQuantity: "Lineitem quantity",
};
type Field = keyof typeof COLUMNS;
type Cells = Record<Field, string>;

const CONTACTS = ["email", "phone", "billingPhone", "shippingPhone"] as const;

export const shopifyOrders: TableFormat<Field> = {
  name: "a Shopify order export",
  kind: "orders",
  columns: COLUMNS,
  fits: ({ at }) => hasAll(at, "number", "fulfillment", "itemTitle"),
  amounts: ["total", "refunded"],
  dates: ["createdAt", "fulfilledAt", "cancelledAt"],
  serials: ["number", "id"],
  readKey: ({ number }) => number,
  keyField: "number",
  *read(table) {
    for (const group of table.groups()) yield* readOrder(group, table);
  },
};

/** Each row is one item, and only one of them has the status and totals. */
function* readOrder({ key: id, rows, isPartial }: Group<Field>, table: Table<Field>): Generator<Entry> {
  const main = rows.find(({ cells }) => cells.payment || cells.fulfillment) ?? rows[0];
  if (!main) return;
  const fields = yield* readRow(main, id, (cells) => readFields(cells, table));
  if (!fields) return;
  const items = yield* readRows(rows, id, readItem);
  const { email, phone, billingPhone, shippingPhone } = main.cells;
  yield {
    type: "order",
    order: { ...fields, items },
    aliases: [],
    emails: [email],
    phones: [phone, billingPhone, shippingPhone],
    withholdsContacts: CONTACTS.every((field) => table.headers[field] === undefined),
    isPartial: isPartial || items.length < rows.length,
  };
}

function readFields(cells: Cells, table: Table<Field>): Order {
  const { number, payment, fulfillment } = cells;
  if (!payment && !fulfillment) throw new BadRow(`no row of the order ${number} has a status`);
  const currency = parseCurrency(cells.currency);
  return createOrder({
    ...readStatuses({ payment, fulfillment, isCancelled: /\d/.test(cells.cancelledAt) }),
    number,
    // A spreadsheet may have rounded it to 9.0E+12, which is no longer the id.
    platformId: /^\d+$/.test(cells.id) ? cells.id : null,
    placedAt: table.date(cells.createdAt, "order date"),
    shippedAt: table.date(cells.fulfilledAt, "fulfillment date"),
    currency,
    totalE4: table.amount(cells.total, "total", currency),
    refundedE4: table.amount(cells.refunded, "refunded amount", currency),
  });
}

function readItem({ itemTitle, itemQuantity }: Cells): Order["items"][number] {
  if (!itemTitle) throw new BadRow("its item has no name");
  const quantity = readCount(itemQuantity, "item quantity");
  if (quantity === null || quantity < 0) throw badCell("item quantity", itemQuantity, "is not a number of items");
  return { title: itemTitle.replace(/\s+/g, " "), quantity };
}

const fulfillmentJson = z.object({
  status: text,
  shipment_status: text,
  created_at: time,
  tracking_company: text,
  tracking_number: text,
  tracking_numbers: list(text),
  tracking_url: text,
  tracking_urls: list(text),
});
const propertyJson = part({ name: text, value: text }).transform(({ name, value }) => ({ key: name, value }));
const transactionJson = z.object({ kind: text, status: text, amount: amountE4, currency: text });

const orderJson = z.object({
  id: text,
  name: id,
  confirmation_number: text,
  email: text,
  contact_email: text,
  phone: text,
  billing_address: part({ phone: text }),
  shipping_address: part({ phone: text }),
  financial_status: text,
  fulfillment_status: text,
  created_at: time,
  processed_at: time,
  updated_at: time,
  cancelled_at: text,
  test: flag,
  currency: text,
  total_price: amountE4,
  line_items: list(
    z
      .object({ name: text, title: text, quantity: count, current_quantity: count, properties: list(propertyJson) })
      .refine((item) => item.name || item.title, "it has no name"),
  ),
  fulfillments: list(fulfillmentJson),
  refunds: list(z.object({ transactions: list(transactionJson) })),
});
type OrderJson = z.infer<typeof orderJson>;

export function shopifyOrderEntry(json: unknown): Entry {
  const { data, error } = orderJson.safeParse(json);
  if (error) return badRecord("order", json, "name", error);
  // One that is pending or open is still with a fulfillment service.
  const sent = data.fulfillments.filter(({ status }) => !/^(?:pending|open|cancelled|error|failure)$/.test(status));
  const { financial_status: payment, fulfillment_status: fulfillment } = data;
  const isDelivered = sent.length > 0 && sent.every((one) => one.shipment_status === "delivered");
  const order = createOrder({
    ...readStatuses({ payment, fulfillment, isCancelled: data.cancelled_at !== "", isDelivered, isTest: data.test }),
    number: data.name,
    platformId: data.id || null,
    placedAt: data.processed_at ?? data.created_at,
    updatedAt: data.updated_at ?? undefined,
    shippedAt: sent.at(-1)?.created_at ?? null,
    items: remainingItems(data.line_items.map(toLineItem)),
    chatMarks: findChatMarks(data.line_items.flatMap(({ properties }) => properties)),
    shipments: sent.flatMap(readShipments),
    currency: parseCurrency(data.currency),
    totalE4: data.total_price,
    refundedE4: sumRefundsE4(data),
  });
  return {
    type: "order",
    order,
    aliases: data.confirmation_number ? [data.confirmation_number] : [],
    emails: [data.email, data.contact_email],
    phones: [data.phone, data.billing_address.phone, data.shipping_address.phone],
  };
}

/** Older replies have no current quantity. */
function toLineItem({ name, title, quantity, current_quantity }: OrderJson["line_items"][number]): LineItem {
  return { title: name || title, quantity: quantity ?? 1, currentQuantity: current_quantity ?? quantity ?? 1 };
}

function readShipments(sent: z.infer<typeof fulfillmentJson>): Order["shipments"] {
  const numbers = sent.tracking_numbers.length > 0 ? sent.tracking_numbers : [sent.tracking_number];
  const urls = sent.tracking_urls.length > 0 ? sent.tracking_urls : [sent.tracking_url];
  return numbers
    .map((number, index) => ({
      carrier: sent.tracking_company || null,
      number: number || null,
      url: urls[index] || null,
    }))
    .filter(({ number, url }) => number || url);
}

/** Null when money went back and the file does not say how much, or says it in the shopper's currency. */
function sumRefundsE4({ refunds, currency, financial_status }: OrderJson): number | null {
  const paidBack = refunds
    .flatMap(({ transactions }) => transactions)
    .filter(({ kind, status }) => kind === "refund" && !/^(?:failure|error)$/.test(status));
  if (paidBack.some((one) => one.currency && one.currency !== currency)) return null;
  if (paidBack.length === 0 && financial_status.includes("refunded")) return null;
  return paidBack.reduce((sum, { amount }) => sum + (amount ?? 0), 0);
}
