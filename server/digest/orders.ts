// Finds the orders that followed a chat. There are two kinds of evidence: the mark of the chat's cart link on the order,
// and the thank-you page's call with its number. Either is matched against the records, whenever the order gets there.

import { setImmediate as letOthersRun } from "node:timers/promises";
import { readOrder } from "../../tools/orders/queries.ts";
import { type LoadedOrder, typedKeys } from "../../tools/orders/records.ts";
import type { StoreReader } from "../../tools/store.ts";
import { type Config, toSite } from "../config/schema.ts";
import type { State, StateDb } from "../db/state.ts";
import type { OrderClaimRow } from "../db/state-tables/earnings.ts";
import { netPaidE4 } from "../desk/refunds/balance.ts";
import { DAY_MS, MINUTE_MS, toStoreDay } from "../time.ts";

/** From the start of the conversation to the placing of the order. */
export const WINDOW_DAYS = 7;
/** How long a claim waits for its order to be imported, and how long the worker follows that order's refunds. */
const OPEN_DAYS = 365;
/** The store's clock may be ahead of this server's. */
const CLOCK_SKEW_MS = 5 * MINUTE_MS;
const BATCH_SIZE = 200;

export interface OrderDeps {
  store: StoreReader;
  state: State;
  config(): Config;
  now(): number;
}

type Claim = OrderClaimRow & { mark: string };
type Evidence = NonNullable<Claim["evidence"]>;

/** The worker's round. */
export async function matchOpenClaims(deps: OrderDeps): Promise<void> {
  const since = deps.now() - OPEN_DAYS * DAY_MS;
  await deps.state.db
    .deleteFrom("order_claims")
    .where("evidence", "is", null)
    .where("chatted_at", "<", since)
    .execute();
  await matchClaims(deps, since, deps.now());
}

/** Brings up to date the orders that were placed on these days. */
export function matchOrdersOn(deps: OrderDeps, fromDay: string, toDay: string): Promise<void> {
  // A day's start in UTC is within a day of its start in the store's zone.
  return matchClaims(deps, Date.parse(fromDay) - (WINDOW_DAYS + 1) * DAY_MS, Date.parse(toDay) + 2 * DAY_MS);
}

async function matchClaims(deps: OrderDeps, fromMs: number, toMs: number): Promise<void> {
  const { db } = deps.state;
  const inRange = db.selectFrom("order_claims").where("chatted_at", ">=", fromMs).where("chatted_at", "<=", toMs);
  const called = await inRange
    .select("mark")
    .where(({ or, eb }) => or([eb("number", "is not", null), eb("order_id", "is not", null)]))
    .execute();
  const ordersByMark = readMarkedOrders(deps.store, fromMs - DAY_MS, toMs + (WINDOW_DAYS + 1) * DAY_MS);
  const marks = [...new Set([...ordersByMark.keys(), ...called.map(({ mark }) => mark)])];
  for (let from = 0; from < marks.length; from += BATCH_SIZE) {
    const batch = inRange.selectAll().where("mark", "in", marks.slice(from, from + BATCH_SIZE));
    const claims = await batch.orderBy("chatted_at").$narrowType<{ mark: string }>().execute();
    for (const claim of claims) if (!claim.order_id) await matchClaim(deps, claim, ordersByMark.get(claim.mark) ?? []);
    await updateAmounts(deps, await batch.where("order_id", "is not", null).execute());
    await letOthersRun();
  }
}

/** Each mark's orders, earliest first. */
function readMarkedOrders(store: StoreReader, fromMs: number, toMs: number): Map<string, string[]> {
  const rows = store.lists<[string, string]>(
    `SELECT marks.value, orders.id FROM orders INDEXED BY orders_with_marks, json_each(record, '$.chatMarks') AS marks
     WHERE record ->> 'chatMarks' IS NOT NULL AND record ->> 'placedAt' BETWEEN ? AND ? ORDER BY record ->> 'placedAt'`,
    ...[fromMs, toMs].map((ms) => new Date(ms).toISOString()),
  );
  const byMark = new Map<string, string[]>();
  for (const [mark, id] of rows) byMark.set(mark, [...(byMark.get(mark) ?? []), id]);
  return byMark;
}

async function matchClaim(deps: OrderDeps, claim: Claim, markedIds: string[]): Promise<void> {
  const { store, state } = deps;
  const keepFollowing = (ids: string[], evidence: Evidence) =>
    ids.flatMap((id) => {
      const order = isForgotten(store, id) ? null : readOrder(store, id);
      const day = order && findDayPlaced(deps, order, { ...claim, evidence });
      return day ? [{ order_id: id, evidence, day }] : [];
    });
  const numbered = keepFollowing(claim.number ? findOrderIds(store, claim.number) : [], "thank_you_page");
  // A number that fits two orders is evidence of neither.
  for (const match of [...keepFollowing(markedIds, "cart_link"), ...(numbered.length === 1 ? numbered : [])]) {
    const taken = state.db.selectFrom("order_claims").select("mark").where("order_id", "=", match.order_id);
    if (await taken.executeTakeFirst()) continue;
    await updateClaim(state.db, claim.mark).set(match).where("order_id", "is", null).execute();
    return;
  }
}

function findOrderIds(store: StoreReader, number: string): string[] {
  const sql = "SELECT DISTINCT order_id FROM order_numbers WHERE key IN (SELECT value FROM json_each(?))";
  return store.lists<[string]>(sql, JSON.stringify(typedKeys(number))).flat();
}

function isForgotten(store: StoreReader, orderId: string): boolean {
  return store.get("SELECT 1 FROM forgotten_orders WHERE order_id = ?", orderId) !== undefined;
}

/** Null unless the order was placed after the chat began, within the window, and before any call that names it. */
function findDayPlaced({ config }: OrderDeps, { placedAt }: LoadedOrder, claim: OrderClaimRow): string | null {
  if (!placedAt) return null;
  const { timezone } = config().store;
  const calledAt = claim.evidence === "thank_you_page" ? claim.called_at : null;
  const windowEnd = claim.chatted_at + WINDOW_DAYS * DAY_MS;
  if (!placedAt.includes("T")) {
    // Some exports give only a date. The call comes as the order is placed, so it stands for the time.
    return calledAt && calledAt <= windowEnd && toStoreDay(calledAt, timezone) === placedAt ? placedAt : null;
  }
  const placedMs = Date.parse(placedAt);
  const latestMs = Math.min(windowEnd, calledAt ? calledAt + CLOCK_SKEW_MS : windowEnd);
  return placedMs >= claim.chatted_at && placedMs <= latestMs ? toStoreDay(placedMs, timezone) : null;
}

/** An order that has left the records, or whose number has passed to another, keeps its last amount. */
async function updateAmounts(deps: OrderDeps, claims: OrderClaimRow[]): Promise<void> {
  if (claims.length === 0) return;
  const { db } = deps.state;
  const ids = claims.map(({ order_id }) => order_id ?? "");
  const refunds = await db.selectFrom("refunds").selectAll().where("order_id", "in", ids).orderBy("position").execute();
  for (const claim of claims) {
    const order = readOrder(deps.store, claim.order_id ?? "");
    // Another instance's records may be fresher than this one's.
    if (!order || order.asOf < (claim.as_of ?? "") || !findDayPlaced(deps, order, claim)) continue;
    const own = refunds.filter(({ order_id }) => order_id === order.id);
    const net_e4 = order.totalE4 === null ? null : netPaidE4(order, own);
    const currency = order.currency ?? toSite(deps.config()).currency;
    const is_counted = isStanding(order) && net_e4 !== 0 ? 1 : 0;
    if (claim.net_e4 === net_e4 && claim.currency === currency && claim.is_counted === is_counted) continue;
    await updateClaim(db, claim.mark).set({ net_e4, currency, is_counted, as_of: order.asOf }).execute();
  }
}

/** Records that say nothing of payment are taken at their status. */
function isStanding({ status, paid }: LoadedOrder): boolean {
  return status !== "cancelled" && status !== "refunded" && (paid ?? status !== "pending");
}

function updateClaim(db: StateDb, mark: string | null) {
  return db.updateTable("order_claims").where("mark", "=", mark);
}

export type MatchedOrder = OrderClaimRow & { number: string; day: string; currency: string; evidence: Evidence };

/** Of those that count, newest first. */
export async function readLatestOrders(deps: OrderDeps, fromDay: string, limit: number): Promise<MatchedOrder[]> {
  const claims = await deps.state.db
    .selectFrom("order_claims")
    .selectAll()
    .where("day", ">=", fromDay)
    .where("is_counted", "=", 1)
    .where("order_id", "is not", null)
    .orderBy("day", "desc")
    .orderBy("chatted_at", "desc")
    .limit(limit)
    .$narrowType<{ order_id: string; day: string; currency: string; evidence: Evidence }>()
    .execute();
  return claims.map((claim) => ({ ...claim, number: readOrder(deps.store, claim.order_id)?.number ?? claim.order_id }));
}
