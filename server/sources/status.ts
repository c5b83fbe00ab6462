// How fresh each source is, and the sentences that say so, for the digest, the console, sync and doctor.

import type { StoreReader } from "../../tools/store.ts";
import type { Config } from "../config/schema.ts";
import { joinWords, pluralize } from "../format.ts";
import { DAY_MS, MINUTE_MS } from "../time.ts";
import { type Advice, withAdviceInWords } from "./advice.ts";
import { withoutQuery } from "./crawl/addresses.ts";
import { FOUNDERS_ANSWERS, sourceLabel } from "./entries.ts";
import { readHeldFiles } from "./import/held-files.ts";
import { confirmedTime, type KnownSource, readKnownSources } from "./records/freshness.ts";
import { aggregate, countHoldings, type Holdings, isWithin } from "./records/sources.ts";
import { listStreams, readSyncState, type Stream } from "./sync/streams.ts";

/** Long enough for an hourly cron job to miss a turn. */
const SYNC_STALE_MS = 3 * 60 * MINUTE_MS;
const ORDER_FILE_STALE_MS = 2 * DAY_MS;
const CATALOG_FILE_STALE_MS = 30 * DAY_MS;

export interface SourceStatus extends Holdings {
  name: string;
  /** It is in `sources`, and so the worker reads it. Otherwise it was imported by hand. */
  isSynced: boolean;
  /** When its records were last known to be the source's own. For a file, that is when it was saved. */
  loadedAt: string | null;
  /** When its freshest order was true. */
  ordersAsOf: string | null;
  /** Why each of its files that waits for a person does so. */
  waiting: string[];
  /** Its rows that cannot be tied to one order. */
  unmatchedRows: number;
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

/** `advice` has the words for what to do about an error or a warning, if not the terminal's. */
export function readSourceStatuses(deps: StatusDeps, advice?: Advice): SourceStatus[] {
  const { streams, byHand } = groupSources(deps);
  const imported = byHand.filter(({ isSample }) => !isSample).map((source) => readImportedStatus(deps, source));
  return [
    ...streams.map((stream) => readSyncedStatus(deps, stream, advice)),
    ...imported.filter(({ products, orders, passages }) => products + orders + passages > 0),
  ];
}

/** A stream with the sources that it has brought, freshest first: itself, or the files of a folder or a zip. */
type SyncedStream = Stream & { sources: KnownSource[] };

export function groupSources(deps: StatusDeps): { streams: SyncedStream[]; byHand: KnownSource[] } {
  const known = [...readKnownSources(deps.store).values()].filter(({ id }) => id !== FOUNDERS_ANSWERS);
  const streams = listStreams(deps.config().sources ?? [], deps.folder);
  return {
    streams: streams.map((stream) => ({ ...stream, sources: known.filter(({ id }) => isWithin(id, stream.id)) })),
    byHand: known.filter((source) => !streams.some(({ id }) => isWithin(source.id, id))),
  };
}

export function readSyncedStatus(deps: StatusDeps, stream: SyncedStream, advice?: Advice): SourceStatus {
  const { id, name, type, sources } = stream;
  const { readAt, error, warnings } = readSyncState(deps.store, id);
  const contents = readContents(deps.store, sources);
  const asOf = sources[0]?.asOf ?? null;
  const loadedAt = type === "files" ? asOf : (readAt ?? asOf);
  const isUnread = ageMs(deps, readAt ?? sources[0]?.loadedAt ?? null) > SYNC_STALE_MS;
  return {
    name,
    isSynced: true,
    isLeftOver: false,
    loadedAt,
    error: error && withAdviceInWords(error, advice),
    warnings: warnings.map((warning) => withAdviceInWords(warning, advice)),
    waiting: readHeldFiles(deps.store, id).map(({ reason }) => reason),
    isStale: isUnread || (type === "files" && isOldExport(deps, contents, loadedAt)),
    ...contents,
  };
}

/** With no `source`, it is that of a file which has never gone in. */
export function readImportedStatus(deps: StatusDeps, source?: KnownSource): SourceStatus {
  const contents = readContents(deps.store, source ? [source] : []);
  const loadedAt = source ? confirmedTime(source, source.asOf) : null;
  const isStale = isOldExport(deps, contents, loadedAt) && !hasLaterOrders(deps, contents);
  const isLeftOver = !!source && contents.products + contents.passages > 0 && wasLastReadBySync(deps, source);
  const name = withoutQuery(sourceLabel(source?.id ?? ""));
  return { name, isSynced: false, isLeftOver, loadedAt, error: null, warnings: [], waiting: [], isStale, ...contents };
}

type Contents = Pick<SourceStatus, keyof Holdings | "ordersAsOf" | "unmatchedRows">;

function readContents(store: StoreReader, sources: KnownSource[]): Contents {
  return {
    ...countHoldings(store, sources),
    ordersAsOf: aggregate<string>(store, "max(as_of) FROM listed_orders", sources),
    unmatchedRows: aggregate(store, "count(*) FROM unmatched_orders", sources) ?? 0,
  };
}

function wasLastReadBySync({ store }: StatusDeps, { id, loadedAt }: KnownSource): boolean {
  const syncs = store.all<{ source: string }>("SELECT source FROM syncs WHERE read_at >= ?", loadedAt);
  return syncs.some((sync) => isWithin(id, sync.source));
}

/** Policy pages are rightly left alone for years. */
function isOldExport(deps: StatusDeps, { ordersAsOf, products }: Contents, loadedAt: string | null): boolean {
  if (ordersAsOf && ageMs(deps, ordersAsOf) > ORDER_FILE_STALE_MS) return true;
  return products > 0 && ageMs(deps, loadedAt) > CATALOG_FILE_STALE_MS;
}

/** Last month's order export keeps its orders for good, and is not at fault once a later one has come. */
function hasLaterOrders({ store }: StatusDeps, { products, ordersAsOf }: Contents): boolean {
  return products === 0 && store.get("SELECT 1 FROM orders WHERE as_of > ?", ordersAsOf) !== undefined;
}

function ageMs(deps: StatusDeps, time: string | null): number {
  return time === null ? Number.POSITIVE_INFINITY : deps.now() - Date.parse(time);
}

export function needsAttention({ isStale, error, waiting, unmatchedRows }: SourceStatus): boolean {
  return isStale || error !== null || waiting.length > 0 || unmatchedRows > 0;
}

export const LEFT_OVER_ADVICE = "List it again to keep it fresh. To drop its records, run floorwalker sources remove.";

export function describeLeftOver(status: SourceStatus): string {
  return `${status.name} is no longer under sources, and shoppers are still answered from it: ${describeHoldings(status)}.`;
}

export function describeUnmatched(rows: number): string {
  return `${pluralize(rows, "row")} cannot be tied to one order, and ${rows === 1 ? "is" : "are"} shown to no shopper.`;
}

/** A connector is several sources, which one fault stops alike. Those with the same fault become one, named for all. */
export function joinFaults(faults: { name: string; error: string }[]): { name: string; error: string }[] {
  const namesByError = new Map<string, string[]>();
  for (const { name, error } of faults) namesByError.set(error, [...(namesByError.get(error) ?? []), name]);
  return [...namesByError].map(([error, names]) => ({ name: joinNames(names), error }));
}

/** "Shopify acme, products" with "Shopify acme, orders" is "Shopify acme, products and orders". */
function joinNames([first = "", ...rest]: string[]): string {
  const place = first.slice(0, first.lastIndexOf(", ") + 1);
  const others = rest.map((name) => (name.startsWith(place) ? name.slice(place.length).trim() : name));
  return joinWords([first, ...others]);
}

/** "59 products, 31 passages". */
export function describeHoldings({ products, orders, passages }: Holdings): string {
  const held = Object.entries({ product: products, order: orders, passage: passages }).filter(([, count]) => count > 0);
  return held.map(([noun, count]) => pluralize(count, noun)).join(", ") || "no records";
}
