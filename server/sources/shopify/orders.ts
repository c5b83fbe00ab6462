// Shopify's order CSV. Names, addresses, notes and payment details are not mapped, so they are never read.

import type { Order, OrderStatus } from "../../../tools/orders/records.ts";
import type { Entry } from "../entries.ts";
import { dateReader } from "../table/dates.ts";
import type { Table, TableFormat } from "../table/read.ts";
import { BadRow, badCell, cellsOf, type Group, groupRows, readRow, readRows } from "../table/rows.ts";
import { amountReader, readCount } from "../table/values.ts";

const COLUMNS = {
  number: ["Name"],
  id: ["Id"],
  email: ["Email"],
  phone: ["Phone"],
  billingPhone: ["Billing Phone"],
  shippingPhone: ["Shipping Phone"],
  payment: ["Financial Status"],
  fulfillment: ["Fulfillment Status"],
  createdAt: ["Created at"],
  fulfilledAt: ["Fulfilled at"],
  cancelledAt: ["Cancelled at"],
  currency: ["Currency"],
  total: ["Total"],
  refunded: ["Refunded Amount"],
  itemTitle: ["Lineitem name"],
  itemQuantity: ["Lineitem quantity"],
};
type Field = keyof typeof COLUMNS;
type Cells = Record<Field, string>;

export const shopifyOrders: TableFormat<Field> = {
  name: "A Shopify order export",
  kind: "orders",
  columns: COLUMNS,
  required: ["number", "fulfillment", "itemTitle"],
  *read(table) {
    const readFields = fieldsReader(table);
    for (const group of yield* groupRows(table, "number")) yield* readOrder(group, readFields);
  },
};

type FieldsReader = (cells: Cells) => Omit<Order, "items">;

/** Each row is one item, and only one of them has the status and totals. */
function* readOrder({ id, rows, isPartial }: Group<Field>, readFields: FieldsReader): Generator<Entry> {
  const main = rows.find(({ cells }) => cells.payment || cells.fulfillment) ?? rows[0];
  if (!main) return;
  const fields = yield* readRow(main, id, readFields);
  if (!fields) return;
  const items = yield* readRows(rows, id, readItem);
  const { email, phone, billingPhone, shippingPhone } = main.cells;
  yield {
    type: "order",
    order: { ...fields, items },
    aliases: [],
    emails: [email],
    phones: [phone, billingPhone, shippingPhone],
    isPartial: isPartial || items.length < rows.length,
  };
}

function fieldsReader(table: Table<Field>): FieldsReader {
  const readAmount = amountReader(cellsOf(table, ["total", "refunded"]));
  const readDate = dateReader(cellsOf(table, ["createdAt", "fulfilledAt", "cancelledAt"]));
  return (cells) => {
    if (!cells.payment && !cells.fulfillment) throw new BadRow(`no row of the order ${cells.number} has a status`);
    const status = statusOf(cells);
    return {
      number: cells.number,
      // A spreadsheet may have rounded it to 9.0E+12, which is no longer the id.
      platformId: /^(\d+)(?:\.0+)?$/.exec(cells.id)?.[1] ?? null,
      status,
      statusText: status === "other" ? cells.fulfillment : null,
      placedAt: readDate(cells.createdAt, "order date"),
      shippedAt: readDate(cells.fulfilledAt, "fulfillment date"),
      deliveredAt: null,
      shipments: [],
      currency: /^[a-z]{3}$/i.test(cells.currency) ? cells.currency.toUpperCase() : null,
      totalE4: readAmount(cells.total, "total"),
      refundedE4: readAmount(cells.refunded, "refunded amount"),
      paid: cells.payment ? /^(?:paid|refunded|partially_refunded)$/.test(statusWord(cells.payment)) : null,
    };
  };
}

function readItem({ itemTitle, itemQuantity }: Cells): Order["items"][number] {
  if (!itemTitle) throw new BadRow("its item has no name");
  const quantity = readCount(itemQuantity, "item quantity");
  if (quantity === null || quantity < 0) throw badCell("item quantity", itemQuantity, "is not a number of items");
  return { title: itemTitle.replace(/\s+/g, " "), quantity };
}

const BY_FULFILLMENT = new Map<string, OrderStatus>([
  ["fulfilled", "shipped"],
  ["partial", "partly_shipped"],
  ["partially_fulfilled", "partly_shipped"],
  ["on_hold", "on_hold"],
  ["restocked", "cancelled"],
]);
const NOT_YET_SENT = /^(?:|unfulfilled|pending|open|in_progress|scheduled|pending_fulfillment)$/;

function statusOf(cells: Cells): OrderStatus {
  const payment = statusWord(cells.payment);
  const fulfillment = statusWord(cells.fulfillment);
  // A cancelled order can still read "paid" and "fulfilled".
  if (/\d/.test(cells.cancelledAt)) return "cancelled";
  if (payment === "refunded") return "refunded";
  if (!NOT_YET_SENT.test(fulfillment)) return BY_FULFILLMENT.get(fulfillment) ?? "other";
  return /^(?:pending|unpaid|voided|expired)$/.test(payment) ? "pending" : "processing";
}

function statusWord(cell: string): string {
  return cell.toLowerCase().replace(/[\s-]+/g, "_");
}
