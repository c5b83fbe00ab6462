// Delivers an approved refund, and records how it ended: paid, stopped, withdrawn, or settled by the founder.

import { sql } from "kysely";
import { readOrder } from "../../../tools/orders/queries.ts";
import type { StoreReader } from "../../../tools/store.ts";
import { consoleUrl } from "../../db/settings.ts";
import type { AuditHook, State, StateDb } from "../../db/state.ts";
import type { RefundRow } from "../../db/state-tables/desk.ts";
import { countRefusal } from "../../guards/refusals.ts";
import type { DeliveryResult } from "../../outbox/outbox.ts";
import { notifyFounder, outboxId } from "../../outbox/queue.ts";
import { describePostResult, isSuccess, type PostResult, postJson } from "../../outbox/webhooks.ts";
import type { Desk } from "../desk.ts";
import { REFUND_REFUSALS, type Refund, type RefundRefusal, toRefund, withRefundsLocked } from "./records.ts";
import { refundsOffReason, type SignedRequest, signRefund } from "./sign.ts";

/** The receiver's way to say that it has not paid and will not. */
const DECLINED = 422;

export async function sendRefund(desk: Desk, id: string): Promise<DeliveryResult> {
  // A command run from a shell that lacks the server's variables must not void what the server can send.
  if (refundsOffReason(desk) === "no_secret") return { kind: "deferred", cause: REFUND_REFUSALS.no_secret };
  const signed = await withRefundsLocked(desk.state, (db) => signOrStop(desk, db, id));
  if (signed === "behind") return { kind: "deferred", cause: "This server has yet to load the order as you saw it." };
  if (signed === "stopped") await countRefusal(desk, "refund");
  if (typeof signed === "string") return { kind: "done" };
  const response = await postJson(desk.outbox, signed.url, signed.body, signed.headers);
  await withRefundsLocked(desk.state, (db) => recordResponse(desk, db, id, response));
  if (isSuccess(response) || response.status === DECLINED) return { kind: "done" };
  return { kind: response.status === null ? "unreachable" : "deferred", cause: describePostResult(response) };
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
      .set({ open_attempts: refund.open_attempts + 1, first_sent_at: refund.first_sent_at ?? desk.now() })
      .where("id", "=", id)
      .execute();
    return signed;
  }
  if ((signed === "no_order" || signed === "order_changed") && hasOlderOrder(desk.store, refund)) return "behind";
  return (await stopRefund(desk, db, id, signed)) ? "stopped" : "ended_before";
}

/** Each instance loads the orders for itself, and this one's copy may be older than the one that was approved. */
function hasOlderOrder(store: StoreReader, refund: RefundRow): boolean {
  return (readOrder(store, refund.order_id)?.asOf ?? "") < refund.seen_as_of;
}

async function recordResponse(desk: Desk, db: StateDb, id: string, response: PostResult): Promise<void> {
  const update = db.updateTable("refunds").where("id", "=", id);
  if (isSuccess(response)) await update.set({ state: "paid", cause: null }).execute();
  if (surelyDidNotPay(response)) await update.set((eb) => ({ open_attempts: eb("open_attempts", "-", 1) })).execute();
  if (response.status === DECLINED) await stopRefund(desk, db, id, "declined");
}

/** After a time-out or any other status, the receiver may have paid. */
function surelyDidNotPay(response: PostResult): boolean {
  if (response.status === null) return !response.mayHaveArrived;
  return [400, 401, 403, 404, 405, DECLINED, 429].includes(response.status);
}

/** It is void only if no request can have been acted on. Otherwise it keeps counting until the founder has looked. */
async function stopRefund(desk: Desk, db: StateDb, id: string, refused: RefundRefusal): Promise<boolean> {
  const row = await db
    .updateTable("refunds")
    .set({ state: sql`CASE WHEN open_attempts > 0 THEN 'unknown' ELSE 'void' END`, cause: REFUND_REFUSALS[refused] })
    .where("id", "=", id)
    .where("state", "=", "approved")
    .returningAll()
    .executeTakeFirst();
  if (!row) return false;
  await db.updateTable("outbox").set({ state: "dropped" }).where("id", "=", outboxId("refund", id)).execute();
  if (refused !== "withdrawn") await notifyOfStop(desk, db, toRefund(row));
  return true;
}

async function notifyOfStop(desk: Desk, db: StateDb, refund: Refund): Promise<void> {
  const subject = describeStoppedRefund(refund);
  const link = await consoleUrl(db, desk.config(), `/cases/${refund.reference}`);
  const text = [`${subject}.`, refund.cause, link].filter(Boolean).join("\n\n");
  const envelope = { key: `stopped:${refund.id}`, label: "The news of a stopped refund" };
  await notifyFounder(desk.outbox, db, envelope, { subject, text });
}

export function describeStoppedRefund({ amountText, orderNumber, state }: Refund): string {
  const outcome = state === "void" ? "was not paid" : "may have been paid: check in the store";
  return `The ${amountText} refund for ${orderNumber} ${outcome}`;
}

/** Takes back an approval that the receiver has not confirmed. */
export function withdrawRefund(desk: Desk, id: string, audit?: AuditHook): Promise<void> {
  return withRefundsLocked(desk.state, async (db) => {
    if (await stopRefund(desk, db, id, "withdrawn")) await audit?.(db);
  });
}

/** Records what the founder found in the store about an `unknown` refund. It sends nothing. */
export function settleRefund(state: State, id: string, wasPaid: boolean, audit?: AuditHook): Promise<void> {
  return withRefundsLocked(state, async (db) => {
    const settled = await db
      .updateTable("refunds")
      .set(wasPaid ? { state: "paid", cause: null } : { state: "void", cause: REFUND_REFUSALS.found_unpaid })
      .where("id", "=", id)
      .where("state", "=", "unknown")
      .returning("id")
      .executeTakeFirst();
    if (settled) await audit?.(db);
  });
}
