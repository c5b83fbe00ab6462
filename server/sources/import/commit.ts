// The second half of an import: writes what was gathered as each source's own records, and derives what shoppers see.
// Its caller holds the transaction.

import { finishIndex } from "../../db/product-index.ts";
import { countRows } from "../../db/store.ts";
import { InputError } from "../../errors.ts";
import { ADVICE, withAdviceInWords } from "../advice.ts";
import { withoutQuery } from "../crawl/addresses.ts";
import { FOUNDERS_ANSWERS, sourceLabel } from "../entries.ts";
import type { ImportOptions } from "../import.ts";
import { derive } from "../records/derive.ts";
import { type KnownSource, type KnownSources, readKnownSources } from "../records/freshness.ts";
import { readContacts, readShownOrders } from "../records/orders.ts";
import type { Run } from "../records/run.ts";
import { IS_AMONG, queueCopies, removeSources, replaceSources, retireSource } from "../records/sources.ts";
import { Report, type Summary } from "../report.ts";
import { describeUnmatched } from "../status.ts";
import type { Gathered } from "./gather.ts";
import { mayImport, mayRetire, saveHeldFiles } from "./held-files.ts";
import { writeSource } from "./write-source.ts";

/** What the steps of one commit share. */
export interface Commit {
  run: Run;
  options: ImportOptions;
  /** The sources as they were before this import. */
  known: KnownSources;
  /** Of the products in every file of the import, since a product may only have moved to another. */
  listedKeys: Set<string>;
  /** The orders that came with no contact. Another source may yet have one. */
  bareOrders: { number: string; summary: Summary }[];
  report: Report;
}

export function commitImport(run: Run, gathered: Gathered[], options: ImportOptions): Report {
  const report = new Report();
  const readable = withoutPassedOver(gathered, readKnownSources(run));
  if (readable.some(({ source }) => source.id !== FOUNDERS_ANSWERS)) report.droppedSamples = dropSamples(run, options);
  const listedKeys = new Set(readable.flatMap(({ productKeys }) => [...productKeys]));
  const commit: Commit = { run, options, known: readKnownSources(run), listedKeys, bareOrders: [], report };

  const admitted = readable.filter((one) => mayImport(commit, one));
  const ids = admitted.map(({ source }) => source.id);
  for (const one of admitted) writeSource(commit, one);
  const isAllWhole =
    admitted.length === readable.length && admitted.every((one) => one.isWhole.catalog && one.isWhole.policy);
  if (isAllWhole) report.droppedSources = dropUnread(commit, ids);
  queueCopies(run, [...ids, ...report.droppedSources]);
  saveHeldFiles(commit);

  options.onProgress?.({ step: "indexing", name: "", done: 0 });
  report.changes = derive(run);
  if (!options.onPreview) finishIndex(run.database);
  completeSummaries(commit, gathered);
  report.olderCopies = findOlderCopies(commit, admitted);
  report.otherProducts = countRows(run, `products WHERE NOT ${IS_AMONG}`, JSON.stringify(ids));
  return report;
}

function withoutPassedOver(gathered: Gathered[], known: KnownSources): Gathered[] {
  const read = gathered.filter(({ source }) => !source.passedOver);
  for (const { source } of gathered) {
    if (source.passedOver && (read.length === 0 || known.has(source.id))) throw source.passedOver;
  }
  return read;
}

/** The demo's invented records, orders included, never share a folder with a store's own. False when there were none. */
function dropSamples(run: Run, { isSample, folder }: ImportOptions): boolean {
  const sources = [...readKnownSources(run).values()].filter(({ id }) => id !== FOUNDERS_ANSWERS);
  if (isSample && sources.some((source) => !source.isSample)) {
    const advice = "Serve it without --demo, or give --dir an empty folder.";
    throw new InputError("not_empty", `${folder} holds a store's own records, so the demo stays out. ${advice}`);
  }
  const samples = sources.filter((source) => source.isSample).map(({ id }) => id);
  if (samples.length === 0) return false;
  removeSources(run, samples);
  // By itself, so that a real order with a sample's number starts afresh.
  derive(run);
  return true;
}

/** Sources that have left a folder or a zip, and with --replace all others. Returns their ids. */
function dropUnread(commit: Commit, readIds: string[]): string[] {
  const { run, options, known } = commit;
  const read = new Set([...readIds, FOUNDERS_ANSWERS]);
  const unread = [...known.values()].filter(({ id }) => !read.has(id) && hasProductsOrPages(run, id));
  const hasLeft = ({ id }: KnownSource): boolean => options.within?.some((prefix) => id.startsWith(prefix)) ?? false;
  const retired = unread.filter((source) => hasLeft(source) && mayRetire(commit, source)).map(({ id }) => id);
  for (const id of retired) retireSource(run, id);
  if (!options.replace) return retired;
  const replaced = unread.filter((source) => !hasLeft(source) && source.replacedBy === null).map(({ id }) => id);
  if (readIds[0]) replaceSources(run, replaced, readIds[0]);
  return [...retired, ...replaced];
}

function hasProductsOrPages(run: Run, source: string): boolean {
  return ["listed_products", "listed_pages"].some((table) =>
    run.get(`SELECT 1 FROM ${table} WHERE source = ?`, source),
  );
}

/** Adds what can be said only once every source is in. */
function completeSummaries({ run, options, bareOrders, report }: Commit, gathered: Gathered[]): void {
  for (const { number, summary } of bareOrders) {
    if (readShownOrders(run, number).some(({ id }) => readContacts(run, id).length === 0)) summary.unprovable++;
  }
  const warnings = report.summaries[0]?.warnings ?? [];
  for (const [source, { count, examples }] of Object.entries(report.changes.unmatched)) {
    const numbers = `Order numbers: ${examples.join(", ")}${count > examples.length ? " and more" : ""}.`;
    warnings.push(`${nameSource(source, gathered)}: ${describeUnmatched(count)} ${numbers} ${ADVICE.unmatched_rows}`);
  }
  for (const { source } of gathered) {
    if (source.passedOver) warnings.push(`One file was left out. ${source.passedOver.message}`);
  }
  for (const summary of report.summaries) {
    summary.warnings = summary.warnings.map((text) => withAdviceInWords(text, options.advice));
  }
}

function nameSource(id: string, gathered: Gathered[]): string {
  return gathered.find(({ source }) => source.id === id)?.source.name ?? withoutQuery(sourceLabel(id));
}

function findOlderCopies({ run, known }: Commit, admitted: Gathered[]): Report["olderCopies"] {
  const read = new Set(admitted.map(({ source }) => source.id));
  const findNewer = (source: KnownSource | undefined): KnownSource | undefined =>
    source?.newerCopies.find((copy) => copy.hasAllProducts || copy.hasAllPages);
  return [...readKnownSources(run).values()].flatMap((source) => {
    const newer = findNewer(source);
    const isNews = read.has(source.id) || !findNewer(known.get(source.id));
    if (!newer || !isNews || !hasProductsOrPages(run, source.id)) return [];
    return { name: nameSource(source.id, admitted), newer: nameSource(newer.id, admitted) };
  });
}
