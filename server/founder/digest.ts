// One day, as the founder needs it. Spend comes from the ledger, and no setting leaves it out.

import { type CaseSummary, listCases } from "../desk/cases/read.ts";
import { readUndelivered, type Undelivered } from "../desk/outbox/undelivered.ts";
import { type Refund, readRefunds, readUnpaidRefunds } from "../desk/refunds/read.ts";
import { type CapsMicros, capsMicros, settleExpiredHolds } from "../meter/ledger.ts";
import { readSpend, type Spend } from "../meter/spend.ts";
import { dayOf } from "../shop/calendar.ts";
import type { Shop } from "../shop/open.ts";
import { readSourceStatuses, type SourceStatus } from "../sources/status.ts";
import { type Activity, LIST_LENGTH, readActivity } from "./digest/activity.ts";
import { projectMonthMicros } from "./digest/projection.ts";
import { readStalledOrders, type StalledOrder } from "./digest/stalled.ts";
import { readUnanswered, type Unanswered } from "./digest/unanswered.ts";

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

export async function buildDigest(shop: Shop, date: string): Promise<Digest> {
  await settleExpiredHolds(shop.state.db, shop.now());
  return readDigest(shop, date);
}

/** The same figures, for a page that may write nothing. */
export async function readDigest(shop: Shop, date: string): Promise<Digest> {
  const { config } = shop;
  const spend = await readSpend(shop.state.db, date, shop.now());
  const activity = await readActivity(shop.state.db, date);
  const { count } = activity.conversations;
  return {
    date,
    isToday: date === dayOf(shop.now(), config.store.timezone),
    madeAt: new Date(shop.now()).toISOString(),
    store: config.store.name ?? null,
    timezone: config.store.timezone,
    model: config.model,
    waiting: await readWaiting(shop),
    spend: {
      ...spend,
      perConversationMicros: count > 0 ? Math.ceil(spend.dayMicros / count) : null,
      projectedMonthMicros: await projectMonthMicros(shop, date, spend.monthMicros),
    },
    capsMicros: capsMicros(config.caps),
    refunds: await readRefunds(shop, { day: date }),
    unanswered: await readUnanswered(shop, date, date),
    ...activity,
  };
}

async function readWaiting(shop: Shop): Promise<Waiting> {
  const { count, cases } = await listCases(shop, "waiting", { limit: LIST_LENGTH });
  return {
    cases: { count, first: cases },
    unknownRefunds: await readRefunds(shop, { state: "unknown" }),
    unpaidRefunds: await readUnpaidRefunds(shop),
    undelivered: countAndFirst(await readUndelivered(shop)),
    sources: readSourceStatuses(shop).filter(({ isStale, error }) => isStale || error),
    stalledOrders: countAndFirst(readStalledOrders(shop)),
    isPaused: shop.isPaused,
  };
}

function countAndFirst<Item>(items: Item[]): { count: number; first: Item[] } {
  return { count: items.length, first: items.slice(0, LIST_LENGTH) };
}
