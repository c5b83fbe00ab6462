// Writes one source's reading over its last: dates it, stores its records, and drops those that it no longer lists.

import { orderId } from "../../tools/orders/records.ts";
import { InputError } from "../errors.ts";
import { pluralize } from "../format.ts";
import { type Advice, AdvisedError, TERMINAL_ADVICE } from "./advice.ts";
import type { Entry, Kind } from "./entries.ts";
import {
  type Gatherable,
  type Gathered,
  type GatheredEntry,
  type GatheredReading,
  isPriced,
  isWhole,
} from "./gather.ts";
import { ROWS_AT_THE_END } from "./held-files.ts";
import type { ImportOptions } from "./import.ts";
import { isSupplier, type KnownSource } from "./records/freshness.ts";
import {
  dropUnlistedPages,
  dropUnlistedProducts,
  findTitleJustListed,
  putOrder,
  putPage,
  putProduct,
  putUnpublished,
  putUnreadable,
  readListedIds,
  withdrawUnlistedProducts,
} from "./records/listings.ts";
import type { Origin, Run } from "./records/run.ts";
import { putSource } from "./records/sources.ts";
import { slugify } from "./words.ts";

interface Times {
  asOf: string;
  savedAt: string | null;
}

export function commitSource(
  run: Run,
  gathered: Gathered,
  earlier: KnownSource | undefined,
  options: ImportOptions,
): Loaded[] {
  const { source, readings } = gathered;
  const times = dateReading(source, earlier, options);
  const keptProducts = countKeptProducts(run, gathered, options);
  const { advice = TERMINAL_ADVICE } = options;
  const origin = { source: source.id, asOf: times.asOf };
  // A store from before files were dated has no fingerprint, and has the time of the import in place of the file's.
  const isOlderFile = Boolean(earlier?.fingerprint) && times.asOf < (earlier?.asOf ?? "");
  recordReading(run, gathered, times, options);

  const total = readings.reduce((sum, { count }) => sum + count, 0);
  let done = 0;
  const onEntry = (): void => options.onProgress?.({ step: "saving", name: source.name, done: ++done, total });
  const loaded = load(gathered, { ...origin, run, advice, isOlderFile, onEntry });
  loaded[0]?.summary.warnings.unshift(...(source.warnings?.() ?? []));

  if (keptProducts > 0) {
    const kept = `${pluralize(keptProducts, "product")} from the last reading ${keptProducts === 1 ? "was" : "were"} kept`;
    loaded[0]?.summary.warnings.push(`No product is listed now, so ${kept}. ${advice.products_kept}`);
  } else if (isWhole(gathered, "catalog")) {
    if (source.isFile || isSupplier(source.id)) dropUnlistedProducts(run, source.id);
    else withdrawUnlistedProducts(run, origin);
  }
  if (isWhole(gathered, "policy")) dropUnlistedPages(run, source.id);
  return loaded;
}

function dateReading({ times, contents }: Gatherable, earlier: KnownSource | undefined, options: ImportOptions): Times {
  const now = new Date(options.now).toISOString();
  if (!times) return { asOf: now, savedAt: null };
  // The demo's files are as old as the installation, and stand for a store of today.
  if (options.isSample) return { asOf: now, savedAt: now };
  const savedAt = new Date(times.savedBeforeZipAt ?? times.savedAt).toISOString();
  const isUnchanged = earlier?.savedAt === savedAt && earlier.fingerprint === contents?.fingerprint;
  // A file from a clock that runs ahead is no fresher than its first import.
  const latestMs = isUnchanged ? Date.parse(earlier.asOf) : options.now;
  return { asOf: new Date(Math.min(times.savedAt, latestMs)).toISOString(), savedAt };
}

/** A source that listed products and now has none is more likely broken than empty, so they stay. */
function countKeptProducts(run: Run, gathered: Gathered, { replace }: ImportOptions): number {
  const { source, readings, productKeys } = gathered;
  if (replace || productKeys.size > 0 || !isWhole(gathered, "catalog")) return 0;
  const count = readListedIds(run, source.id).length;
  // A server that is down for upkeep can answer any address with a page, which must not become store policy.
  const isOnlyPages = source.isFile && readings.length > 0 && readings.every(({ kind }) => kind === "policy");
  if (count === 0 || !isOnlyPages) return count;
  const fault = `${source.name} listed products before, and is now only a page.`;
  throw new AdvisedError("catalog_gone", fault, "catalog_gone");
}

function recordReading(run: Run, gathered: Gathered, times: Times, options: ImportOptions): void {
  const { source, readings, productKeys } = gathered;
  putSource(run, {
    ...times,
    source: source.id,
    isSample: options.isSample ?? false,
    loadedAt: new Date(options.now).toISOString(),
    hasAllProducts: isWhole(gathered, "catalog") && productKeys.size > 0,
    hasAllPages: isWhole(gathered, "policy") && readings.some(({ kind, count }) => kind === "policy" && count > 0),
    fingerprint: source.contents?.fingerprint ?? null,
    endsWithNewline: source.contents?.endsWithNewline ?? false,
    lastKeys: source.contents?.endsWithNewline ? [...productKeys].slice(-ROWS_AT_THE_END) : [],
  });
}

const MAX_WARNINGS = 100;

export interface Summary {
  source: string;
  kind: Kind;
  /** What shoppers can see, priced or not. */
  products: number;
  /** Those that are switched off, and never shown, count too. */
  variants: number;
  orders: number;
  passages: number;
  /** Unpublished products. */
  skipped: number;
  /** Products that are shown without a price. */
  unpriced: number;
  /** Orders with no email or phone. */
  unprovable: number;
  /** How the file was understood. */
  note?: string;
  warnings: string[];
}

export interface Loaded {
  summary: Summary;
  /** A row could not be tied to a record, so nothing may be dropped for being absent. */
  isIncomplete: boolean;
  /** What the merchant's config or page still has to supply. */
  lacks: Set<"currency" | "site" | "page_address">;
  /** The numbers of the orders that came with no contact. Another source may yet have one. */
  bareOrders: string[];
}

export interface Loading extends Origin {
  run: Run;
  advice: Advice;
  /** An older file has been put at the source's path. */
  isOlderFile: boolean;
  onEntry(): void;
}

type EntryOf<Type> = Extract<Entry, { type: Type }>;

export function load({ source, readings }: Gathered, loading: Loading): Loaded[] {
  const loaded = readings.map((reading) => loadReading(reading, source.isFile ?? false, loading));
  const summaries = loaded.map(({ summary }) => summary);
  const hasRecords = summaries.some((one) => one.products + one.orders + one.passages + one.skipped > 0);
  if (hasRecords || !source.isFile) return loaded;
  const [fault] = summaries.flatMap(({ warnings }) => warnings);
  if (!fault) throw new InputError("no_rows", `${source.name} lists no products, orders or pages.`);
  throw new InputError("no_good_rows", `No row of ${source.name} could be read. The first fault: ${fault}`);
}

function loadReading(reading: GatheredReading, isFile: boolean, loading: Loading): Loaded {
  const counts = { products: 0, variants: 0, orders: 0, passages: 0, skipped: 0, unpriced: 0, unprovable: 0 };
  const summary: Summary = { source: reading.name, kind: reading.kind, ...counts, note: reading.note, warnings: [] };
  const loaded: Loaded = { summary, isIncomplete: reading.isIncomplete, lacks: new Set(), bareOrders: [] };
  const lacksPrices = isFile && !reading.hasPrices;
  let unsaid = 0;
  for (const entry of reading.entries()) {
    if (entry.type !== "product") write(entry, loaded, loading);
    else writeProduct(isFile ? withOwnId(entry, summary, loading) : entry, lacksPrices, loaded, loading);
    unsaid += summary.warnings.splice(MAX_WARNINGS).length;
    loading.onEntry();
  }
  if (unsaid > 0) summary.warnings.push(`${reading.name}: ${unsaid} more rows were skipped.`);
  return loaded;
}

/** Two sheets of a workbook may each number their products from 1, and neither must replace the other's. */
function withOwnId(entry: EntryOf<"product">, summary: Summary, loading: Loading): EntryOf<"product"> {
  const { product } = entry;
  const taken = findTitleJustListed(loading.run, loading, product.id);
  if (taken === undefined) return entry;
  if (taken !== product.title) {
    return { ...entry, product: { ...product, id: `${product.id}~${slugify(product.title)}` } };
  }
  summary.warnings.push(`${summary.source}: ${product.id} is listed twice, and the later listing is the one shown.`);
  return entry;
}

function writeProduct(entry: EntryOf<"product">, lacksPrices: boolean, loaded: Loaded, loading: Loading): void {
  const { summary, lacks } = loaded;
  const { product, isPartial, isRowNumber } = entry;
  putProduct(loading.run, loading, product, { isPartial, isRowNumber, lacksPrices });
  summary.products++;
  summary.variants += product.variants.length + (entry.switchedOff ?? 0);
  if (!isPriced(product)) summary.unpriced++;
  if (!product.currency) lacks.add("currency");
  if (product.url?.startsWith("/")) lacks.add("site");
}

function write(entry: Exclude<GatheredEntry, { type: "product" }>, loaded: Loaded, loading: Loading): void {
  const { summary, lacks } = loaded;
  const { run } = loading;
  const name = summary.source;
  switch (entry.type) {
    case "unpublished":
      putUnpublished(run, loading, entry);
      summary.skipped++;
      return;
    case "order_record":
      putOrder(run, loading, entry.record, loading.isOlderFile);
      if (entry.record.contacts.length === 0) loaded.bareOrders.push(orderId(entry.record.order.number));
      summary.orders++;
      return;
    case "page":
      putPage(run, loading, entry.page);
      summary.passages += entry.page.passages.length;
      if (!entry.page.url) lacks.add("page_address");
      if (entry.page.url?.startsWith("/")) lacks.add("site");
      return;
    case "bad_row":
      if (summary.kind === "catalog" && entry.id) putUnreadable(run, loading, entry.id);
      summary.warnings.push(`${name}, ${entry.where} was skipped: ${withAdvice(entry, loading.advice)}.`);
      return;
    case "warning": {
      const text = entry.adviceCode ? entry.text.replace(/\.$/, `; ${loading.advice[entry.adviceCode]}.`) : entry.text;
      // A warning about one of a site's pages may open with its address, which already says whose it is.
      summary.warnings.push(text.startsWith(name) ? text : `${name}: ${text}`);
    }
  }
}

function withAdvice({ cause, adviceCode }: EntryOf<"bad_row">, advice: Advice): string {
  return adviceCode ? `${cause}; ${advice[adviceCode]}` : cause;
}
