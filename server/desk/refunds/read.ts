import { type Money, toMoney } from "../../../tools/money.ts";
import type { Shop } from "../../shop/open.ts";
import type { RefundRow } from "../../state/desk-tables.ts";
import { amountText } from "./amount.ts";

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
    amountText: amountText(row.amount_e4, row.currency),
    state: row.state,
    cause: row.cause,
    day: row.day,
    approvedAt: row.approved_at,
  };
}

/** Oldest first. */
export async function readRefunds(
  shop: Shop,
  where: Partial<Pick<RefundRow, "order_id" | "day" | "state">>,
): Promise<Refund[]> {
  const rows = await shop.state.db
    .selectFrom("refunds")
    .selectAll()
    .where(({ and }) => and(where))
    .orderBy("position")
    .execute();
  return rows.map(toRefund);
}
