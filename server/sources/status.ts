// How fresh each source is, for the digest, the console and doctor.

import type { StoreReader } from "../../tools/store.ts";
import type { Config } from "../config/schema.ts";
import { type Holdings, holdingsOf, isWithin } from "./sync/holdings.ts";
import { type Stream, streamsOf, withoutQuery } from "./sync/streams.ts";

const HOUR_MS = 3_600_000;
/** Long enough for an hourly cron job to miss a turn. */
const SYNC_STALE_MS = 3 * HOUR_MS;
const ORDER_FILE_STALE_MS = 48 * HOUR_MS;
const CATALOG_FILE_STALE_MS = 30 * 24 * HOUR_MS;

export interface SourceStatus extends Holdings {
  name: string;
  /** It is in `sources`, and so the worker reads it. Otherwise it was imported by hand. */
  isSynced: boolean;
  /** When its records were last known to be the source's own. For a file, that is when it last changed. */
  loadedAt: string | null;
  /** It was synced until it was taken out of `sources`, and shoppers still see its products or passages. */
  isLeftOver: boolean;
  /** Why the latest sync failed, if it did. */
  error: string | null;
  warnings: string[];
  isStale: boolean;
}

export interface StatusDeps {
  folder: string;
  config(): Config;
  store: StoreReader;
  now(): number;
}

interface Imported {
  source: string;
  loaded_at: string;
}

export function readSourceStatuses(deps: StatusDeps): SourceStatus[] {
  const streams = streamsOf(deps.config().sources ?? [], deps.folder);
  const imported = deps.store.all<Imported>(
    "SELECT source, loaded_at FROM sources WHERE NOT is_sample AND source NOT LIKE 'console:%' ORDER BY loaded_at DESC",
  );
  const byHand = imported.filter(({ source }) => !streams.some(({ id }) => isWithin(source, id)));
  return [
    ...streams.map((stream) => syncedStatus(deps, stream, imported)),
    ...byHand.map((row) => importedStatus(deps, row)).filter((one) => one.products + one.orders + one.passages > 0),
  ];
}

function syncedStatus(deps: StatusDeps, { id, name, type }: Stream, imported: Imported[]): SourceStatus {
  const row = deps.store.get<{ read_at: string | null; error: string | null; warnings: string }>(
    "SELECT read_at, error, warnings FROM syncs WHERE source = ?",
    id,
  );
  const holdings = holdingsOf(deps.store, id);
  const importedAt = imported.find(({ source }) => isWithin(source, id))?.loaded_at ?? null;
  const loadedAt = type === "files" ? importedAt : (row?.read_at ?? importedAt);
  const isUnread = ageMs(deps, row?.read_at ?? importedAt) > SYNC_STALE_MS;
  return {
    name,
    isSynced: true,
    isLeftOver: false,
    loadedAt,
    error: row?.error ?? null,
    warnings: JSON.parse(row?.warnings ?? "[]"),
    isStale: isUnread || (type === "files" && isOldExport(deps, holdings, loadedAt)),
    ...holdings,
  };
}

function importedStatus(deps: StatusDeps, { source, loaded_at: loadedAt }: Imported): SourceStatus {
  const holdings = holdingsOf(deps.store, source);
  const isStale = isOldExport(deps, holdings, loadedAt) && !hasLaterOrders(deps, holdings, loadedAt);
  const isLeftOver = holdings.products + holdings.passages > 0 && wasLastReadBySync(deps, source, loadedAt);
  const name = withoutQuery(source);
  return { name, isSynced: false, isLeftOver, loadedAt, error: null, warnings: [], isStale, ...holdings };
}

function wasLastReadBySync({ store }: StatusDeps, source: string, loadedAt: string): boolean {
  const syncs = store.all<{ source: string }>("SELECT source FROM syncs WHERE read_at >= ?", loadedAt);
  return syncs.some((sync) => isWithin(source, sync.source));
}

/** Policy pages are rightly left alone for years. */
function isOldExport(
  deps: StatusDeps,
  { ordersAsOf, products }: ReturnType<typeof holdingsOf>,
  loadedAt: string | null,
): boolean {
  if (ordersAsOf && ageMs(deps, ordersAsOf) > ORDER_FILE_STALE_MS) return true;
  return products > 0 && ageMs(deps, loadedAt) > CATALOG_FILE_STALE_MS;
}

/** Last month's order export keeps its orders for good, and is not at fault once a later one has come. */
function hasLaterOrders(deps: StatusDeps, { products }: Holdings, loadedAt: string): boolean {
  return products === 0 && deps.store.get("SELECT 1 FROM orders WHERE as_of > ?", loadedAt) !== undefined;
}

function ageMs(deps: StatusDeps, time: string | null): number {
  return time === null ? Number.POSITIVE_INFINITY : deps.now() - Date.parse(time);
}
