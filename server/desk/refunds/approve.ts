// The refund form's limits, and the founder's approval of it. Both defer to the checks in sign.ts.

import { type Money, toMoney } from "../../../tools/money.ts";
import { readOrder } from "../../../tools/orders/queries.ts";
import { startCapDay } from "../../db/cap-day.ts";
import type { StateDb } from "../../db/state.ts";
import type { RefundRow } from "../../db/state-tables/desk.ts";
import { countRefusal } from "../../guards/refusals.ts";
import { enqueue } from "../../outbox/queue.ts";
import { isAnotherOrder } from "../cases/evidence.ts";
import type { Desk } from "../desk.ts";
import { limitsCurrency, nextPosition, parseAmountE4, readBalance, smallestUnitE4 } from "./balance.ts";
import { REFUND_REFUSALS, type Refund, type RefundRefusal, toRefund, withRefundsLocked } from "./records.ts";
import { checkRefund, computeSeal, refundsOffReason } from "./sign.ts";

export type RefundOffer =
  | { isOpen: false; code: RefundRefusal; message: string }
  | {
      isOpen: true;
      /** These three go back with the amount. */
      orderId: string;
      seen: string;
      currency: string;
      /** The least of the three below. */
      most: Money;
      stillPaid: Money;
      ceilingLeft: Money;
      dayLeft: Money;
    };

function closedOffer(code: RefundRefusal, message = REFUND_REFUSALS[code]): RefundOffer {
  return { isOpen: false, code, message };
}

export async function readRefundOffer(desk: Desk, orderId: string): Promise<RefundOffer> {
  const off = refundsOffReason(desk);
  if (off) return closedOffer(off);
  const balance = await readBalance(desk, desk.state.db, await nextPosition(desk, desk.state.db, orderId));
  if (!balance) return closedOffer("no_order");
  const { currency, stillPaidE4, ceilingLeftE4, dayLeftE4 } = balance;
  if (stillPaidE4 === null) return closedOffer("payment_unknown");
  const ownCurrency = limitsCurrency(desk.config());
  if (currency !== ownCurrency) {
    const orders = currency ? `This order is in ${currency}` : "The records give this order no currency";
    return closedOffer("other_currency", `${orders}, and the limits are in ${ownCurrency} (store.currency).`);
  }

  const unit = smallestUnitE4(currency);
  if (stillPaidE4 < unit) return closedOffer("over_paid", "Nothing is still paid on this order.");
  if (ceilingLeftE4 < unit) {
    return closedOffer("over_ceiling", "This order's refunds have reached the ceiling (refunds.ceiling).");
  }
  if (dayLeftE4 < unit) return closedOffer("over_day_cap", "Today's refunds have reached their cap (refunds.day).");
  const roundDown = (amountE4: number): Money => toMoney(amountE4 - (amountE4 % unit), currency);
  return {
    isOpen: true,
    orderId,
    seen: balance.fingerprint,
    currency,
    most: roundDown(Math.min(stillPaidE4, ceilingLeftE4, dayLeftE4)),
    stillPaid: roundDown(stillPaidE4),
    ceilingLeft: roundDown(ceilingLeftE4),
    dayLeft: roundDown(dayLeftE4),
  };
}

/** The form's fields, as they came. All but `amount` are those of the offer. */
export interface Approval {
  reference: string;
  orderId: string;
  seen: string;
  currency: string;
  amount: string;
}

type Granted = { ok: true; refund: Refund; isRepeat: boolean };
type ApprovalResult = Granted | { ok: false; code: RefundRefusal; message: string };

/** Runs inside the approval's transaction, and only for a new one. */
type RefundAuditHook = (transaction: StateDb, refund: Refund) => Promise<void>;

/**
 * Freezes the terms, counts them against the caps and queues the webhook, or does none of these. The same form sent
 * twice is one approval, and gets the first result.
 */
export async function approveRefund(desk: Desk, approval: Approval, audit?: RefundAuditHook): Promise<ApprovalResult> {
  const outcome = await withRefundsLocked(desk.state, (db) => approve(desk, db, approval, audit));
  if (typeof outcome === "string") {
    await countRefusal(desk, "refund");
    return { ok: false, code: outcome, message: REFUND_REFUSALS[outcome] };
  }
  desk.outbox.wake();
  return outcome;
}

/** Nothing is written until every check has passed. */
async function approve(
  desk: Desk,
  db: StateDb,
  approval: Approval,
  audit?: RefundAuditHook,
): Promise<Granted | RefundRefusal> {
  if (!/^[A-Z]{3}$/.test(approval.currency)) return "other_currency";
  const amountE4 = parseAmountE4(approval.amount, approval.currency);
  if (amountE4 === null) return "bad_amount";

  const id = `refund_${desk.hash("case", JSON.stringify([approval.orderId, approval.seen])).slice(0, 24)}`;
  const first = await db.selectFrom("refunds").selectAll().where("id", "=", id).executeTakeFirst();
  if (first) {
    const isRepeat = first.amount_e4 === amountE4 && first.currency === approval.currency;
    return isRepeat ? { ok: true, refund: toRefund(first), isRepeat } : "used";
  }

  const row = await buildRefundRow(desk, db, { ...approval, id, amountE4 });
  if (typeof row === "string") return row;
  const checked = await checkRefund(desk, db, row);
  if (typeof checked === "string") return checked;

  const refund = toRefund(row);
  await startCapDay(db, row.approved_at, desk.config().store.timezone);
  await db.insertInto("refunds").values(row).execute();
  const label = `The ${refund.amountText} refund for ${refund.orderNumber}`;
  await enqueue(desk.outbox, db, "refund", { key: id, label }, { refund: id });
  await audit?.(db, refund);
  return { ok: true, refund, isRepeat: false };
}

async function buildRefundRow(
  desk: Desk,
  db: StateDb,
  terms: Approval & { id: string; amountE4: number },
): Promise<RefundRow | RefundRefusal> {
  const proven = await db
    .selectFrom("case_orders")
    .innerJoin("cases", "reference", "case_reference")
    .select(["order_id", "record"])
    .where("reference", "=", terms.reference)
    .where("order_id", "=", terms.orderId)
    .where("state", "<>", "closed")
    .executeTakeFirst();
  if (!proven) return "not_on_case";
  const order = readOrder(desk.store, proven.order_id);
  if (!order) return "no_order";
  if (isAnotherOrder(JSON.parse(proven.record), order)) return "not_on_case";
  const row = {
    ...(await nextPosition(desk, db, proven.order_id)),
    id: terms.id,
    case_reference: terms.reference,
    order_number: order.number,
    amount_e4: terms.amountE4,
    currency: terms.currency,
    seen: terms.seen,
    seen_as_of: order.asOf,
    seen_refunded_e4: order.refundedE4 ?? 0,
    state: "approved" as const,
    open_attempts: 0,
    first_sent_at: null,
    cause: null,
    approved_at: desk.now(),
  };
  return { ...row, seal: computeSeal(desk.hash, row) };
}
