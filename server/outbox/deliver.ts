// Sends what is due, at least once. A row is claimed by a lease, so one whose process died is tried again.

import { printable, shorten } from "../../tools/text/cut.ts";
import type { OutboxRow } from "../db/state-tables/desk.ts";
import { errorMessage } from "../errors.ts";
import { DAY_MS } from "../time.ts";
import type { Channel, DeliveryResult, Outbox } from "./outbox.ts";

export const LEASE_MS = 60_000;
const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 15 * 60_000;
/** After this a message is left for the founder to send again or drop. */
const GIVE_UP_MS = 7 * DAY_MS;
const MAX_CAUSE_LENGTH = 300;

/** How one channel's rows are sent. */
export interface Sender {
  channel: Channel;
  /** Until it is, its rows wait. */
  isSetUp(): boolean;
  /** Its rows never expire here, and are tried until `send` says that they are done. */
  retriesForever?: boolean;
  /** `payload` is the JSON of what was queued. */
  send(id: string, payload: string): Promise<DeliveryResult>;
}

export interface DeliveryOptions {
  /** Rows that go before the rest. */
  first?: string[];
  signal?: AbortSignal;
}

export async function deliverChannel(outbox: Outbox, sender: Sender, options: DeliveryOptions = {}): Promise<void> {
  const { first = [], signal } = options;
  const due = await readDue(outbox, sender.channel);
  if (due.length === 0) return;
  await outbox.reloadSettings();
  if (!sender.retriesForever) await expireOldRows(outbox, sender);
  const inOrder = [...due.filter(({ id }) => first.includes(id)), ...due.filter(({ id }) => !first.includes(id))];
  for (const { id, attempts } of inOrder) {
    if (signal?.aborted || !sender.isSetUp()) return;
    const row = await claim(outbox, id, attempts);
    if (!row) continue;
    const result = await sender.send(id, row.payload).catch(toDeferred);
    await recordResult(outbox, row, result);
    if (result.kind === "unreachable") return;
  }
}

function readDue({ state, now }: Outbox, channel: Channel): Promise<Pick<OutboxRow, "id" | "attempts">[]> {
  return state.db
    .selectFrom("outbox")
    .select(["id", "attempts"])
    .where("state", "=", "waiting")
    .where("due_at", "<=", now())
    .where("channel", "=", channel)
    .orderBy("due_at")
    .orderBy("id")
    .execute();
}

function toDeferred(error: unknown): DeliveryResult {
  return { kind: "deferred", cause: errorMessage(error) };
}

async function expireOldRows({ state, now }: Outbox, { channel, isSetUp }: Sender): Promise<void> {
  const waiting = state.db.updateTable("outbox").where("state", "=", "waiting").where("channel", "=", channel);
  await waiting.set({ state: "dropped", payload: "{}" }).where("expires_at", "<=", now()).execute();
  await waiting
    .set({ state: "failed" })
    .where("queued_at", "<=", now() - GIVE_UP_MS)
    // A row that the server was not running to try still gets its turn.
    .$if(isSetUp(), (query) => query.where("last_error", "is not", null))
    .execute();
}

/** One statement, so of two processes that saw the same row only one gets it. */
function claim({ state, now }: Outbox, id: string, attempts: number): Promise<OutboxRow | undefined> {
  return state.db
    .updateTable("outbox")
    .set({ attempts: attempts + 1, due_at: now() + LEASE_MS, last_error: null })
    .where("id", "=", id)
    .where("state", "=", "waiting")
    .where("attempts", "=", attempts)
    .returningAll()
    .executeTakeFirst();
}

async function recordResult({ state, now, log }: Outbox, row: OutboxRow, result: DeliveryResult): Promise<void> {
  const update = state.db.updateTable("outbox").where("id", "=", row.id);
  if (result.kind === "done") {
    await update.set({ state: "done", payload: "{}", last_error: null }).execute();
    return;
  }
  const cause = shorten(printable(result.cause), MAX_CAUSE_LENGTH);
  log.warn({ channel: row.channel, what: row.label, attempts: row.attempts, cause }, "A delivery failed");
  const pauseMs = Math.min(FIRST_PAUSE_MS * 2 ** (row.attempts - 1), LONGEST_PAUSE_MS);
  await update
    .set({ state: result.kind === "refused" ? "failed" : "waiting", due_at: now() + pauseMs, last_error: cause })
    // If the lease ran out, the row is another process's by now.
    .where("attempts", "=", row.attempts)
    .where("state", "=", "waiting")
    .execute();
}
