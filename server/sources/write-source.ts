// Writes one source's reading over its last: dates it, stores its records, and drops those that it no longer lists.

import { orderId } from "../../tools/orders/records.ts";
import { InputError } from "../errors.ts";
import { pluralize } from "../format.ts";
import { ADVICE } from "./advice.ts";
import type { Kind, Source } from "./entries.ts";
import { type Gathered, type GatheredEntry, type GatheredReading, isPriced, isWhole } from "./gather.ts";
import { ROWS_AT_THE_END } from "./held-files.ts";
import type { ImportOptions } from "./import.ts";
import type { KnownSource } from "./records/freshness.ts";
import {
  dropUnlistedPages,
  dropUnlistedProducts,
  findTitleJustListed,
  type ListedProduct,
  type Origin,
  putOrder,
  putPage,
  putProduct,
  putUnpublished,
  putUnreadable,
  readListedIds,
} from "./records/listings.ts";
import type { Run } from "./records/run.ts";
import { putSource } from "./records/sources.ts";
import { slugify } from "./words.ts";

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

export function writeSource(
  run: Run,
  gathered: Gathered,
  earlier: KnownSource | undefined,
  options: ImportOptions,
): Loaded[] {
  const { source, readings, productKeys } = gathered;
  const { id, name, isFile = false, contents } = source;
  const { asOf, savedAt } = dateReading(source, earlier, options);
  const keptProducts = countKeptProducts(run, gathered, options);
  putSource(run, {
    id,
    asOf,
    savedAt,
    isSample: Number(options.isSample ?? 0),
    loadedAt: new Date(options.now).toISOString(),
    hasAllProducts: Number(isWhole(gathered, "catalog") && productKeys.size > 0),
    hasAllPages: Number(
      isWhole(gathered, "policy") && readings.some(({ kind, count }) => kind === "policy" && count > 0),
    ),
    fingerprint: contents?.fingerprint ?? null,
    endsWithNewline: Number(contents?.endsWithNewline ?? 0),
    lastKeys: JSON.stringify(contents?.endsWithNewline ? [...productKeys].slice(-ROWS_AT_THE_END) : []),
  });

  // A store from before files were dated has no fingerprint, and has the time of the import in place of the file's.
  const isOlderFile = Boolean(earlier?.fingerprint) && asOf < (earlier?.asOf ?? "");
  const origin: Origin = { source: id, asOf, isFile, isOlderFile };
  const total = readings.reduce((sum, { count }) => sum + count, 0);
  let done = 0;
  const onEntry = (): void => options.onProgress?.({ step: "saving", name, done: ++done, total });
  const loaded = readings.map((reading) => writeReading(run, origin, reading, onEntry));
  if (isFile) refuseIfEmpty(name, loaded);
  const warnings = loaded[0]?.summary.warnings ?? [];
  warnings.unshift(...(source.warnings?.() ?? []));

  if (keptProducts > 0) {
    const kept = `${pluralize(keptProducts, "product")} from the last reading ${keptProducts === 1 ? "was" : "were"} kept`;
    warnings.push(`No product is listed now, so ${kept}. ${ADVICE.products_kept}`);
  } else if (isWhole(gathered, "catalog")) dropUnlistedProducts(run, origin);
  if (isWhole(gathered, "policy")) dropUnlistedPages(run, id);
  return loaded;
}

function dateReading(
  { times, contents }: Source,
  earlier: KnownSource | undefined,
  options: ImportOptions,
): Pick<KnownSource, "asOf" | "savedAt"> {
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
  throw new InputError(
    "catalog_gone",
    `${source.name} listed products before, and is now only a page. ${ADVICE.catalog_gone}`,
  );
}

function refuseIfEmpty(name: string, loaded: Loaded[]): void {
  const summaries = loaded.map(({ summary }) => summary);
  if (summaries.some((one) => one.products + one.orders + one.passages + one.skipped > 0)) return;
  const [fault] = summaries.flatMap(({ warnings }) => warnings);
  if (!fault) throw new InputError("no_rows", `${name} lists no products, orders or pages.`);
  throw new InputError("no_good_rows", `No row of ${name} could be read. The first fault: ${fault}`);
}

function writeReading(run: Run, origin: Origin, reading: GatheredReading, onEntry: () => void): Loaded {
  const { name, kind, note, isIncomplete, hasPrices } = reading;
  const counts = { products: 0, variants: 0, orders: 0, passages: 0, skipped: 0, unpriced: 0, unprovable: 0 };
  const summary: Summary = { source: name, kind, ...counts, note, warnings: [] };
  const loaded: Loaded = { summary, isIncomplete, lacks: new Set(), bareOrders: [] };
  let unsaid = 0;
  for (const entry of reading.entries()) {
    if (entry.type === "product")
      writeProduct(run, origin, { ...entry, lacksPrices: origin.isFile && !hasPrices }, loaded);
    else writeEntry(run, origin, entry, loaded);
    unsaid += summary.warnings.splice(MAX_WARNINGS).length;
    onEntry();
  }
  if (unsaid > 0) summary.warnings.push(`${name}: ${unsaid} more rows were skipped.`);
  return loaded;
}

function writeProduct(run: Run, origin: Origin, entry: ListedProduct, { summary, lacks }: Loaded): void {
  const { product } = entry;
  const taken = origin.isFile ? findTitleJustListed(run, origin, product.id) : undefined;
  if (taken === product.title) {
    summary.warnings.push(`${summary.source}: ${product.id} is listed twice, and the later listing is the one shown.`);
  } else if (taken !== undefined) {
    // Two sheets of a workbook may each number their products from 1, and neither must replace the other's.
    product.id += `~${slugify(product.title)}`;
  }
  putProduct(run, origin, entry);
  summary.products++;
  summary.variants += product.variants.length + (entry.switchedOff ?? 0);
  if (!isPriced(product)) summary.unpriced++;
  if (!product.currency) lacks.add("currency");
  if (product.url?.startsWith("/")) lacks.add("site");
}

function writeEntry(run: Run, origin: Origin, entry: GatheredEntry, { summary, lacks, bareOrders }: Loaded): void {
  const name = summary.source;
  if (entry.type === "unpublished") {
    putUnpublished(run, origin, entry);
    summary.skipped++;
  } else if (entry.type === "order_record") {
    putOrder(run, origin, entry.record);
    if (entry.record.contacts.length === 0) bareOrders.push(orderId(entry.record.order.number));
    summary.orders++;
  } else if (entry.type === "page") {
    putPage(run, origin, entry.page);
    summary.passages += entry.page.passages.length;
    if (!entry.page.url) lacks.add("page_address");
    if (entry.page.url?.startsWith("/")) lacks.add("site");
  } else if (entry.type === "bad_row") {
    if (summary.kind === "catalog" && entry.id) putUnreadable(run, origin, entry.id);
    summary.warnings.push(`${name}, ${entry.where} was skipped: ${entry.cause}.`);
  } else if (entry.type === "warning") {
    // A warning about one of a site's pages may open with its address, which already says whose it is.
    summary.warnings.push(entry.text.startsWith(name) ? entry.text : `${name}: ${entry.text}`);
  }
}
