// One attempt to deliver an approved refund.

import { readOrder } from "../../../tools/orders/queries.ts";
import type { Shop } from "../../shop/open.ts";
import type { RefundRow } from "../../state/desk-tables.ts";
import type { StateDb } from "../../state/open.ts";
import { countRefusal } from "../../state/refusals.ts";
import type { Desk } from "../desk.ts";
import type { DeliveryResult } from "../outbox/attempt.ts";
import { describePostResult, isSuccess, type PostResult, postJson } from "../outbox/post.ts";
import { withRefundsLocked } from "./lock.ts";
import { REFUND_REFUSALS } from "./refusals.ts";
import { refundsOffReason, type SignedRequest, signRefund } from "./sign.ts";
import { stopRefund } from "./stop.ts";

/** The receiver's way to say that it has not paid and will not. */
const DECLINED = 422;

export async function sendRefund(desk: Desk, id: string): Promise<DeliveryResult> {
  const { shop } = desk;
  // A command run from a shell that lacks the server's variables must not void what the server can send.
  if (refundsOffReason(desk) === "no_secret") return { kind: "deferred", cause: REFUND_REFUSALS.no_secret };
  const signed = await withRefundsLocked(shop, (db) => signOrStop(desk, db, id));
  if (signed === "behind") return { kind: "deferred", cause: "This server has yet to load the order as you saw it." };
  if (signed === "stopped") await countRefusal(shop, "refund");
  if (typeof signed === "string") return { kind: "done" };
  const posted = await postJson(desk, signed.url, signed.body, signed.headers);
  await withRefundsLocked(shop, (db) => recordResponse(desk, db, id, posted));
  if (isSuccess(posted) || posted.status === DECLINED) return { kind: "done" };
  return { kind: posted.status === null ? "unreachable" : "deferred", cause: describePostResult(posted) };
}

/** That a request may be out is on disk before it leaves, so a crash can never pass for "not paid". */
async function signOrStop(
  desk: Desk,
  db: StateDb,
  id: string,
): Promise<SignedRequest | "behind" | "stopped" | "ended_before"> {
  const refund = await db.selectFrom("refunds").selectAll().where("id", "=", id).executeTakeFirst();
  if (!refund) return "ended_before";
  const signed = await signRefund(desk, db, refund);
  if (typeof signed !== "string") {
    await db
      .updateTable("refunds")
      .set({ open_attempts: refund.open_attempts + 1, first_sent_at: refund.first_sent_at ?? desk.shop.now() })
      .where("id", "=", id)
      .execute();
    return signed;
  }
  if ((signed === "no_order" || signed === "order_changed") && hasOlderOrder(desk.shop, refund)) return "behind";
  return (await stopRefund(desk, db, id, signed)) ? "stopped" : "ended_before";
}

/** Each instance loads the orders for itself, and this one's copy may be older than the one that was approved. */
function hasOlderOrder(shop: Shop, refund: RefundRow): boolean {
  return (readOrder(shop.store, refund.order_id)?.asOf ?? "") < refund.seen_as_of;
}

async function recordResponse(desk: Desk, db: StateDb, id: string, posted: PostResult): Promise<void> {
  const update = db.updateTable("refunds").where("id", "=", id);
  if (isSuccess(posted)) await update.set({ state: "paid", cause: null }).execute();
  if (surelyDidNotPay(posted)) await update.set((eb) => ({ open_attempts: eb("open_attempts", "-", 1) })).execute();
  if (posted.status === DECLINED) await stopRefund(desk, db, id, "declined");
}

/** After a time-out or any other status, the receiver may have paid. */
function surelyDidNotPay(posted: PostResult): boolean {
  if (posted.status === null) return !posted.mayHaveArrived;
  return [400, 401, 403, 404, 405, DECLINED, 429].includes(posted.status);
}
