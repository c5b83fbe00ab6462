// Any sheet of orders, with a row for each order or for each item: a person's own, or a WooCommerce plugin's.

import type { Order } from "../../../tools/orders/records.ts";
import { DAY_MS } from "../../time.ts";
import { orderWith } from "../blanks.ts";
import type { Entry } from "../entries.ts";
import type { Candidate, Group, Row, Table, TableFormat } from "../table/format.ts";
import { BadRow, badCell, cellsWithRole, hasAll, hasAny, readRow, readRows } from "../table/rows.ts";
import { addressOf, currencyOf, listOf } from "../words.ts";
import { currencyIn, tellingWords } from "./headers.ts";
import { COLUMNS, type Field, orderRoles } from "./order-columns.ts";
import { itemsOf } from "./order-items.ts";
import { isPaid, shippingStatus, statusWordOf, withPayment } from "./order-state.ts";

type Cells = Record<Field, string>;

const CONTACTS = ["email", "accountEmail", "phone", "shippingPhone"] as const;
/** What a spreadsheet makes of a long number, with its last digits gone for good. */
const ROUNDED = /^\d(?:[.,]\d+)?E\+\d+$/i;

export const orderSheet: TableFormat<Field> = {
  name: "a sheet of orders",
  kind: "orders",
  columns: COLUMNS,
  tellingWords,
  rolesOf: orderRoles,
  fits,
  amounts: ["total", "refunded"],
  dates: ["placedAt", "updatedAt", "shippedAt", "deliveredAt"],
  serials: ["number", "id", "looseNumber", "phone", "shippingPhone"],
  keyOf,
  keyField: "number",
  *read(table) {
    for (const group of table.groups()) yield* readOrder(group, table);
  },
};

/** Lists of customers and of payouts have some of these columns too. */
function fits({ at, chosen }: Candidate<Field>): boolean {
  const hasContact = hasAny(at, ...CONTACTS);
  const hasGoods = hasAny(at, "itemTitle", "items", "tracking");
  if (hasAny(at, "number", "id")) {
    const hasProgress = hasAny(at, "status", "isShipped", "placedAt", "tracking");
    return hasContact || chosen.includes("number") || (hasGoods && hasProgress);
  }
  const hasOrderFacts = hasGoods || (hasAll(at, "status") && hasAny(at, "total", "placedAt"));
  return hasAll(at, "looseNumber") && hasContact && hasOrderFacts;
}

function keyOf(cells: Cells, previousKey: string): string | null {
  const number = cells.number || cells.id || cells.looseNumber;
  const hasContact = CONTACTS.some((field) => cells[field]);
  if (number || hasContact || cells.status || cells.placedAt) return number;
  // A row with only an item belongs to the order above it, and one with only a sum is the sheet's total.
  return cells.itemTitle || cells.items ? previousKey : null;
}

function* readOrder({ key: number, rows, isPartial }: Group<Field>, table: Table<Field>): Generator<Entry> {
  const [main] = rows;
  if (!main) return;
  const cells = firstOfEach(main, rows);
  const order = yield* readRow(main, number, () => readFields(number, cells, rows, table));
  if (!order) return;
  const items = yield* readRows(rows, number, (_, row) => itemsOf(row));
  yield {
    type: "order",
    order: { ...order, items: items.flat() },
    aliases: [],
    emails: [cells.email, cells.accountEmail].flatMap(emailsIn),
    phones: [cells.phone, cells.shippingPhone],
    withholdsContacts: CONTACTS.every((field) => table.headers[field] === undefined),
    isStatusImplied: table.headers.status === undefined && table.headers.isShipped === undefined,
    isPartial: isPartial || items.length < rows.length,
  };
}

/** A cell may have "Ann <ann@example.com>", a mailto: link, or two addresses. */
function emailsIn(cell: string): string[] {
  return listOf(cell, /mailto:|[\s<>(),;]/i).filter((word) => word.includes("@"));
}

function firstOfEach(main: Row<Field>, rows: Row<Field>[]): Cells {
  const cells = { ...main.cells };
  for (const row of rows.slice(1)) {
    for (const field of Object.keys(cells) as Field[]) cells[field] ||= row.cells[field];
  }
  return cells;
}

function valuesOf(rows: Row<Field>[], field: Field): string[] {
  return [...new Set(rows.map(({ cells }) => cells[field]).filter(Boolean))];
}

/** Null for a draft. */
function readFields(number: string, cells: Cells, rows: Row<Field>[], table: Table<Field>): Order | null {
  if (ROUNDED.test(number)) throw badCell("order number", number, "was rounded by a spreadsheet; export it again");
  // One shopper's proof must not open another's items.
  if (new Set(valuesOf(rows, "email").map((email) => email.toLowerCase())).size > 1) {
    throw new BadRow(`the rows of the order ${number} have different emails`);
  }
  const shipments = shipmentsOf(rows);
  const shipDate = table.date(cells.shippedAt, "shipping date");
  // A date that has not come yet is a plan. The day's margin is for stores that are ahead of UTC.
  const shippedAt = shipDate && Date.parse(shipDate) < table.now + DAY_MS ? shipDate : null;
  const words = rows.map((row) => statusWordOf(row.cells, table)).filter(Boolean);
  const status = shippingStatus(words, shipments.length > 0 || shippedAt !== null);
  if (!status) return null;
  const currency = currencyOf(cells.currency) ?? currencyIn(`${cells.total} ${table.headers.total ?? ""}`);
  const isWoo = rows.some((row) => cellsWithRole(row, "wooMark").length > 0) || cells.status.startsWith("wc-");
  const purchaseOrders = valuesOf(rows, "purchaseOrders").flatMap((cell) => listOf(cell, /[,;]/));
  const paid = isPaid(cells, table);
  return orderWith({
    ...withPayment(status, cells, paid),
    number,
    platform: isWoo ? "woocommerce" : undefined,
    platformId: /^\d+$/.test(cells.id) ? cells.id : null,
    placedAt: table.date(cells.placedAt, "order date"),
    updatedAt: table.date(cells.updatedAt, "date of change") ?? undefined,
    shippedAt,
    deliveredAt: table.date(cells.deliveredAt, "delivery date"),
    shipments,
    currency,
    // Totals that differ from row to row are the items' own, and leave out shipping and tax.
    totalE4: valuesOf(rows, "total").length > 1 ? null : table.amount(cells.total, "total", currency),
    refundedE4: table.amount(cells.refunded.replace(/^-/, ""), "refunded amount", currency),
    paid,
    purchaseOrders: purchaseOrders.length > 0 ? purchaseOrders : undefined,
  });
}

function shipmentsOf(rows: Row<Field>[]): Order["shipments"] {
  const shipments = rows.flatMap(({ cells }) => {
    const link = addressOf(cells.trackingUrl) ?? addressOf(cells.tracking);
    const numbers = listOf(cells.tracking, /[;|\n]|,(?!\d+E\+)/).filter(
      (one) => /\d/.test(one) && !ROUNDED.test(one) && !addressOf(one),
    );
    const carrier = cells.carrier || null;
    if (numbers.length === 0) return link ? [{ carrier, number: null, url: link }] : [];
    return numbers.map((number): Order["shipments"][number] => ({
      carrier,
      number,
      url: numbers.length === 1 ? link : null,
    }));
  });
  return [...new Map(shipments.map((shipment) => [shipment.number ?? shipment.url, shipment])).values()];
}
