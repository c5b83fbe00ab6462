// Shopify's order CSV. Names, addresses, notes and payment details are not mapped, so they are never read.

import type { Order } from "../../../tools/orders/records.ts";
import { orderWith } from "../blanks.ts";
import type { Entry } from "../entries.ts";
import type { Group, Table, TableFormat } from "../table/format.ts";
import { BadRow, badCell, hasAll, readRow, readRows } from "../table/rows.ts";
import { readCount } from "../table/values.ts";
import { currencyOf } from "../words.ts";
import { isPaid, shopifyStatus } from "./order-status.ts";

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
  keyOf: ({ number }) => number,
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
  const status = shopifyStatus({ isCancelled: /\d/.test(cells.cancelledAt), payment, fulfillment });
  const currency = currencyOf(cells.currency);
  return orderWith({
    number,
    platform: "shopify",
    // A spreadsheet may have rounded it to 9.0E+12, which is no longer the id.
    platformId: /^\d+$/.test(cells.id) ? cells.id : null,
    status,
    statusText: status === "other" ? fulfillment : null,
    placedAt: table.date(cells.createdAt, "order date"),
    shippedAt: table.date(cells.fulfilledAt, "fulfillment date"),
    currency,
    totalE4: table.amount(cells.total, "total", currency),
    refundedE4: table.amount(cells.refunded, "refunded amount", currency),
    paid: isPaid(payment),
  });
}

function readItem({ itemTitle, itemQuantity }: Cells): Order["items"][number] {
  if (!itemTitle) throw new BadRow("its item has no name");
  const quantity = readCount(itemQuantity, "item quantity");
  if (quantity === null || quantity < 0) throw badCell("item quantity", itemQuantity, "is not a number of items");
  return { title: itemTitle.replace(/\s+/g, " "), quantity };
}
