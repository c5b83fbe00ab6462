// How far an order in a sheet has come, from whichever of its columns say so.

import type { Order } from "../../../tools/orders/records.ts";
import { statusOf } from "../order-status.ts";
import type { Table } from "../table/format.ts";
import { yesOrNo } from "../table/values.ts";
import { lookupOf } from "../words.ts";
import type { Field } from "./order-columns.ts";

type Cells = Record<Field, string>;
type Status = Pick<Order, "status" | "statusText">;

const paymentNamed = lookupOf({
  paid: "paid, captured, partially refunded, completed, bezahlt, payé, pagado, pago, pagato, betaald",
  unpaid: "unpaid, not paid, pending, awaiting payment, due, failed, voided, offen, unbezahlt",
  promised: "authorized, partially paid",
  refunded: "refunded, fully refunded, erstattet, remboursé, reembolsado",
  cancelled: "cancelled, canceled, storniert, annulé, cancelado",
});

/** A row's status, or else what its "Shipped?" column says: a yes, a no, or the day that it went. */
export function statusWordOf({ status, isShipped }: Cells, { headers }: Table<Field>): string {
  if (status || headers.isShipped === undefined) return status;
  const answer = yesOrNo(isShipped);
  if (answer === "yes" || /^x$|^\d+[-/.]\d+[-/.]\d/i.test(isShipped)) return "shipped";
  return answer === "no" ? "not shipped" : isShipped;
}

/** Where each item has a status, the order has shipped only when all of them have. Null for a draft. */
export function shippingStatus(words: string[], hasShipped: boolean): Status | null {
  if (words.length === 0) return { status: hasShipped ? "shipped" : "other", statusText: null };
  const all = words.map(statusOf).filter((one) => one !== null);
  const live = all.filter(({ status }) => status !== "cancelled" && status !== "refunded");
  const waiting = live.filter(({ status }) => !/^(?:shipped|delivered|completed)$/.test(status));
  if (waiting.length > 0 && waiting.length < live.length) return { status: "partly_shipped", statusText: null };
  return live.find(({ status }) => status === "shipped") ?? live[0] ?? all[0] ?? null;
}

/** Where payment has a column of its own, the status is only about shipping, and "pending" means "not sent yet". */
export function withPayment(shipping: Status, cells: Cells, paid: boolean | null): Status {
  const payment = paymentNamed(cells.payment);
  const isUnsent = shipping.status === "pending" || shipping.status === "processing";
  if (/[1-9]/.test(cells.cancelledAt) || (isUnsent && payment === "cancelled")) {
    return { status: "cancelled", statusText: null };
  }
  if (payment === "refunded" && shipping.status !== "cancelled") return { status: "refunded", statusText: null };
  if (payment === "unpaid" && /^unfulfilled$/i.test(cells.status)) return { status: "pending", statusText: null };
  return isUnsent && paid ? { status: "processing", statusText: null } : shipping;
}

export function isPaid({ payment, paidAt, status }: Cells, { headers }: Table<Field>): boolean | null {
  const answer = paymentNamed(payment) ?? yesOrNo(payment);
  if (answer) return answer === "paid" || answer === "refunded" || answer === "yes";
  if (/^paid$/i.test(status)) return true;
  return headers.paidAt === undefined ? null : /[1-9]/.test(paidAt);
}
