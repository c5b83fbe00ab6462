// Sorts the rows that share an order number into orders, and merges each one's rows. Two sales channels can each have
// an order 1001, and one buyer's proof must never open anything of the other's.

import type { Order, OrderStatus } from "../../../tools/orders/records.ts";
import { DAY_MS } from "../../time.ts";
import { type Dated, freshestFirst } from "./freshness.ts";

/** Two exports of one order may date it by different clocks. */
const SAME_DATE_MS = 2 * DAY_MS;

/** What one source says of one order. It holds no email or phone, only their keyed hashes. */
export interface OrderRecord {
  order: Order;
  /** Other numbers that a shopper may know it by. */
  aliases: string[];
  contacts: string[];
  /** Tells which secret made the hashes. */
  secretCheck: string;
  withholdsContacts?: boolean;
  isStatusImplied?: boolean;
  /** It lost a bad row. */
  isPartial?: boolean;
  /** It had contacts until its buyer asked to be forgotten. */
  isForgotten?: boolean;
}

/** `at` is when the order last changed, if a file says, and else `asOf`. */
export interface OrderRow extends Dated, OrderRecord {
  /** When its source listed it, or said that it had not changed. */
  asOf: string;
}

/** The rows of one order. The one that counts for most is first. */
export type OrderRows = [OrderRow, ...OrderRow[]];

interface MatchedOrders {
  orders: OrderRows[];
  unmatched: OrderRow[];
}

/** `assignments` has the series of exports that the merchant has said a series of sheets belongs to. */
export function matchOrders(rows: OrderRow[], assignments: Map<string, string>): MatchedOrders {
  const orders: OrderRows[] = [];
  const unmatched: OrderRow[] = [];
  const sorted = rows.toSorted(byPriority);
  for (const row of sorted.filter(hasBuyer)) {
    const order = orders.find((members) => isSameBuyersOrder(row, members));
    if (order) order.push(row);
    else orders.push([row]);
  }
  // Those that say most go first, so that a bare tracking number is held against every order that there is.
  const bare = sorted.filter((row) => !hasBuyer(row)).sort((a, b) => countFacts(b.order) - countFacts(a.order));
  for (const row of bare) {
    const owner = assignments.get(row.source.series);
    const [order, ...others] = findCandidates(row, orders, owner);
    if (others.length > 0 || (!order && owner !== undefined && orders.length > 0)) unmatched.push(row);
    else if (order) order.push(row);
    else orders.push([row]);
  }
  return { orders: orders.map((members) => members.sort(byPriority)), unmatched };
}

function byPriority(a: OrderRow, b: OrderRow): number {
  return Number(a.isPartial ?? false) - Number(b.isPartial ?? false) || freshestFirst(a, b);
}

function hasBuyer({ contacts, isForgotten }: OrderRecord): boolean {
  return contacts.length > 0 || isForgotten === true;
}

function countFacts({ platformId, totalE4, placedAt }: Order): number {
  return [platformId, totalE4, placedAt].filter((fact) => fact !== null).length;
}

function isSameBuyersOrder(row: OrderRow, members: OrderRow[]): boolean {
  if (members.some(({ order }) => areDifferentOrders(order, row.order))) return false;
  return members.some((member) => shareBuyer(member, row) || agreeWithoutBuyer(member, row));
}

function shareBuyer(a: OrderRecord, b: OrderRecord): boolean {
  return (a.isForgotten === true && b.isForgotten === true) || a.contacts.some((hash) => b.contacts.includes(hash));
}

/** An email can be corrected, or withheld. With no contact in common, all else must say that it is one order. */
function agreeWithoutBuyer(a: OrderRecord, b: OrderRecord): boolean {
  const isSameTotal = a.order.totalE4 !== null && a.order.totalE4 === b.order.totalE4;
  const isSameDate = a.order.placedAt !== null && a.order.placedAt === b.order.placedAt;
  if (hasSamePlatformId(a.order, b.order)) return isSameTotal || isSameDate;
  const areBothDated = a.order.placedAt !== null && b.order.placedAt !== null;
  const hasSameItems = a.order.items.length > 0 && JSON.stringify(a.order.items) === JSON.stringify(b.order.items);
  return isSameTotal && areBothDated && hasSameItems;
}

/** An "ID" column of a home-made sheet may only count its rows, so an id is evidence only with its platform. */
function hasSamePlatformId(a: Order, b: Order): boolean {
  return a.platform !== undefined && a.platform === b.platform && !!a.platformId && a.platformId === b.platformId;
}

/** Whether the two contradict each other in something that never changes. */
export function areDifferentOrders(a: Order, b: Order): boolean {
  if (a.platform && b.platform) {
    if (a.platform !== b.platform) return true;
    if (a.platformId && b.platformId && a.platformId !== b.platformId) return true;
  }
  if (!a.placedAt || !b.placedAt) return false;
  return Math.abs(Date.parse(a.placedAt) - Date.parse(b.placedAt)) > SAME_DATE_MS;
}

/** The orders that a row with no contact could be part of. */
function findCandidates({ order }: OrderRow, orders: OrderRows[], owner: string | undefined): OrderRows[] {
  const allowed = orders.filter((members) => owner === undefined || members.some((one) => one.source.series === owner));
  const possible = allowed.filter((members) => !members.some((one) => areDifferentOrders(one.order, order)));
  const identified = possible.filter((members) => members.some((one) => hasSamePlatformId(one.order, order)));
  if (identified.length > 0) return identified;
  return owner === undefined ? possible.filter((members) => fitsTotal(order, members)) : possible;
}

function fitsTotal({ totalE4 }: Order, members: OrderRow[]): boolean {
  const totals = members.flatMap(({ order }) => order.totalE4 ?? []);
  return totalE4 === null || totals.length === 0 || totals.includes(totalE4);
}

/** A tracking number moves these on to shipped. It never undoes a hold, a delivery, a cancellation or a refund. */
const BEFORE_SHIPPING: OrderStatus[] = ["pending", "processing"];

/** One order from two records of it. The fresher leads, and the older fills in what it does not say. */
export function mergeOrderRecords(fresher: OrderRecord, older: OrderRecord): OrderRecord {
  const { status, statusText } = chooseStatus(fresher, older);
  // A sheet that has only tracking numbers may spell the number otherwise than the store does.
  const { number } = hasBuyer(fresher) || !hasBuyer(older) ? fresher.order : older.order;
  return {
    order: { ...fillOrder(fresher.order, older.order), number, status, statusText },
    aliases: [...new Set([...fresher.aliases, ...older.aliases])],
    isStatusImplied: !statesStatus(fresher) && !statesStatus(older),
    isForgotten: (hasBuyer(fresher) ? fresher : older).isForgotten,
    ...mergeContacts(fresher, older),
  };
}

function chooseStatus(fresher: OrderRecord, older: OrderRecord): Order {
  if (statesStatus(fresher)) return fresher.order;
  const mayAdvance = !statesStatus(older) || BEFORE_SHIPPING.includes(older.order.status);
  return mayAdvance && fresher.order.status === "shipped" ? fresher.order : older.order;
}

function statesStatus({ order: { status, statusText }, isStatusImplied }: OrderRecord): boolean {
  if (status === "other" && statusText === null) return false;
  return !isStatusImplied || status !== "shipped";
}

function fillOrder(order: Order, older: Order): Order {
  const identified = order.platform || !older.platform ? order : older;
  const priced = order.totalE4 === null ? older : order;
  const refunds = [order.refundedE4, older.refundedE4].filter((amountE4) => amountE4 !== null);
  return {
    ...order,
    platform: identified.platform,
    platformId: identified.platformId ?? older.platformId,
    placedAt: order.placedAt ?? older.placedAt,
    shippedAt: order.shippedAt ?? older.shippedAt,
    deliveredAt: order.deliveredAt ?? older.deliveredAt,
    items: order.items.length > 0 ? order.items : older.items,
    shipments: order.shipments.length > 0 ? order.shipments : older.shipments,
    totalE4: priced.totalE4,
    currency: priced.currency ?? order.currency ?? older.currency,
    // A refund does not come back, so a file that is older than it looks cannot get one paid twice.
    refundedE4: refunds.length > 0 ? Math.max(...refunds) : null,
    paid: order.paid ?? older.paid,
    purchaseOrders: order.purchaseOrders ?? older.purchaseOrders,
    chatMarks: order.chatMarks ?? older.chatMarks,
  };
}

/** An export can bring the email that an API withholds, but an old one cannot bring back an email that was changed. */
function mergeContacts(fresher: OrderRecord, older: OrderRecord): Omit<OrderRecord, "order" | "aliases"> {
  const { contacts, secretCheck, withholdsContacts } = fresher.contacts.length > 0 ? fresher : older;
  if (!withholdsContacts || older.secretCheck !== secretCheck) return { contacts, secretCheck, withholdsContacts };
  const all = [...new Set([...contacts, ...older.contacts])];
  return { contacts: all, secretCheck, withholdsContacts: older.withholdsContacts };
}
