// One attempt to deliver an approved refund.

import { readOrder } from "../../../tools/orders/queries.ts";
import type { Shop } from "../../shop/open.ts";
import type { RefundRow } from "../../state/desk-tables.ts";
import type { StateDb } from "../../state/open.ts";
import { countRefusal } from "../../state/refusals.ts";
import type { Desk } from "../desk.ts";
import type { Attempt } from "../outbox/attempt.ts";
import { causeOf, isSuccess, type Posted, postJson } from "../outbox/post.ts";
import { withRefundsLocked } from "./lock.ts";
import { REFUSALS } from "./refusals.ts";
import { type Signed, signRefund, whyOff } from "./sign.ts";
import { stopRefund } from "./stop.ts";

/** The receiver's way to say that it has not paid and will not. */
const DECLINED = 422;

export async function sendRefund(desk: Desk, id: string): Promise<Attempt> {
  const { shop } = desk;
  // A command run from a shell that lacks the server's variables must not void what the server can send.
  if (whyOff(desk) === "no_secret") return { kind: "deferred", cause: REFUSALS.no_secret };
  const signed = await withRefundsLocked(shop, (db) => signOrStop(desk, db, id));
  if (signed === "behind") return { kind: "deferred", cause: "This server has yet to load the order as you saw it." };
  if (signed === "stopped") await countRefusal(shop, "refund");
  if (typeof signed === "string") return { kind: "done" };
  const posted = await postJson(desk, signed.url, signed.body, signed.headers);
  await withRefundsLocked(shop, (db) => recordAnswer(desk, db, id, posted));
  if (isSuccess(posted) || posted.status === DECLINED) return { kind: "done" };
  return { kind: posted.status === null ? "unreachable" : "deferred", cause: causeOf(posted) };
}

/** That a request may be out is on disk before it leaves, so a crash can never pass for "not paid". */
async function signOrStop(
  desk: Desk,
  db: StateDb,
  id: string,
): Promise<Signed | "behind" | "stopped" | "ended_before"> {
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
  if ((signed === "no_order" || signed === "order_changed") && isBehind(desk.shop, refund)) return "behind";
  return (await stopRefund(desk, db, id, signed)) ? "stopped" : "ended_before";
}

/** Each instance loads the orders for itself, and this one's copy may be older than the one that was approved. */
function isBehind(shop: Shop, refund: RefundRow): boolean {
  return (readOrder(shop.store, refund.order_id)?.asOf ?? "") < refund.seen_as_of;
}

async function recordAnswer(desk: Desk, db: StateDb, id: string, posted: Posted): Promise<void> {
  const update = db.updateTable("refunds").where("id", "=", id);
  if (isSuccess(posted)) await update.set({ state: "paid", cause: null }).execute();
  if (surelyDidNotPay(posted)) await update.set((eb) => ({ open_attempts: eb("open_attempts", "-", 1) })).execute();
  if (posted.status === DECLINED) await stopRefund(desk, db, id, "declined");
}

/** After a time-out or any other status, the receiver may have paid. */
function surelyDidNotPay(posted: Posted): boolean {
  if (posted.status === null) return !posted.mayHaveArrived;
  return [400, 401, 403, 404, 405, DECLINED, 429].includes(posted.status);
}
