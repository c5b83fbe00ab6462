// The one function that signs a refund, and so the only way to ask for money to move. Its checks run at approval, and
// again before every attempt at delivery.

import { Webhook } from "standardwebhooks";
import { toMoney } from "../../../tools/money.ts";
import { DAY_MS } from "../../shop/calendar.ts";
import type { Shop } from "../../shop/open.ts";
import type { RefundRow } from "../../state/desk-tables.ts";
import type { StateDb } from "../../state/open.ts";
import type { Desk } from "../desk.ts";
import { smallestUnitE4 } from "./amount.ts";
import type { RefundRefusal } from "./refusals.ts";
import { type Balance, readBalance } from "./standing.ts";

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
  const standing = await checkRefund(desk, db, refund);
  if (typeof standing === "string") return standing;
  const body = buildWebhookBody(refund, standing);
  // The receiver checks this against its own clock, so it is the real time of this attempt.
  const sentAt = new Date();
  const headers = {
    "webhook-id": refund.id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": new Webhook(desk.refundSecret as string).sign(refund.id, sentAt, body),
  };
  return { url: desk.shop.config.refunds.webhook as string, headers, body };
}

/** Where its order stands if it may be paid, or else why it may not. */
export async function checkRefund(desk: Desk, db: StateDb, refund: RefundRow): Promise<Balance | RefundRefusal> {
  const { shop } = desk;
  const off = refundsOffReason(desk);
  if (off) return off;

  if (refund.state !== "approved") return "not_approved";
  if (refund.seal !== computeSeal(shop, refund)) return "not_approved";
  if (shop.now() > refund.approved_at + APPROVAL_LIFETIME_MS) return "lapsed";

  const standing = await readBalance(shop, db, refund);
  if (!standing) return "no_order";
  if (standing.fingerprint !== refund.seen) return "order_changed";
  if (refund.currency !== standing.currency || refund.currency !== limitsCurrency(shop)) return "other_currency";
  if (refund.amount_e4 <= 0 || refund.amount_e4 % smallestUnitE4(refund.currency) !== 0) return "bad_amount";
  if (standing.stillPaidE4 === null) return "payment_unknown";
  if (refund.amount_e4 > standing.stillPaidE4) return "over_paid";
  if (refund.amount_e4 > standing.ceilingLeftE4) return "over_ceiling";
  if (refund.amount_e4 > standing.dayLeftE4) return "over_day_cap";
  return standing;
}

export function refundsOffReason({ shop, refundSecret }: Desk): RefundRefusal | null {
  if (shop.config.verbs.propose_refund === 0) return "switched_off";
  if (!shop.config.refunds.webhook) return "no_webhook";
  return SECRET_FORMAT.test(refundSecret ?? "") ? null : "no_secret";
}

/** The currency of `refunds.ceiling` and `refunds.day`. Nothing is ever converted. */
export function limitsCurrency({ config }: Shop): string {
  return config.store.currency ?? "USD";
}

/** A row that was written or altered by anything but an approval does not match its seal. */
export function computeSeal(shop: Shop, refund: Omit<RefundRow, "seal">): string {
  const { id, position, order_id, amount_e4, currency, seen, day, approved_at } = refund;
  return shop.hash("case", JSON.stringify([id, position, order_id, amount_e4, currency, seen, day, approved_at]));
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
