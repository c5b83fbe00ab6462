// What cannot wait for the digest: that a cap is near, and that Claude has stopped answering.

import { readCapDay } from "../db/cap-day.ts";
import { consoleUrl } from "../db/settings.ts";
import type { StateDb } from "../db/state.ts";
import { formatCap, formatDollars, formatShare } from "../format.ts";
import type { Unavailable } from "../meter/call.ts";
import { capsMicros, periodKey } from "../meter/ledger.ts";
import { isUnavailable, REASONS } from "../meter/reasons.ts";
import { readSpend } from "../meter/spend.ts";
import type { Outbox } from "../outbox/outbox.ts";
import { founderChannels, notifyFounder, outboxId } from "../outbox/queue.ts";
import { addDays, DAY_MS, toMonth } from "../time.ts";
import { CLAUDE_SETTINGS } from "./lines.ts";

export const WARNING_SHARE = 0.8;
/** These can pass by themselves, or concern one shopper. Any other reason stops Claude for everyone. */
const PASSING_REASONS: Unavailable[] = ["visitor_cap", "rate_limited", "bad_request", "api_down", "ledger_down"];
/** So many turns in a row must fail for a passing reason before the founder is told. */
const TURNS_IN_A_ROW = 5;
/** Older failures are for the digest. */
const RECENT_MS = DAY_MS / 2;
const DIRECT_MODE = "Shoppers still get direct answers from the same records, without Claude.";

interface Alert {
  /** An alert is sent once for each key. */
  key: string;
  subject: string;
  paragraphs: string[];
}

export async function queueAlerts(outbox: Outbox): Promise<void> {
  if (founderChannels(outbox).length === 0) return;
  const day = await readCapDay(outbox.state.db, outbox.now(), outbox.config().store.timezone);
  await warnOfCap(outbox, "day", day);
  await warnOfCap(outbox, "month", day);
  await reportStop(outbox, day);
}

async function warnOfCap(outbox: Outbox, cap: "day" | "month", day: string): Promise<void> {
  const { db } = outbox.state;
  const capMicros = capsMicros(outbox.config().caps)[cap];
  const period = cap === "day" ? day : toMonth(day);
  // The budget is one row, but it counts holds too, so the ledger has the last word.
  const budget = await db
    .selectFrom("budgets")
    .selectAll()
    .where("key", "=", periodKey(cap, period))
    .executeTakeFirst();
  if (capMicros === 0 || (budget?.used_micros ?? 0) < capMicros * WARNING_SHARE) return;
  // A cap that is raised warns again.
  const key = `cap:${period}:${capMicros}`;
  if (await wasQueued(outbox, key)) return;
  const spentMicros = (await readSpend(db, day, outbox.now()))[`${cap}Micros`];
  if (spentMicros < capMicros * WARNING_SHARE) return;

  const subject = `Model spend is at ${formatShare(spentMicros, capMicros)} of the ${cap}'s cap`;
  const paragraphs = [
    `${subject}: ${formatDollars(spentMicros)} of ${formatCap(capMicros)} for ${period}.`,
    `At the cap, shoppers get direct answers from the same records, without Claude. ${REASONS[`${cap}_cap`].fix}`,
  ];
  await queueAlert(outbox, { key, subject, paragraphs });
}

/** A call is held at its worst case, so Claude can stop before the spend is high enough for a warning. */
async function reportStop(outbox: Outbox, day: string): Promise<void> {
  const stop = await findStop(outbox.state.db, day, outbox.now());
  // A cap of 0 is how a founder asks for no calls.
  if (!stop || Object.values(outbox.config().caps).includes(0)) return;
  const key = `stopped:${stop.reason === "month_cap" ? toMonth(stop.day) : stop.day}:${stop.reason}`;
  if (await wasQueued(outbox, key)) return;
  const { cause, fix } = REASONS[stop.reason];
  await queueAlert(outbox, {
    key,
    subject: `Claude has stopped. ${cause}`,
    paragraphs: [`${cause}. ${fix}`, DIRECT_MODE],
  });
}

/** Why the latest turns that were meant for Claude went without it, if they did. */
async function findStop(
  db: StateDb,
  day: string,
  now: number,
): Promise<{ reason: Unavailable; day: string } | undefined> {
  const latest = await db
    .selectFrom("turns")
    .select(["fallback", "day"])
    .where("day", ">=", addDays(day, -1))
    .where("started_at", ">", now - RECENT_MS)
    .where(({ or, eb }) => or([eb("mode", "=", "claude"), eb("fallback", "is not", null)]))
    .orderBy("started_at", "desc")
    .limit(TURNS_IN_A_ROW)
    .execute();
  const failures = latest.flatMap((turn) =>
    isUnavailable(turn.fallback) ? [{ reason: turn.fallback, day: turn.day }] : [],
  );
  const lasting = failures.find(({ reason }) => !PASSING_REASONS.includes(reason));
  return lasting ?? (failures.length === TURNS_IN_A_ROW ? failures[0] : undefined);
}

async function wasQueued(outbox: Outbox, key: string): Promise<boolean> {
  const ids = founderChannels(outbox).map((channel) => outboxId(channel, key));
  return (
    (await outbox.state.db.selectFrom("outbox").select("id").where("id", "in", ids).executeTakeFirst()) !== undefined
  );
}

async function queueAlert(outbox: Outbox, { key, subject, paragraphs }: Alert): Promise<void> {
  const { db } = outbox.state;
  const text = [...paragraphs, await consoleUrl(db, outbox.config(), CLAUDE_SETTINGS.to)].filter(Boolean).join("\n\n");
  // By the next day the digest has said it.
  const envelope = { key, label: `The alert "${subject}"`, expiresAt: outbox.now() + DAY_MS };
  await db.transaction().execute((transaction) => notifyFounder(outbox, transaction, envelope, { subject, text }));
}
