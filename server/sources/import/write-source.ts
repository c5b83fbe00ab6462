// Writes one source's reading over its last: dates it, stores its records, and drops those that it no longer lists.

import { orderId } from "../../../tools/orders/records.ts";
import { InputError } from "../../errors.ts";
import { pluralize } from "../../format.ts";
import { ADVICE } from "../advice.ts";
import type { Source } from "../entries.ts";
import * as listings from "../records/listings.ts";
import { putSource } from "../records/sources.ts";
import type { Summary } from "../report.ts";
import { slugify } from "../words.ts";
import type { Commit } from "./commit.ts";
import { type Gathered, type GatheredEntry, type GatheredReading, isPriced } from "./gather.ts";
import { ROWS_AT_THE_END } from "./held-files.ts";

const MAX_WARNINGS = 100;

/** One source, while it is being written. */
interface Writer extends Commit, listings.Origin {
  onEntry(): void;
}

export function writeSource(commit: Commit, gathered: Gathered): void {
  const { options, known, report } = commit;
  const { source, readings, isWhole } = gathered;
  const { id, name, isFile = false } = source;
  const keptProducts = countKeptProducts(commit, gathered);
  const asOf = registerSource(commit, gathered);
  const earlier = known.get(id);
  // A store from before files were dated has no fingerprint, and has the time of the import in place of the file's.
  const isOlderFile = Boolean(earlier?.fingerprint && asOf < earlier.asOf);
  const total = readings.reduce((sum, { count }) => sum + count, 0);
  let done = 0;
  const onEntry = (): void => options.onProgress?.({ step: "saving", name, done: ++done, total });
  const writer: Writer = { ...commit, source: id, asOf, isFile, isOlderFile, onEntry };

  const summaries = readings.map((reading) => writeReading(writer, reading));
  if (isFile) refuseIfEmpty(name, summaries);
  report.summaries.push(...summaries);
  report.isIncomplete ||= gathered.isIncomplete;
  const warnings = summaries[0]?.warnings ?? [];
  warnings.unshift(...(source.warnings?.() ?? []));

  if (keptProducts > 0) {
    const kept = `${pluralize(keptProducts, "product")} from the last reading ${keptProducts === 1 ? "was" : "were"} kept`;
    warnings.push(`No product is listed now, so ${kept}. ${ADVICE.products_kept}`);
  } else if (isWhole.catalog) listings.dropUnlistedProducts(writer);
  if (isWhole.policy) listings.dropUnlistedPages(writer);
}

/** Writes its row of `sources`, and gives the time at which its records were true. */
function registerSource(commit: Commit, { source, readings, productKeys, isWhole }: Gathered): string {
  const { id, contents } = source;
  const dates = dateSource(commit, source);
  putSource(commit.run, {
    id,
    ...dates,
    isSample: Number(commit.options.isSample ?? 0),
    loadedAt: new Date(commit.options.now).toISOString(),
    hasAllProducts: Number(isWhole.catalog && productKeys.size > 0),
    hasAllPages: Number(isWhole.policy && readings.some(({ kind, count }) => kind === "policy" && count > 0)),
    fingerprint: contents?.fingerprint ?? null,
    endsWithNewline: Number(contents?.endsWithNewline ?? 0),
    lastKeys: JSON.stringify(contents?.endsWithNewline ? [...productKeys].slice(-ROWS_AT_THE_END) : []),
  });
  return dates.asOf;
}

function dateSource({ options, known }: Commit, source: Source): { asOf: string; savedAt: string | null } {
  const { id, times, contents } = source;
  const now = new Date(options.now).toISOString();
  if (!times) return { asOf: now, savedAt: null };
  // The demo's files are as old as the installation, and stand for a store of today.
  if (options.isSample) return { asOf: now, savedAt: now };
  const savedAt = new Date(times.savedBeforeZipAt ?? times.savedAt).toISOString();
  const earlier = known.get(id);
  const isUnchanged = earlier?.savedAt === savedAt && earlier.fingerprint === contents?.fingerprint;
  // A file from a clock that runs ahead is no fresher than its first import.
  const latestMs = isUnchanged ? Date.parse(earlier.asOf) : options.now;
  return { asOf: new Date(Math.min(times.savedAt, latestMs)).toISOString(), savedAt };
}

/** A source that listed products and now has none is more likely broken than empty, so they stay. */
function countKeptProducts({ run, options }: Commit, { source, readings, productKeys, isWhole }: Gathered): number {
  if (options.replace || productKeys.size > 0 || !isWhole.catalog) return 0;
  const count = listings.readListedIds(run, source.id).length;
  // A server that is down for upkeep can answer any address with a page, which must not become store policy.
  const isOnlyPages = source.isFile && readings.length > 0 && readings.every(({ kind }) => kind === "policy");
  if (count === 0 || !isOnlyPages) return count;
  const fault = `${source.name} listed products before, and is now only a page.`;
  throw new InputError("catalog_gone", `${fault} ${ADVICE.catalog_gone}`);
}

function refuseIfEmpty(name: string, summaries: Summary[]): void {
  if (summaries.some((one) => one.products + one.orders + one.passages + one.skipped > 0)) return;
  const [fault] = summaries.flatMap(({ warnings }) => warnings);
  if (!fault) throw new InputError("no_rows", `${name} lists no products, orders or pages.`);
  throw new InputError("no_good_rows", `No row of ${name} could be read. The first fault: ${fault}`);
}

function writeReading(writer: Writer, { name, kind, note, hasPrices, entries }: GatheredReading): Summary {
  const counts = { products: 0, variants: 0, orders: 0, passages: 0, skipped: 0, unpriced: 0, unprovable: 0 };
  const summary: Summary = { source: name, kind, ...counts, note, warnings: [] };
  let omittedWarnings = 0;
  for (const entry of entries()) {
    if (entry.type === "product") writeProduct(writer, { ...entry, lacksPrices: writer.isFile && !hasPrices }, summary);
    else writeEntry(writer, entry, summary);
    omittedWarnings += summary.warnings.splice(MAX_WARNINGS).length;
    writer.onEntry();
  }
  if (omittedWarnings > 0) summary.warnings.push(`${name}: ${omittedWarnings} more rows were skipped.`);
  return summary;
}

function writeProduct(writer: Writer, entry: listings.ListedProduct, summary: Summary): void {
  const { product } = entry;
  const taken = writer.isFile ? listings.findTitleJustListed(writer, product.id) : undefined;
  if (taken === product.title) {
    summary.warnings.push(`${summary.source}: ${product.id} is listed twice, and the later listing is the one shown.`);
  } else if (taken !== undefined) {
    // Two sheets of a workbook may each number their products from 1, and neither must replace the other's.
    product.id += `~${slugify(product.title)}`;
  }
  listings.putProduct(writer, entry);
  summary.products++;
  summary.variants += product.variants.length + (entry.switchedOff ?? 0);
  if (!isPriced(product)) summary.unpriced++;
  if (!product.currency) writer.report.lacks.add("currency");
  if (product.url?.startsWith("/")) writer.report.lacks.add("site");
}

function writeEntry(writer: Writer, entry: GatheredEntry, summary: Summary): void {
  const name = summary.source;
  if (entry.type === "unpublished") {
    listings.putUnpublished(writer, entry);
    summary.skipped++;
  } else if (entry.type === "order_record") {
    const { order, contacts } = entry.record;
    listings.putOrder(writer, entry.record);
    if (contacts.length === 0) writer.bareOrders.push({ number: orderId(order.number), summary });
    summary.orders++;
  } else if (entry.type === "page") {
    listings.putPage(writer, entry.page);
    summary.passages += entry.page.passages.length;
    if (!entry.page.url) writer.report.lacks.add("page_address");
    if (entry.page.url?.startsWith("/")) writer.report.lacks.add("site");
  } else if (entry.type === "bad_row") {
    if (summary.kind === "catalog" && entry.id) listings.putUnreadable(writer, entry.id);
    summary.warnings.push(`${name}, ${entry.where} was skipped: ${entry.cause}.`);
  } else if (entry.type === "warning") {
    // A warning about one of a site's pages may open with its address, which already says whose it is.
    summary.warnings.push(entry.text.startsWith(name) ? entry.text : `${name}: ${entry.text}`);
  }
}
