// Any sheet of orders, with a row for each order or for each item: a person's own, or a WooCommerce plugin's.

import type { Order } from "../../../../tools/orders/records.ts";
import { DAY_MS } from "../../../time.ts";
import { createOrder, type Entry } from "../../entries.ts";
import { createLookup, decodeEntities, parseCurrency, parseLink, splitList } from "../../words.ts";
import { parseOrderStatus } from "../order-status.ts";
import type { Candidate, Group, Row, Table, TableFormat } from "../table/format.ts";
import { BadRow, badCell, cellsWithRole, hasAll, hasAny, readRow, readRows } from "../table/rows.ts";
import { yesOrNo } from "../table/values.ts";
import { findCurrency, significantWords } from "./headers.ts";
import { COLUMNS, type Field, findOrderRoles } from "./order-columns.ts";

type Cells = Record<Field, string>;

const CONTACTS = ["email", "accountEmail", "phone", "shippingPhone"] as const;
/** What a spreadsheet makes of a long number, with its last digits gone for good. */
const ROUNDED = /^\d(?:[.,]\d+)?E\+\d+$/i;

export const orderSheet: TableFormat<Field> = {
  name: "a sheet of orders",
  kind: "orders",
  columns: COLUMNS,
  significantWords,
  findRoles: findOrderRoles,
  fits,
  amounts: ["total", "refunded"],
  dates: ["placedAt", "updatedAt", "shippedAt", "deliveredAt"],
  serials: ["number", "id", "looseNumber", "phone", "shippingPhone"],
  readKey,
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

function readKey(cells: Cells, previousKey: string): string | null {
  const number = cells.number || cells.id || cells.looseNumber;
  const hasContact = CONTACTS.some((field) => cells[field]);
  if (number || hasContact || cells.status || cells.placedAt) return number;
  // A row with only an item belongs to the order above it, and one with only a sum is the sheet's total.
  return cells.itemTitle || cells.items ? previousKey : null;
}

function* readOrder({ key: number, rows, isPartial }: Group<Field>, table: Table<Field>): Generator<Entry> {
  const [main] = rows;
  if (!main) return;
  const cells = { ...main.cells };
  for (const row of rows.slice(1)) for (const field of Object.keys(cells) as Field[]) cells[field] ||= row.cells[field];
  const order = yield* readRow(main, number, () => readFields(number, cells, rows, table));
  if (!order) return;
  const items = yield* readRows(rows, number, (_, row) => readItems(row));
  yield {
    type: "order",
    order: { ...order, items: items.flat() },
    aliases: [],
    emails: [cells.email, cells.accountEmail].flatMap(extractEmails),
    phones: [cells.phone, cells.shippingPhone],
    withholdsContacts: CONTACTS.every((field) => table.headers[field] === undefined),
    isStatusImplied: table.headers.status === undefined && table.headers.isShipped === undefined,
    isPartial: isPartial || items.length < rows.length,
  };
}

/** A cell may have "Ann <ann@example.com>", a mailto: link, or two addresses. */
function extractEmails(cell: string): string[] {
  return splitList(cell, /mailto:|[\s<>(),;]/i).filter((word) => word.includes("@"));
}

function distinctValues(rows: Row<Field>[], field: Field): string[] {
  return [...new Set(rows.map(({ cells }) => cells[field]).filter(Boolean))];
}

/** Null for a draft. */
function readFields(number: string, cells: Cells, rows: Row<Field>[], table: Table<Field>): Order | null {
  if (ROUNDED.test(number)) throw badCell("order number", number, "was rounded by a spreadsheet; export it again");
  // One shopper's proof must not open another's items.
  if (new Set(distinctValues(rows, "email").map((email) => email.toLowerCase())).size > 1) {
    throw new BadRow(`the rows of the order ${number} have different emails`);
  }
  const shipments = readShipments(rows);
  const shipDate = table.date(cells.shippedAt, "shipping date");
  // A date that has not come yet is a plan. The day's margin is for stores that are ahead of UTC.
  const shippedAt = shipDate && Date.parse(shipDate) < table.now + DAY_MS ? shipDate : null;
  const words = rows.map((row) => readStatusWord(row.cells, table)).filter(Boolean);
  const status = combineStatuses(words, shipments.length > 0 || shippedAt !== null);
  if (!status) return null;
  const currency = parseCurrency(cells.currency) ?? findCurrency(`${cells.total} ${table.headers.total ?? ""}`);
  const isWoo = rows.some((row) => cellsWithRole(row, "wooMark").length > 0) || cells.status.startsWith("wc-");
  const purchaseOrders = distinctValues(rows, "purchaseOrders").flatMap((cell) => splitList(cell, /[,;]/));
  const paid = isPaid(cells, table);
  return createOrder({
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
    totalE4: distinctValues(rows, "total").length > 1 ? null : table.amount(cells.total, "total", currency),
    refundedE4: table.amount(cells.refunded.replace(/^-/, ""), "refunded amount", currency),
    paid,
    purchaseOrders: purchaseOrders.length > 0 ? purchaseOrders : undefined,
  });
}

function readShipments(rows: Row<Field>[]): Order["shipments"] {
  const shipments = rows.flatMap(({ cells }): Order["shipments"] => {
    const link = parseLink(cells.trackingUrl) ?? parseLink(cells.tracking);
    const written = splitList(cells.tracking, /[;|\n]|,(?!\d+E\+)/);
    const numbers = written.filter((one) => /\d/.test(one) && !ROUNDED.test(one) && !parseLink(one));
    const carrier = cells.carrier || null;
    if (numbers.length === 0) return link ? [{ carrier, number: null, url: link }] : [];
    return numbers.map((number) => ({ carrier, number, url: numbers.length === 1 ? link : null }));
  });
  return [...new Map(shipments.map((shipment) => [shipment.number ?? shipment.url, shipment])).values()];
}

// How far an order in a sheet has come, from whichever of its columns say so.

type Status = Pick<Order, "status" | "statusText">;

const paymentNamed = createLookup({
  paid: "paid, captured, partially refunded, completed, bezahlt, payé, pagado, pago, pagato, betaald",
  unpaid: "unpaid, not paid, pending, awaiting payment, due, failed, voided, offen, unbezahlt",
  promised: "authorized, partially paid",
  refunded: "refunded, fully refunded, erstattet, remboursé, reembolsado",
  cancelled: "cancelled, canceled, storniert, annulé, cancelado",
});

/** A row's status, or else what its "Shipped?" column says: a yes, a no, or the day that it went. */
function readStatusWord({ status, isShipped }: Cells, { headers }: Table<Field>): string {
  if (status || headers.isShipped === undefined) return status;
  const answer = yesOrNo(isShipped);
  if (answer === "yes" || /^x$|^\d+[-/.]\d+[-/.]\d/i.test(isShipped)) return "shipped";
  return answer === "no" ? "not shipped" : isShipped;
}

/** Where each item has a status, the order has shipped only when all of them have. Null for a draft. */
function combineStatuses(words: string[], hasShipped: boolean): Status | null {
  if (words.length === 0) return { status: hasShipped ? "shipped" : "other", statusText: null };
  const all = words.map(parseOrderStatus).filter((one) => one !== null);
  const live = all.filter(({ status }) => status !== "cancelled" && status !== "refunded");
  const waiting = live.filter(({ status }) => !/^(?:shipped|delivered|completed)$/.test(status));
  if (waiting.length > 0 && waiting.length < live.length) return { status: "partly_shipped", statusText: null };
  return live.find(({ status }) => status === "shipped") ?? live[0] ?? all[0] ?? null;
}

/** Where payment has a column of its own, the status is only about shipping, and "pending" means "not sent yet". */
function withPayment(shipping: Status, cells: Cells, paid: boolean | null): Status {
  const payment = paymentNamed(cells.payment);
  const isUnsent = shipping.status === "pending" || shipping.status === "processing";
  if (/[1-9]/.test(cells.cancelledAt) || (isUnsent && payment === "cancelled")) {
    return { status: "cancelled", statusText: null };
  }
  if (payment === "refunded" && shipping.status !== "cancelled") return { status: "refunded", statusText: null };
  if (payment === "unpaid" && /^unfulfilled$/i.test(cells.status)) return { status: "pending", statusText: null };
  return isUnsent && paid ? { status: "processing", statusText: null } : shipping;
}

function isPaid({ payment, paidAt, status }: Cells, { headers }: Table<Field>): boolean | null {
  const answer = paymentNamed(payment) ?? yesOrNo(payment);
  if (answer) return answer === "paid" || answer === "refunded" || answer === "yes";
  if (/^paid$/i.test(status)) return true;
  return headers.paidAt === undefined ? null : /[1-9]/.test(paidAt);
}

// The items on one row of a sheet of orders: in columns of their own, or packed into one cell.

type Item = Order["items"][number];

function readItems(row: Row<Field>): Item[] {
  const { itemTitle, itemQuantity, items } = row.cells;
  // One plugin writes both series, for the same items.
  const packed = cellsWithRole(row, "packedItem").filter(Boolean).flatMap(unpack);
  if (packed.length > 0) return packed;
  const counts = cellsWithRole(row, "itemCount");
  const numbered = cellsWithRole(row, "itemName").flatMap((title, at) => (title ? toItem(title, counts[at]) : []));
  if (numbered.length > 0) return numbered;
  if (itemTitle && itemQuantity) return [toItem(itemTitle, itemQuantity)];
  const list = itemTitle || items;
  if (/(?:^|\|)name:/.test(list)) return splitList(list, /;(?=\w+:)/).flatMap(unpack);
  // Under "Items" some sheets only count them.
  if (!/\p{L}/u.test(list)) return [];
  const written = splitList(list, /[;|\n]|,\s*(?=\d+\s?[x×]\s)|(?<=[x×]\s?\d+),/);
  return written.length === 1 && itemQuantity ? [toItem(list, itemQuantity)] : written.map(parseItem);
}

/** "name:Harbor Mug|sku:HM-1|quantity:2|total:25.00" */
function unpack(cell: string): Item[] {
  const field = (key: string): string | undefined => new RegExp(`(?:^|\\|)${key}:([^|]*)`).exec(cell)?.[1];
  const title = field("name");
  return title ? [toItem(title, field("quantity"))] : [];
}

/** "2 x Harbor Mug" or "Harbor Mug × 2". In "8 x 10 Print" and "Print 8 x 10" the figures are a size. */
function parseItem(words: string): Item {
  const before = /^(\d+)\s?[x×]\s+(\D.*)$/i.exec(words);
  if (before) return toItem(before[2] ?? "", before[1]);
  const after = /^(.*[^\d\s])\s+\(?[x×]\s?(\d+)\)?$/i.exec(words.slice(0, 400));
  return after ? toItem(after[1] ?? "", after[2]) : toItem(words);
}

/** WooCommerce sells by the metre too, so a quantity may have a fraction. */
function toItem(title: string, written = ""): Item {
  const digits = written
    .trim()
    .replace(/(?<=^[1-9]\d*)[.,\s](?=\d{3}$)/, "")
    .replace(",", ".");
  if (!/^(?:\d+(?:\.\d+)?)?$/.test(digits)) throw badCell("item quantity", written, "is not a number of items");
  return { title: decodeEntities(title).replace(/\s+/g, " ").trim(), quantity: Number(digits || 1) };
}
