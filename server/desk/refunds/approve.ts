// The founder's approval. It freezes the terms, counts against the caps and queues the webhook, or does none of these.

import { dayOf } from "../../shop/calendar.ts";
import type { Shop } from "../../shop/open.ts";
import type { RefundRow } from "../../state/desk-tables.ts";
import type { StateDb } from "../../state/open.ts";
import { countRefusal } from "../../state/refusals.ts";
import { isSameOrder } from "../cases/evidence.ts";
import type { Desk, Recorder } from "../desk.ts";
import { enqueue } from "../outbox/queue.ts";
import { amountText, readAmountE4 } from "./amount.ts";
import { withRefundsLocked } from "./lock.ts";
import { type Refund, toRefund } from "./read.ts";
import { REFUSALS, type Refused } from "./refusals.ts";
import { sealOf, signRefund } from "./sign.ts";
import { type Place, readStanding } from "./standing.ts";

/** The form's fields, as they came. All but `amount` are those of the offer. */
export interface Approval {
  reference: string;
  orderId: string;
  seen: string;
  currency: string;
  amount: string;
}

export type Approved = { ok: true; refund: Refund; isRepeat: boolean } | { ok: false; code: Refused; message: string };

class RefundRefused extends Error {
  readonly code: Refused;

  constructor(code: Refused) {
    super(REFUSALS[code]);
    this.code = code;
  }
}

/** The same form sent twice is one approval, and gets the first result. */
export async function approveRefund(desk: Desk, approval: Approval, record?: Recorder): Promise<Approved> {
  try {
    const approved = await withRefundsLocked(desk.shop, (db) => approve(desk, db, approval, record));
    desk.wake();
    return approved;
  } catch (error) {
    if (!(error instanceof RefundRefused)) throw error;
    await countRefusal(desk.shop, "refund");
    return { ok: false, code: error.code, message: error.message };
  }
}

async function approve(desk: Desk, db: StateDb, approval: Approval, record?: Recorder): Promise<Approved> {
  const { shop } = desk;
  if (!/^[A-Z]{3}$/.test(approval.currency)) throw new RefundRefused("other_currency");
  const amountE4 = readAmountE4(approval.amount, approval.currency);
  if (amountE4 === null) throw new RefundRefused("bad_amount");

  const id = `refund_${shop.hash("case", JSON.stringify([approval.orderId, approval.seen])).slice(0, 24)}`;
  const first = await db.selectFrom("refunds").selectAll().where("id", "=", id).executeTakeFirst();
  if (first) {
    if (first.amount_e4 !== amountE4 || first.currency !== approval.currency) throw new RefundRefused("used");
    return { ok: true, refund: toRefund(first), isRepeat: true };
  }

  const row = await draft(shop, db, { ...approval, id, amountE4 });
  await db.insertInto("refunds").values(row).execute();
  // The signature is thrown away. What matters is that it would be given: a refusal rolls the row back.
  const signed = await signRefund(desk, db, id);
  if (typeof signed === "string") throw new RefundRefused(signed);
  const label = `The ${amountText(amountE4, row.currency)} refund for ${row.order_number}`;
  await enqueue(shop, db, "refund", { key: id, label }, { refund: id });
  await record?.(db);
  return { ok: true, refund: toRefund(row), isRepeat: false };
}

async function draft(shop: Shop, db: StateDb, terms: Approval & { id: string; amountE4: number }): Promise<RefundRow> {
  const proven = await db
    .selectFrom("case_orders")
    .innerJoin("cases", "reference", "case_reference")
    .select(["order_id", "record"])
    .where("reference", "=", terms.reference)
    .where("order_id", "=", terms.orderId)
    .where("state", "<>", "closed")
    .executeTakeFirst();
  if (!proven) throw new RefundRefused("not_on_case");
  const place = await nextPlace(shop, db, proven.order_id);
  const order = (await readStanding(shop, db, place))?.order;
  if (!order) throw new RefundRefused("no_order");
  if (!isSameOrder(JSON.parse(proven.record), order)) throw new RefundRefused("not_on_case");
  const row = {
    ...place,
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
  return { ...row, seal: sealOf(shop, row) };
}

export async function nextPlace(shop: Shop, db: StateDb, orderId: string): Promise<Place> {
  const { last } = await db
    .selectFrom("refunds")
    .select(({ fn }) => fn.max<number | null>("position").as("last"))
    .executeTakeFirstOrThrow();
  return { order_id: orderId, day: dayOf(shop.now(), shop.config.store.timezone), position: (last ?? 0) + 1 };
}
