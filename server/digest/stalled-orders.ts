// Paid orders that have stopped moving. An export shows how things stood when it was made, which may be long before
// it was imported, so an order is judged only by recent records, and only up to the time that they reach.

import type { Order, OrderStatus } from "../../tools/orders/records.ts";
import { orderAdminUrl } from "../desk/cases/records.ts";
import type { StatusDeps } from "../sources/status.ts";
import { listStreams } from "../sources/sync/streams.ts";
import { DAY_MS } from "../time.ts";

const STALLED_DAYS = 7;
/** Records older than this say nothing of today. */
const RECENT_DAYS = 2;
/** An order that is open for longer than this was settled some other way, and would be listed for ever. */
const OLDEST_DAYS = 45;

export interface StalledOrder {
  number: string;
  status: OrderStatus;
  /** Since anything last happened to it. */
  days: number;
  adminUrl: string | null;
}

/** Longest first. */
export function readStalledOrders(deps: StatusDeps): StalledOrder[] {
  const daysAgo = (days: number): number => deps.now() - days * DAY_MS;
  const placedSince = new Date(daysAgo(OLDEST_DAYS)).toISOString();
  const rows = deps.store.all<{ source: string; as_of: string; record: string }>(
    `SELECT source, as_of, record FROM orders INDEXED BY orders_by_placing
     WHERE record ->> 'placedAt' >= ? AND as_of >= ? AND record ->> 'paid'
       AND record ->> 'status' IN ('processing', 'on_hold', 'partly_shipped')`,
    placedSince,
    new Date(daysAgo(RECENT_DAYS)).toISOString(),
  );
  const cutoffFor = readSourceCutoffs(deps, placedSince);
  const stalled = rows.flatMap(({ source, as_of, record }): StalledOrder[] => {
    const order: Order = JSON.parse(record);
    const knownUntil = Math.min(Date.parse(as_of), cutoffFor(source));
    const days = Math.floor((knownUntil - lastMovedAt(order)) / DAY_MS);
    if (knownUntil < daysAgo(RECENT_DAYS) || days < (deps.config().digest?.stalledDays ?? STALLED_DAYS)) return [];
    return [{ number: order.number, status: order.status, days, adminUrl: orderAdminUrl(order, deps.config()) }];
  });
  return stalled.toSorted((a, b) => b.days - a.days);
}

/** A connector asks the store itself. A file is current only up to its newest order. */
function readSourceCutoffs(deps: StatusDeps, placedSince: string): (source: string) => number {
  const newest = deps.store.all<{ source: string; at: string }>(
    `SELECT source, max(record ->> 'placedAt') AS at FROM orders INDEXED BY orders_by_placing
     WHERE record ->> 'placedAt' >= ? GROUP BY source`,
    placedSince,
  );
  const cutoffs = new Map(newest.map(({ source, at }) => [source, Date.parse(at)]));
  for (const { id, type } of listStreams(deps.config().sources ?? [], deps.folder)) {
    if (type === "shopify" || type === "woocommerce") cutoffs.set(id, Number.POSITIVE_INFINITY);
  }
  return (source) => cutoffs.get(source) ?? 0;
}

function lastMovedAt({ placedAt, updatedAt, shippedAt }: Order): number {
  return Math.max(...[placedAt, updatedAt, shippedAt].map((time) => (time ? Date.parse(time) : 0)));
}
