// Refund approvals as stored, and the reasons for which one is refused.

import { type Money, toMoney } from "../../../tools/money.ts";
import { type State, type StateDb, takeLock } from "../../db/state.ts";
import type { RefundRow } from "../../db/state-tables/desk.ts";
import { formatAmountE4 } from "../../format.ts";
import { DAY_MS } from "../../time.ts";

/** Why a refund was not approved, or not sent, in the founder's words. */
export const REFUND_REFUSALS = {
  switched_off: "Refund approvals are switched off: propose_refund is at level 0.",
  no_webhook: "Refund approvals are off until refunds.webhook is set in floorwalker.yaml.",
  no_secret:
    "Refund approvals are off until FLOORWALKER_REFUND_SECRET is set to at least 24 random bytes in base64, " +
    "such as `openssl rand -base64 32` prints.",
  not_on_case: "A refund needs an open case on which the shopper proved this order.",
  not_approved: "No approval matches this refund.",
  used: "This form has already approved another amount. Look at the case again.",
  lapsed: "The receiver did not confirm it within three days of the approval.",
  no_order: "The order is not in this server's records.",
  order_changed: "The order or its refunds changed after you saw it. Look at it again.",
  other_currency: "The order, the amount and store.currency must all be in one currency.",
  bad_amount: "Write an amount above zero in digits, with no separators and no more decimals than the currency has.",
  payment_unknown: "The records do not show that this order was paid, or how much.",
  over_paid: "That is more than is still paid on this order.",
  over_ceiling: "That would take this order's refunds past the ceiling (refunds.ceiling).",
  over_day_cap: "That would take the day's refunds past their cap (refunds.day).",
  declined: "The receiver declined to pay it.",
  withdrawn: "You withdrew it.",
  found_unpaid: "You found that it was not paid.",
};

/** An approval lapses after three days, and two more mornings' digests then tell of it. */
const UNPAID_LISTED_MS = 5 * DAY_MS;

export type RefundRefusal = keyof typeof REFUND_REFUSALS;

export interface Refund {
  id: string;
  reference: string;
  orderNumber: string;
  amount: Money;
  /** "$42.00". */
  amountText: string;
  state: RefundRow["state"];
  /** Why it is void or unknown. */
  cause: string | null;
  day: string;
  approvedAt: number;
}

export function toRefund(row: RefundRow): Refund {
  return {
    id: row.id,
    reference: row.case_reference,
    orderNumber: row.order_number,
    amount: toMoney(row.amount_e4, row.currency),
    amountText: formatAmountE4(row.amount_e4, row.currency),
    state: row.state,
    cause: row.cause,
    day: row.day,
    approvedAt: row.approved_at,
  };
}

/** Oldest first. */
export async function readRefunds(
  db: StateDb,
  where: Partial<Pick<RefundRow, "id" | "order_id" | "day" | "state">>,
): Promise<Refund[]> {
  const rows = await db
    .selectFrom("refunds")
    .selectAll()
    .where(({ and }) => and(where))
    .orderBy("position")
    .execute();
  return rows.map(toRefund);
}

/** Those that were stopped with no word from the founder, who has approved nothing for the order since. */
export async function readUnpaidRefunds(db: StateDb, now: number): Promise<Refund[]> {
  const recent = await db
    .selectFrom("refunds")
    .selectAll()
    .where("approved_at", ">", now - UNPAID_LISTED_MS)
    .orderBy("position")
    .execute();
  const latestByOrder = new Map(recent.map((row) => [row.order_id, row]));
  const isByFounder = ({ cause }: RefundRow): boolean =>
    cause === REFUND_REFUSALS.withdrawn || cause === REFUND_REFUSALS.found_unpaid;
  return [...latestByOrder.values()].filter((row) => row.state === "void" && !isByFounder(row)).map(toRefund);
}

/** Approving and signing take turns across all instances, so the sums that they read cannot be out of date. */
export function withRefundsLocked<Result>(state: State, work: (db: StateDb) => Promise<Result>): Promise<Result> {
  return state.durableTransaction(async (transaction) => {
    await takeLock(transaction, "refunds");
    return work(transaction);
  });
}
