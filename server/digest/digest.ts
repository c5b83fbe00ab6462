// One day, as the founder needs it. Spend comes from the ledger, and no setting leaves it out.

import type { StateDb } from "../db/state.ts";
import { hasSampleRecords } from "../db/store.ts";
import { type CaseSummary, listCases } from "../desk/cases/records.ts";
import { type Refund, readRefunds, readUnpaidRefunds } from "../desk/refunds/records.ts";
import { type CapsMicros, settleExpiredHolds } from "../meter/ledger.ts";
import { readDailySpend, readSpend, type Spend, totalMicros } from "../meter/spend.ts";
import type { Outbox } from "../outbox/outbox.ts";
import { founderChannels, readUndelivered, type Undelivered } from "../outbox/queue.ts";
import { needsAttention, readSourceStatuses, type SourceStatus, type StatusDeps } from "../sources/status.ts";
import { DAY_MS, daysInMonth, timeOfDay, toMonth, toStoreDay } from "../time.ts";
import { type Activity, LIST_LENGTH, readActivity } from "./activity.ts";
import type { AskAgainDeps } from "./ask-again.ts";
import { readCaps } from "./caps.ts";
import { type Earnings, readEarnings, readTopics, type Topic, updateEarnings } from "./earnings.ts";
import { readStalledOrders, type StalledOrder } from "./stalled-orders.ts";
import { readUnanswered, readWanted, type Unanswered, type Wanted } from "./unanswered.ts";

const PACE_DAYS = 7;
export const RECENT_DAYS = 30;

export interface Digest extends Activity {
  date: string;
  isToday: boolean;
  madeAt: string;
  store: string | null;
  timezone: string;
  /** The models in the day's ledger. With no call it is today's setting, or null for a past day. */
  model: string | null;
  waiting: Waiting;
  spend: Spend & { perConversationMicros: number | null; projectedMonthMicros: number };
  /** Those that held on the day. Each is null for a past day of which that is not known. */
  capsMicros: Record<keyof CapsMicros, number | null>;
  earnings: { day: Earnings; last30Days: Earnings; topics: Topic[]; wanted: Wanted[] };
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
  /** The same, apart: a refund that got no clear answer may have been paid, and must never be lost among mails. */
  unconfirmedRefunds: Undelivered[];
  unsentMessages: { count: number; first: Undelivered[] };
  sources: SourceStatus[];
  stalledOrders: { count: number; first: StalledOrder[] };
  isPaused: boolean;
  setupGaps: SetupGap[];
}

export type SetupGap = "products" | "notifications";

/** Without an `outbox`, the digest does not say whether the founder can be told of a case. */
export type DigestDeps = StatusDeps & AskAgainDeps & { outbox?: Outbox };

/** `budgetMs` limits the time spent on conversations that are not yet counted, which are taken newest first. */
export async function buildDigest(deps: DigestDeps, date: string, budgetMs?: number): Promise<Digest> {
  await settleExpiredHolds(deps.state.db, deps.now());
  await updateEarnings(deps, date, RECENT_DAYS, budgetMs);
  return readDigest(deps, date);
}

/** The same figures, for a page, which settles no hold. */
export async function readDigest(deps: DigestDeps, date: string): Promise<Digest> {
  const { db } = deps.state;
  const config = deps.config();
  const spend = await readSpend(db, date, deps.now());
  const { total, days } = await readEarnings(db, date, RECENT_DAYS);
  const earned = days.at(-1) as Earnings;
  const activity = await readActivity(db, date, earned);
  const unanswered = await readUnanswered(deps, date, date);
  const isToday = date === toStoreDay(deps.now(), config.store.timezone);
  const { count } = activity.conversations;
  return {
    date,
    isToday,
    madeAt: new Date(deps.now()).toISOString(),
    store: config.store.name ?? null,
    timezone: config.store.timezone,
    model: (await readModels(db, date)).join(", ") || (isToday ? config.model : null),
    waiting: await readWaiting(deps),
    spend: {
      ...spend,
      perConversationMicros: count > 0 ? Math.ceil(spend.dayMicros / count) : null,
      projectedMonthMicros: await projectMonthMicros(deps, date, spend.monthMicros),
    },
    capsMicros: (await readCaps(deps, date, date)).get(date) ?? { month: null, day: null, visitor: null },
    earnings: {
      day: earned,
      last30Days: total,
      topics: await readTopics(db, date, date, LIST_LENGTH),
      wanted: await readWanted(db, date, date, unanswered, LIST_LENGTH),
    },
    refunds: await readRefunds(db, { day: date }),
    unanswered,
    ...activity,
  };
}

async function readModels(db: StateDb, day: string): Promise<string[]> {
  const calls = db.selectFrom("ledger").select("model").distinct().where("day", "=", day);
  return (await calls.orderBy("model").execute()).map(({ model }) => model);
}

async function readWaiting(deps: DigestDeps): Promise<Waiting> {
  const { db } = deps.state;
  const { count, cases } = await listCases(db, "waiting", { limit: LIST_LENGTH });
  const undelivered = await readUndelivered(db, deps.now());
  return {
    cases: { count, first: cases },
    unknownRefunds: await readRefunds(db, { state: "unknown" }),
    unpaidRefunds: await readUnpaidRefunds(db, deps.now()),
    undelivered: countAndFirst(undelivered),
    unconfirmedRefunds: undelivered.filter(({ channel }) => channel === "refund"),
    unsentMessages: countAndFirst(undelivered.filter(({ channel }) => channel !== "refund")),
    sources: readSourceStatuses(deps).filter(needsAttention),
    stalledOrders: countAndFirst(readStalledOrders(deps)),
    isPaused: deps.isPaused(),
    setupGaps: findSetupGaps(deps),
  };
}

/** Only what is known without a connection. The going-live page has the checks that take time. */
function findSetupGaps({ store, outbox }: DigestDeps): SetupGap[] {
  const gaps: SetupGap[] = [];
  if (!store.get("SELECT 1 FROM products LIMIT 1")) gaps.push("products");
  if (outbox && founderChannels(outbox).length === 0 && !hasSampleRecords(store)) gaps.push("notifications");
  return gaps;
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
  const daysLeft = daysInMonth(toMonth(day)) - new Date(day).getUTCDate() + 1 - elapsed;
  return monthMicros + Math.ceil((recentMicros / daysSeen) * daysLeft);
}

function fractionOfDayElapsed(day: string, now: number, timezone: string): number {
  if (day !== toStoreDay(now, timezone)) return 1;
  return Date.parse(`1970-01-01T${timeOfDay(now, timezone)}Z`) / DAY_MS;
}
