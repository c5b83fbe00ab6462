// How an approval ends when the receiver has not confirmed it.

import { consoleUrl } from "../../founder/address.ts";
import type { Shop } from "../../shop/open.ts";
import type { StateDb } from "../../state/open.ts";
import type { AuditHook, Desk } from "../desk.ts";
import { notifyFounder, outboxId } from "../outbox/queue.ts";
import { withRefundsLocked } from "./lock.ts";
import { type Refund, toRefund } from "./read.ts";
import { REFUND_REFUSALS, type RefundRefusal } from "./refusals.ts";

/** It is void only if no request can have been acted on. Otherwise it keeps counting until the founder has looked. */
export async function stopRefund(desk: Desk, db: StateDb, id: string, refused: RefundRefusal): Promise<boolean> {
  const row = await db
    .updateTable("refunds")
    .set((eb) => ({
      state: eb
        .case()
        .when("open_attempts", ">", 0)
        .then("unknown" as const)
        .else("void" as const)
        .end(),
      cause: REFUND_REFUSALS[refused],
    }))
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
  const link = await consoleUrl(desk.shop, db, `/cases/${refund.reference}`);
  const text = [`${subject}.`, refund.cause, link].filter(Boolean).join("\n\n");
  await notifyFounder(
    desk,
    db,
    { key: `stopped:${refund.id}`, label: "The news of a stopped refund" },
    { subject, text },
  );
}

export function describeStoppedRefund({ amountText, orderNumber, state }: Refund): string {
  const outcome = state === "void" ? "was not paid" : "may have been paid: check in the store";
  return `The ${amountText} refund for ${orderNumber} ${outcome}`;
}

/** Takes back an approval that the receiver has not confirmed. */
export function withdrawRefund(desk: Desk, id: string, record?: AuditHook): Promise<void> {
  return withRefundsLocked(desk.shop, async (db) => {
    if (await stopRefund(desk, db, id, "withdrawn")) await record?.(db);
  });
}

/** Records what the founder found in the store about an `unknown` refund. It sends nothing. */
export function settleRefund(shop: Shop, id: string, wasPaid: boolean, record?: AuditHook): Promise<void> {
  return withRefundsLocked(shop, async (db) => {
    const settled = await db
      .updateTable("refunds")
      .set(wasPaid ? { state: "paid", cause: null } : { state: "void", cause: REFUND_REFUSALS.found_unpaid })
      .where("id", "=", id)
      .where("state", "=", "unknown")
      .returning("id")
      .executeTakeFirst();
    if (settled) await record?.(db);
  });
}
