// What has not gone out, and what the founder can do about it.

import type { Shop } from "../../shop/open.ts";
import type { StateDb } from "../../state/open.ts";
import type { AuditHook, Desk } from "../desk.ts";
import { LEASE_MS } from "./deliver.ts";
import type { Channel } from "./queue.ts";

export interface Undelivered {
  id: string;
  channel: Channel;
  label: string;
  caseReference: string | null;
  /** False once it will not be tried again unless the founder asks. */
  isRetrying: boolean;
  attempts: number;
  cause: string;
  queuedAt: number;
}

const NEVER_TRIED: Record<Channel, string> = {
  mail: "Mail is not set up (SMTP_URL), or the server was not running.",
  slack: "FLOORWALKER_SLACK_WEBHOOK is not set, or the server was not running.",
  refund: "The server was not running.",
};

/** Rows that have failed at least once, or that nothing has tried in time. Oldest first. */
export async function readUndelivered(shop: Shop): Promise<Undelivered[]> {
  const rows = await shop.state.db
    .selectFrom("outbox")
    .select(["id", "channel", "label", "case_reference", "state", "attempts", "last_error", "queued_at"])
    .where("state", "in", ["waiting", "failed"])
    .where(({ or, eb }) => or([eb("last_error", "is not", null), eb("due_at", "<", shop.now() - LEASE_MS)]))
    .orderBy("queued_at")
    .execute();
  return rows.map((row) => ({
    id: row.id,
    channel: row.channel,
    label: row.label,
    caseReference: row.case_reference,
    isRetrying: row.state === "waiting",
    attempts: row.attempts,
    cause: row.last_error ?? NEVER_TRIED[row.channel],
    queuedAt: row.queued_at,
  }));
}

/** Makes a row that has failed due now, under the same key. One that is being sent is left alone. */
export async function retryDelivery(desk: Desk, id: string, record?: AuditHook): Promise<void> {
  const now = desk.shop.now();
  await desk.shop.state.durableTransaction(async (db) => {
    const changed = await updateUnsent(db, id)
      .set({ state: "waiting", due_at: now, queued_at: now })
      .where(({ or, eb }) => or([eb("state", "=", "failed"), eb("last_error", "is not", null)]))
      .executeTakeFirst();
    if (changed) await record?.(db);
  });
  desk.wake();
}

/** A refund cannot be dropped here, since it would stay approved: see `withdrawRefund`. */
export function dropUndelivered(shop: Shop, id: string, record?: AuditHook): Promise<void> {
  return shop.state.durableTransaction(async (db) => {
    const changed = await updateUnsent(db, id)
      .set({ state: "dropped", payload: "{}" })
      .where("channel", "<>", "refund")
      .executeTakeFirst();
    if (changed) await record?.(db);
  });
}

function updateUnsent(db: StateDb, id: string) {
  return db.updateTable("outbox").where("id", "=", id).where("state", "in", ["waiting", "failed"]).returning("id");
}
