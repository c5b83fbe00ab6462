import { type Money, toMoney } from "../../../tools/money.ts";
import { DAY_MS } from "../../shop/calendar.ts";
import type { Shop } from "../../shop/open.ts";
import type { RefundRow } from "../../state/desk-tables.ts";
import { formatAmountE4 } from "./amount.ts";
import { REFUND_REFUSALS } from "./refusals.ts";

/** An approval lapses after three days, and two more mornings' digests then tell of it. */
const UNPAID_LISTED_MS = 5 * DAY_MS;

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
  shop: Shop,
  where: Partial<Pick<RefundRow, "id" | "order_id" | "day" | "state">>,
): Promise<Refund[]> {
  const rows = await shop.state.db
    .selectFrom("refunds")
    .selectAll()
    .where(({ and }) => and(where))
    .orderBy("position")
    .execute();
  return rows.map(toRefund);
}

/** Those that were stopped with no word from the founder, who has approved nothing for the order since. */
export async function readUnpaidRefunds(shop: Shop): Promise<Refund[]> {
  const recent = await shop.state.db
    .selectFrom("refunds")
    .selectAll()
    .where("approved_at", ">", shop.now() - UNPAID_LISTED_MS)
    .orderBy("position")
    .execute();
  const latestByOrder = new Map(recent.map((row) => [row.order_id, row]));
  const isOwnDoing = ({ cause }: RefundRow): boolean =>
    cause === REFUND_REFUSALS.withdrawn || cause === REFUND_REFUSALS.found_unpaid;
  return [...latestByOrder.values()].filter((row) => row.state === "void" && !isOwnDoing(row)).map(toRefund);
}
