// Sends what is due, at least once. A row is claimed by a lease, so one whose process died is tried again.

import { printable, shorten } from "../../../tools/text/cut.ts";
import { errorMessage } from "../../input-error.ts";
import { DAY_MS } from "../../shop/calendar.ts";
import type { Shop } from "../../shop/open.ts";
import type { OutboxRow } from "../../state/desk-tables.ts";
import type { Desk } from "../desk.ts";
import { sendRefund } from "../refunds/send.ts";
import type { DeliveryResult } from "./attempt.ts";
import { canMail, sendMail } from "./mail.ts";
import type { Channel, Message, Payload } from "./queue.ts";
import { sendToSlack } from "./slack.ts";

export const CHANNELS: Channel[] = ["refund", "mail", "slack"];
export const LEASE_MS = 60_000;
const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 15 * 60_000;
/** After this a message is left for the founder to send again or drop. */
const GIVE_UP_MS = 7 * DAY_MS;
const MAX_CAUSE_LENGTH = 300;

interface DeliveryOptions {
  /** Rows that go before the rest. */
  first?: string[];
  signal?: AbortSignal;
}

/** Each channel goes by itself, so that a mail server that hangs holds up no refund. */
export async function deliverOutbox(desk: Desk, pass?: DeliveryOptions): Promise<void> {
  const results = await Promise.allSettled(CHANNELS.map((channel) => deliverChannel(desk, channel, pass)));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

export async function deliverChannel(
  desk: Desk,
  channel: Channel,
  { first = [], signal }: DeliveryOptions = {},
): Promise<void> {
  const { shop } = desk;
  const isSetUp = channel === "refund" || (channel === "mail" ? canMail(desk) : desk.slackUrl !== undefined);
  const due = await shop.state.db
    .selectFrom("outbox")
    .select(["id", "attempts"])
    .where("state", "=", "waiting")
    .where("due_at", "<=", shop.now())
    .where("channel", "=", channel)
    .orderBy("due_at")
    .orderBy("id")
    .execute();
  if (due.length === 0) return;
  await retireOld(shop, channel, isSetUp);
  if (!isSetUp) return;
  await shop.refresh();
  const inOrder = [...due.filter(({ id }) => first.includes(id)), ...due.filter(({ id }) => !first.includes(id))];
  for (const { id, attempts } of inOrder) {
    if (signal?.aborted) return;
    const row = await claim(shop, id, attempts);
    if (!row) continue;
    const attempt = await send(desk, row).catch(
      (error): DeliveryResult => ({ kind: "deferred", cause: errorMessage(error) }),
    );
    await recordResult(shop, row, attempt);
    if (attempt.kind === "unreachable") return;
  }
}

/** A refund is never retired here. Its approval lapses, in the function that signs. */
async function retireOld(shop: Shop, channel: Channel, isSetUp: boolean): Promise<void> {
  if (channel === "refund") return;
  const waiting = shop.state.db.updateTable("outbox").where("state", "=", "waiting").where("channel", "=", channel);
  await waiting.set({ state: "dropped", payload: "{}" }).where("expires_at", "<=", shop.now()).execute();
  await waiting
    .set({ state: "failed" })
    .where("queued_at", "<=", shop.now() - GIVE_UP_MS)
    // A row that the server was not running to try still gets its turn.
    .$if(isSetUp, (query) => query.where("last_error", "is not", null))
    .execute();
}

/** One statement, so of two processes that saw the same row only one gets it. */
function claim(shop: Shop, id: string, attempts: number): Promise<OutboxRow | undefined> {
  return shop.state.db
    .updateTable("outbox")
    .set({ attempts: attempts + 1, due_at: shop.now() + LEASE_MS, last_error: null })
    .where("id", "=", id)
    .where("state", "=", "waiting")
    .where("attempts", "=", attempts)
    .returningAll()
    .executeTakeFirst();
}

async function send(desk: Desk, { id, channel, payload: json }: OutboxRow): Promise<DeliveryResult> {
  if (channel === "refund") return sendRefund(desk, JSON.parse(json).refund);
  const payload: Payload = JSON.parse(json);
  const letter = "digest" in payload ? await digestLetterOf(desk, payload.digest) : payload;
  return channel === "mail" ? sendMail(desk, id, letter, payload.to) : sendToSlack(desk, id, letter);
}

/** Loaded only now, since it brings React with it. */
async function digestLetterOf(desk: Desk, day: string): Promise<Message> {
  const { buildDigestMail: digestLetter } = await import("../../founder/digest-letter.tsx");
  return digestLetter(desk.shop, day);
}

async function recordResult(shop: Shop, row: OutboxRow, attempt: DeliveryResult): Promise<void> {
  const update = shop.state.db.updateTable("outbox").where("id", "=", row.id);
  if (attempt.kind === "done") {
    await update.set({ state: "done", payload: "{}", last_error: null }).execute();
    return;
  }
  const cause = shorten(printable(attempt.cause), MAX_CAUSE_LENGTH);
  shop.log.warn({ channel: row.channel, what: row.label, attempts: row.attempts, cause }, "A delivery failed");
  const pauseMs = Math.min(FIRST_PAUSE_MS * 2 ** (row.attempts - 1), LONGEST_PAUSE_MS);
  await update
    .set({ state: attempt.kind === "refused" ? "failed" : "waiting", due_at: shop.now() + pauseMs, last_error: cause })
    // If the lease ran out, the row is another process's by now.
    .where("attempts", "=", row.attempts)
    .where("state", "=", "waiting")
    .execute();
}
