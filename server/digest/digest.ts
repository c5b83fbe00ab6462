// One day, as the founder needs it. Spend comes from the ledger, and no setting leaves it out.

import type { State } from "../db/state.ts";
import type { CaseSummary } from "../desk/cases/records.ts";
import { listCases } from "../desk/cases/records.ts";
import type { Refund } from "../desk/refunds/records.ts";
import { readRefunds, readUnpaidRefunds } from "../desk/refunds/records.ts";
import type { CapsMicros } from "../meter/ledger.ts";
import { capsMicros, settleExpiredHolds } from "../meter/ledger.ts";
import type { Spend } from "../meter/spend.ts";
import { readDailySpend, readSpend, totalMicros } from "../meter/spend.ts";
import type { Undelivered } from "../outbox/queue.ts";
import { readUndelivered } from "../outbox/queue.ts";
import type { SourceStatus, StatusDeps } from "../sources/status.ts";
import { needsAttention, readSourceStatuses } from "../sources/status.ts";
import { DAY_MS, dayOf, daysInMonth, monthOf, timeOfDay } from "../time.ts";
import type { Activity } from "./activity.ts";
import { LIST_LENGTH, readActivity } from "./activity.ts";
import type { StalledOrder } from "./stalled-orders.ts";
import { readStalledOrders } from "./stalled-orders.ts";
import type { Unanswered } from "./unanswered.ts";
import { readUnanswered } from "./unanswered.ts";

const PACE_DAYS = 7;

export interface Digest extends Activity {
  date: string;
  isToday: boolean;
  madeAt: string;
  store: string | null;
  timezone: string;
  model: string;
  waiting: Waiting;
  spend: Spend & { perConversationMicros: number | null; projectedMonthMicros: number };
  capsMicros: CapsMicros;
  /** Approved on the day. */
  refunds: Refund[];
  /** Questions that the records had no answer to, commonest first. */
  unanswered: Unanswered[];
}

/** As of `madeAt`, whichever day the digest is for. */
export interface Waiting {
  cases: { count: number; first: CaseSummary[] };
  /** The receiver may have paid them. Only a look in the store can tell. */
  unknownRefunds: Refund[];
  /** Approved lately, and then stopped. The shopper may have been told that the money is coming. */
  unpaidRefunds: Refund[];
  undelivered: { count: number; first: Undelivered[] };
  sources: SourceStatus[];
  stalledOrders: { count: number; first: StalledOrder[] };
  isPaused: boolean;
}

export interface DigestDeps extends StatusDeps {
  state: State;
  isPaused(): boolean;
}

export async function buildDigest(deps: DigestDeps, date: string): Promise<Digest> {
  await settleExpiredHolds(deps.state.db, deps.now());
  return readDigest(deps, date);
}

/** The same figures, for a page that may write nothing. */
export async function readDigest(deps: DigestDeps, date: string): Promise<Digest> {
  const { db } = deps.state;
  const config = deps.config();
  const spend = await readSpend(db, date, deps.now());
  const activity = await readActivity(db, date);
  const { count } = activity.conversations;
  return {
    date,
    isToday: date === dayOf(deps.now(), config.store.timezone),
    madeAt: new Date(deps.now()).toISOString(),
    store: config.store.name ?? null,
    timezone: config.store.timezone,
    model: config.model,
    waiting: await readWaiting(deps),
    spend: {
      ...spend,
      perConversationMicros: count > 0 ? Math.ceil(spend.dayMicros / count) : null,
      projectedMonthMicros: await projectMonthMicros(deps, date, spend.monthMicros),
    },
    capsMicros: capsMicros(config.caps),
    refunds: await readRefunds(db, { day: date }),
    unanswered: await readUnanswered(db, date, date),
    ...activity,
  };
}

async function readWaiting(deps: DigestDeps): Promise<Waiting> {
  const { db } = deps.state;
  const { count, cases } = await listCases(db, "waiting", { limit: LIST_LENGTH });
  return {
    cases: { count, first: cases },
    unknownRefunds: await readRefunds(db, { state: "unknown" }),
    unpaidRefunds: await readUnpaidRefunds(db, deps.now()),
    undelivered: countAndFirst(await readUndelivered(db, deps.now())),
    sources: readSourceStatuses(deps).filter(needsAttention),
    stalledOrders: countAndFirst(readStalledOrders(deps)),
    isPaused: deps.isPaused(),
  };
}

function countAndFirst<Item>(items: Item[]): { count: number; first: Item[] } {
  return { count: items.length, first: items.slice(0, LIST_LENGTH) };
}

/** The month so far, and the rest of it at the pace of the last seven days, or of as many as there have been. */
async function projectMonthMicros(deps: DigestDeps, day: string, monthMicros: number): Promise<number> {
  const { db } = deps.state;
  const { firstDay } = await db
    .selectFrom("ledger")
    .select(({ fn }) => fn.min<string | null>("day").as("firstDay"))
    .executeTakeFirstOrThrow();
  if (!firstDay || firstDay > day) return monthMicros;
  const wholeDays = Math.min(PACE_DAYS - 1, (Date.parse(day) - Date.parse(firstDay)) / DAY_MS);
  const recentMicros = totalMicros(await readDailySpend(db, day, wholeDays + 1, deps.now()));

  const elapsed = fractionOfDayElapsed(day, deps.now(), deps.config().store.timezone);
  // A first hour is not stretched into a day.
  const daysSeen = Math.max(1, wholeDays + elapsed);
  const daysLeft = daysInMonth(monthOf(day)) - new Date(day).getUTCDate() + 1 - elapsed;
  return monthMicros + Math.ceil((recentMicros / daysSeen) * daysLeft);
}

function fractionOfDayElapsed(day: string, now: number, timezone: string): number {
  if (day !== dayOf(now, timezone)) return 1;
  return Date.parse(`1970-01-01T${timeOfDay(now, timezone)}Z`) / DAY_MS;
}
