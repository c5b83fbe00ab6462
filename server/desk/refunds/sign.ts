// The one function that signs a refund, and so the only way to ask for money to move. Its checks run at approval, and
// again before every attempt at delivery.

import { Webhook } from "standardwebhooks";
import { toMoney } from "../../../tools/money.ts";
import type { Hash } from "../../config/secret.ts";
import type { StateDb } from "../../db/state.ts";
import type { RefundRow } from "../../db/state-tables/desk.ts";
import { DAY_MS } from "../../time.ts";
import type { Desk } from "../desk.ts";
import { type Balance, limitsCurrency, readBalance, smallestUnitE4 } from "./balance.ts";
import type { RefundRefusal } from "./records.ts";

const APPROVAL_LIFETIME_MS = 3 * DAY_MS;
/** Base64 of at least 24 bytes, as Standard Webhooks asks. */
const SECRET_FORMAT = /^(?:whsec_)?(?:[A-Za-z0-9+/]{4}){8,}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;

export interface SignedRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
}

/** The caller holds the lock on refunds. */
export async function signRefund(desk: Desk, db: StateDb, refund: RefundRow): Promise<SignedRequest | RefundRefusal> {
  const balance = await checkRefund(desk, db, refund);
  if (typeof balance === "string") return balance;
  const body = buildWebhookBody(refund, balance);
  // The receiver checks this against its own clock, so it is the real time of this attempt.
  const sentAt = new Date();
  const headers = {
    "webhook-id": refund.id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": new Webhook(desk.refundSecret as string).sign(refund.id, sentAt, body),
  };
  return { url: desk.config().refunds.webhook as string, headers, body };
}

/** Its order's balance if it may be paid, or else why it may not. */
export async function checkRefund(desk: Desk, db: StateDb, refund: RefundRow): Promise<Balance | RefundRefusal> {
  const off = refundsOffReason(desk);
  if (off) return off;

  if (refund.state !== "approved") return "not_approved";
  if (refund.seal !== computeSeal(desk.hash, refund)) return "not_approved";
  if (desk.now() > refund.approved_at + APPROVAL_LIFETIME_MS) return "lapsed";

  const balance = await readBalance(desk, db, refund);
  if (!balance) return "no_order";
  if (balance.fingerprint !== refund.seen) return "order_changed";
  if (refund.currency !== balance.currency) return "other_currency";
  if (refund.currency !== limitsCurrency(desk.config())) return "other_currency";
  if (refund.amount_e4 <= 0 || refund.amount_e4 % smallestUnitE4(refund.currency) !== 0) return "bad_amount";
  if (balance.stillPaidE4 === null) return "payment_unknown";
  if (refund.amount_e4 > balance.stillPaidE4) return "over_paid";
  if (refund.amount_e4 > balance.ceilingLeftE4) return "over_ceiling";
  if (refund.amount_e4 > balance.dayLeftE4) return "over_day_cap";
  return balance;
}

export function refundsOffReason({ config, refundSecret }: Desk): RefundRefusal | null {
  if (config().verbs.propose_refund === 0) return "switched_off";
  if (!config().refunds.webhook) return "no_webhook";
  return SECRET_FORMAT.test(refundSecret ?? "") ? null : "no_secret";
}

/** A row that was written or altered by anything but an approval does not match its seal. */
export function computeSeal(hash: Hash, refund: Omit<RefundRow, "seal">): string {
  const { id, position, order_id, amount_e4, currency, seen, day, approved_at } = refund;
  return hash("case", JSON.stringify([id, position, order_id, amount_e4, currency, seen, day, approved_at]));
}

function buildWebhookBody(refund: RefundRow, { order }: Balance): string {
  return JSON.stringify({
    type: "refund.approved",
    timestamp: new Date(refund.approved_at).toISOString(),
    data: {
      id: refund.id,
      order: { number: order.number, platformId: order.platformId },
      ...toMoney(refund.amount_e4, refund.currency),
      case: refund.case_reference,
    },
  });
}
