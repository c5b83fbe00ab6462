// One order from two records of it. The fresher leads, and the older fills in what it does not say.

import type { Order, OrderStatus } from "../../../tools/orders/records.ts";
import { hasBuyer, type OrderRecord } from "./match-orders.ts";

/** A tracking number moves these on to shipped. It never undoes a hold, a delivery, a cancellation or a refund. */
const BEFORE_SHIPPING: OrderStatus[] = ["pending", "processing"];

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
function mergeContacts(
  fresher: OrderRecord,
  older: OrderRecord,
): Pick<OrderRecord, "contacts" | "secretCheck" | "withholdsContacts"> {
  const { contacts, secretCheck, withholdsContacts } = fresher.contacts.length > 0 ? fresher : older;
  if (!withholdsContacts || older.secretCheck !== secretCheck) return { contacts, secretCheck, withholdsContacts };
  const all = [...new Set([...contacts, ...older.contacts])];
  return { contacts: all, secretCheck, withholdsContacts: older.withholdsContacts };
}
