// The founder's approval. It freezes the terms, counts against the caps and queues the webhook, or does none of these.

import { readOrder } from "../../../tools/orders/queries.ts";
import type { Shop } from "../../shop/open.ts";
import type { RefundRow } from "../../state/desk-tables.ts";
import type { StateDb } from "../../state/open.ts";
import { countRefusal } from "../../state/refusals.ts";
import { differsInIdOrDate } from "../cases/evidence.ts";
import type { Desk } from "../desk.ts";
import { enqueue } from "../outbox/queue.ts";
import { parseAmountE4 } from "./amount.ts";
import { withRefundsLocked } from "./lock.ts";
import { type Refund, toRefund } from "./read.ts";
import { REFUND_REFUSALS, type RefundRefusal } from "./refusals.ts";
import { checkRefund, computeSeal } from "./sign.ts";
import { nextPosition } from "./standing.ts";

/** The form's fields, as they came. All but `amount` are those of the offer. */
export interface Approval {
  reference: string;
  orderId: string;
  seen: string;
  currency: string;
  amount: string;
}

type Granted = { ok: true; refund: Refund; isRepeat: boolean };
export type ApprovalResult = Granted | { ok: false; code: RefundRefusal; message: string };

/** Runs inside the approval's transaction, and only for a new one. */
type RefundAuditHook = (transaction: StateDb, refund: Refund) => Promise<void>;

/** The same form sent twice is one approval, and gets the first result. */
export async function approveRefund(desk: Desk, approval: Approval, record?: RefundAuditHook): Promise<ApprovalResult> {
  const outcome = await withRefundsLocked(desk.shop, (db) => approve(desk, db, approval, record));
  if (typeof outcome === "string") {
    await countRefusal(desk.shop, "refund");
    return { ok: false, code: outcome, message: REFUND_REFUSALS[outcome] };
  }
  desk.wake();
  return outcome;
}

/** Nothing is written until every check has passed. */
async function approve(
  desk: Desk,
  db: StateDb,
  approval: Approval,
  record?: RefundAuditHook,
): Promise<Granted | RefundRefusal> {
  const { shop } = desk;
  if (!/^[A-Z]{3}$/.test(approval.currency)) return "other_currency";
  const amountE4 = parseAmountE4(approval.amount, approval.currency);
  if (amountE4 === null) return "bad_amount";

  const id = `refund_${shop.hash("case", JSON.stringify([approval.orderId, approval.seen])).slice(0, 24)}`;
  const first = await db.selectFrom("refunds").selectAll().where("id", "=", id).executeTakeFirst();
  if (first) {
    const isRepeat = first.amount_e4 === amountE4 && first.currency === approval.currency;
    return isRepeat ? { ok: true, refund: toRefund(first), isRepeat } : "used";
  }

  const row = await buildRefundRow(shop, db, { ...approval, id, amountE4 });
  if (typeof row === "string") return row;
  const checked = await checkRefund(desk, db, row);
  if (typeof checked === "string") return checked;

  const refund = toRefund(row);
  await db.insertInto("refunds").values(row).execute();
  const label = `The ${refund.amountText} refund for ${refund.orderNumber}`;
  await enqueue(shop, db, "refund", { key: id, label }, { refund: id });
  await record?.(db, refund);
  return { ok: true, refund, isRepeat: false };
}

async function buildRefundRow(
  shop: Shop,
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
  const order = readOrder(shop.store, proven.order_id);
  if (!order) return "no_order";
  if (differsInIdOrDate(JSON.parse(proven.record), order)) return "not_on_case";
  const row = {
    ...(await nextPosition(shop, db, proven.order_id)),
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
    approved_at: shop.now(),
  };
  return { ...row, seal: computeSeal(shop, row) };
}
