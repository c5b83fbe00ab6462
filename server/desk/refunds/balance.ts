// How much can still be refunded on an order: what the store says of it, less what was approved here.

import { createHash } from "node:crypto";
import { parseE4, toMoney } from "../../../tools/money.ts";
import { readOrder } from "../../../tools/orders/queries.ts";
import type { LoadedOrder } from "../../../tools/orders/records.ts";
import type { Config } from "../../config/schema.ts";
import { readCapDay } from "../../db/cap-day.ts";
import type { StateDb } from "../../db/state.ts";
import type { RefundRow } from "../../db/state-tables/desk.ts";
import type { Desk } from "../desk.ts";

export interface Balance {
  order: LoadedOrder;
  currency: string | null;
  /** Changes with anything that the founder's decision could rest on. */
  fingerprint: string;
  /** Null unless the records say that it was paid, and how much. */
  stillPaidE4: number | null;
  ceilingLeftE4: number;
  dayLeftE4: number;
}

/** An approval's place in line. Only those before it count against it. */
type Position = Pick<RefundRow, "order_id" | "day" | "position">;

export async function nextPosition(desk: Desk, db: StateDb, orderId: string): Promise<Position> {
  const { last } = await db
    .selectFrom("refunds")
    .select(({ fn }) => fn.max<number | null>("position").as("last"))
    .executeTakeFirstOrThrow();
  const day = await readCapDay(db, desk.now(), desk.config().store.timezone);
  return { order_id: orderId, day, position: (last ?? 0) + 1 };
}

export async function readBalance(desk: Desk, db: StateDb, place: Position): Promise<Balance | null> {
  const order = readOrder(desk.store, place.order_id);
  if (!order) return null;
  const earlier = await db
    .selectFrom("refunds")
    .selectAll()
    .where("position", "<", place.position)
    .where(({ or, eb }) => or([eb("order_id", "=", place.order_id), eb("day", "=", place.day)]))
    .orderBy("position")
    .execute();
  const onOrder = earlier.filter((refund) => refund.order_id === place.order_id);
  const committed = onOrder.filter(isCommitted);
  const committedOnDay = earlier.filter((refund) => refund.day === place.day && isCommitted(refund));
  const elsewhereE4 = refundedElsewhereE4(order, committed);
  const { refunds: limits, store } = desk.config();
  // The cap is in the store's currency, so a change to a dearer one would otherwise raise what is left of the day.
  const hasChangedCurrency = committedOnDay.some(({ currency }) => currency !== limitsCurrency(desk.config()));
  return {
    order,
    currency: order.currency ?? store.currency ?? null,
    fingerprint: computeFingerprint(order, elsewhereE4, onOrder.length),
    stillPaidE4: order.paid && order.totalE4 !== null ? netPaidE4(order, onOrder) : null,
    ceilingLeftE4: Math.max(0, limitE4(limits.ceiling) - sumE4(committed)),
    dayLeftE4: hasChangedCurrency ? 0 : Math.max(0, limitE4(limits.day) - sumE4(committedOnDay)),
  };
}

/** The currency of `refunds.ceiling` and `refunds.day`. Nothing is ever converted. */
export function limitsCurrency(config: Config): string {
  return config.store.currency ?? "USD";
}

function isCommitted({ state }: RefundRow): boolean {
  return state !== "void";
}

function sumE4(refunds: RefundRow[]): number {
  return refunds.reduce((sum, refund) => sum + refund.amount_e4, 0);
}

/** Its total less every refund, given those of it that were approved here, oldest first. */
export function netPaidE4(order: LoadedOrder, refunds: RefundRow[]): number {
  // Some exports say that an order is refunded, and not by how much.
  if (order.status === "refunded") return 0;
  const committed = refunds.filter(isCommitted);
  return Math.max(0, (order.totalE4 ?? 0) - refundedElsewhereE4(order, committed) - sumE4(committed));
}

/**
 * The store gives one figure for all of an order's refunds, which takes in ours some time after they are paid. One of
 * ours is taken to be in it only if it was paid, the record is from after it was sent, and the figure has since risen
 * by as much. The rest of the figure was refunded some other way.
 */
function refundedElsewhereE4(order: LoadedOrder, committed: RefundRow[]): number {
  // An older export may have been imported over a newer one, and a refund does not come back.
  const reportedE4 = Math.max(order.refundedE4 ?? 0, ...committed.map((refund) => refund.seen_refunded_e4));
  const readAt = Date.parse(order.asOf);
  let explainedE4 = 0;
  let oursE4 = 0;
  for (const refund of committed) {
    const withItE4 = Math.max(explainedE4, refund.seen_refunded_e4) + refund.amount_e4;
    const couldBeKnown = refund.state === "paid" && readAt >= (refund.first_sent_at ?? Infinity);
    if (!couldBeKnown || reportedE4 < withItE4) continue;
    explainedE4 = withItE4;
    oursE4 += refund.amount_e4;
  }
  return reportedE4 - oursE4;
}

/** Reading an order again does not change it, and nor does the store's report of a refund that was paid from here. */
function computeFingerprint(order: LoadedOrder, elsewhereE4: number, approvals: number): string {
  const { number, platformId, status, items, shipments, currency, totalE4, paid } = order;
  const facts = [number, platformId, status, items, shipments, currency, totalE4, paid, elsewhereE4, approvals];
  return createHash("sha256").update(JSON.stringify(facts)).digest("base64url");
}

/** The currency's smallest coin, in ten-thousandths: 100 for dollars, 10,000 for yen and 10 for dinars. */
export function smallestUnitE4(currency: string): number {
  return 10 ** (4 - decimalPlaces(currency));
}

function decimalPlaces(currency: string): number {
  return toMoney(0, currency).amount.split(".")[1]?.length ?? 0;
}

/** Digits, with no more decimals than the currency has. "1,000" and "1.000" each mean two things, so neither is read. */
export function parseAmountE4(written: unknown, currency: string): number | null {
  const match = typeof written === "string" && /^\d{1,11}(?:\.(\d+))?$/.exec(written.trim());
  return match && (match[1]?.length ?? 0) <= decimalPlaces(currency) ? parseE4(match[0]) : null;
}

/** A limit from floorwalker.yaml. */
function limitE4(amount: number): number {
  return Math.round(amount * 10_000);
}
