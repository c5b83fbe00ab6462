// Puts things in the outbox, and lists, retries or drops those that have not gone out.

import type { UpdateQueryBuilder } from "kysely";
import { emailHashes } from "../config/secret.ts";
import type { AuditHook, State, StateDb } from "../db/state.ts";
import type { DeskTables } from "../db/state-tables/desk.ts";
import { LEASE_MS } from "./deliver.ts";
import { canMail } from "./mail.ts";
import type { Channel, Outbox } from "./outbox.ts";
import { canSlack } from "./slack.ts";

interface Envelope {
  key: string;
  label: string;
  /** A shopper's address, for mail that is not for the founder. */
  to?: string;
  caseReference?: string;
  /** When it stops being worth sending. Without this it is kept until it is sent or the founder drops it. */
  expiresAt?: number;
}

export function outboxId(channel: Channel, key: string): string {
  return `${channel}:${key}`;
}

/** Call it in the transaction that makes the thing which it tells of. A key that was queued before changes nothing. */
export async function enqueue(
  { hash, now }: Outbox,
  db: StateDb,
  channel: Channel,
  envelope: Envelope,
  payload: object,
): Promise<void> {
  const { key, label, to } = envelope;
  await db
    .insertInto("outbox")
    .values({
      id: outboxId(channel, key),
      channel,
      label,
      payload: JSON.stringify({ to, ...payload }),
      person: to && emailHashes(to, hash)[0],
      case_reference: envelope.caseReference,
      state: "waiting",
      attempts: 0,
      due_at: now(),
      expires_at: envelope.expiresAt,
      queued_at: now(),
    })
    .onConflict((conflict) => conflict.column("id").doNothing())
    .execute();
}

/** The ways to the founder that are set up. */
export function founderChannels(outbox: Outbox): Channel[] {
  const channels: Channel[] = [];
  if (outbox.config().digest?.to && canMail(outbox)) channels.push("mail");
  if (canSlack(outbox)) channels.push("slack");
  return channels;
}

/** With no channel it queues nothing: the console has it all, and setting up mail later brings no flood. */
export async function notifyFounder(outbox: Outbox, db: StateDb, envelope: Envelope, payload: object): Promise<void> {
  for (const channel of founderChannels(outbox)) await enqueue(outbox, db, channel, envelope, payload);
}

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
  mail: "Mail is not set up, or the server was not running.",
  slack: "Slack is not set up, or the server was not running.",
  refund: "The server was not running.",
};

/** Rows that have failed at least once, or that nothing has tried in time. Oldest first. */
export async function readUndelivered(db: StateDb, now: number): Promise<Undelivered[]> {
  const rows = await db
    .selectFrom("outbox")
    .select(["id", "channel", "label", "case_reference", "state", "attempts", "last_error", "queued_at"])
    .where("state", "in", ["waiting", "failed"])
    .where(({ or, eb }) => or([eb("last_error", "is not", null), eb("due_at", "<", now - LEASE_MS)]))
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
export async function retryDelivery(outbox: Outbox, id: string, audit?: AuditHook): Promise<void> {
  const now = outbox.now();
  await outbox.state.durableTransaction(async (db) => {
    const changed = await updateUnsent(db)
      .where("id", "=", id)
      .set({ state: "waiting", due_at: now, queued_at: now })
      .where(({ or, eb }) => or([eb("state", "=", "failed"), eb("last_error", "is not", null)]))
      .executeTakeFirst();
    if (changed) await audit?.(db);
  });
  outbox.wake();
}

/** Only a message can be dropped. Any other row stands for something, such as an approval, that would outlive it. */
export function dropUndelivered(state: State, id: string, audit?: AuditHook): Promise<void> {
  return state.durableTransaction(async (db) => {
    const changed = await dropUnsent(db)
      .where("id", "=", id)
      .where("channel", "in", ["mail", "slack"])
      .executeTakeFirst();
    if (changed) await audit?.(db);
  });
}

type OutboxUpdate = UpdateQueryBuilder<DeskTables, "outbox", "outbox", { id: string }>;

function updateUnsent(db: StateDb): OutboxUpdate {
  return db.updateTable("outbox").where("state", "in", ["waiting", "failed"]).returning("id");
}

/** A query for the caller to narrow and run. */
export function dropUnsent(db: StateDb): OutboxUpdate {
  return updateUnsent(db).set({ state: "dropped", payload: "{}" });
}
