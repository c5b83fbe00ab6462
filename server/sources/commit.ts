// The second half of an import: writes what was gathered as each source's own records, and derives what shoppers see.
// Its caller holds the transaction.

import { finishIndex } from "../db/product-index.ts";
import { InputError } from "../errors.ts";
import { ADVICE, withAdviceInWords } from "./advice.ts";
import { withoutQuery } from "./crawl/addresses.ts";
import { FOUNDERS_ANSWERS, type Source, sourceLabel } from "./entries.ts";
import { type Gathered, isWhole } from "./gather.ts";
import { findReasonToHold, findReasonToKeep, type HeldFile, holdFile, isAccepted, isHeld } from "./held-files.ts";
import type { ImportOptions } from "./import.ts";
import type { Changes } from "./records/changes.ts";
import { derive } from "./records/derive.ts";
import { type KnownSource, type KnownSources, readKnownSources } from "./records/freshness.ts";
import { readContacts, readShownOrders } from "./records/orders.ts";
import type { Run } from "./records/run.ts";
import { queueCopies, removeSources, replaceSources, retireSource } from "./records/sources.ts";
import { describeUnmatched } from "./status.ts";
import { type Loaded, writeSource } from "./write-source.ts";

export interface Report {
  loaded: Loaded[];
  changes: Changes;
  /** Files that need a person. A sync has set them aside; a preview shows what they would do. */
  heldFiles: HeldFile[];
  /** Sources that were not read this time, and have lost their products and passages. */
  droppedSources: string[];
  /** Files of this import that a newer copy replaces, and earlier ones that a file of this import replaces. */
  olderCopies: { name: string; newer: string }[];
  droppedSamples: boolean;
  /** Products that earlier imports of other sources brought, and that are still shown. */
  otherProducts: number;
}

interface Commit {
  run: Run;
  options: ImportOptions;
  /** The sources as they were before this import. */
  known: KnownSources;
  listedKeys: Set<string>;
  heldFiles: HeldFile[];
}

export function commit(run: Run, gathered: Gathered[], options: ImportOptions): Report {
  const readable = withoutPassedOver(gathered, readKnownSources(run));
  const droppedSamples = readable.some(({ source }) => source.id !== FOUNDERS_ANSWERS) && dropSamples(run, options);
  const listedKeys = new Set(readable.flatMap(({ productKeys }) => [...productKeys]));
  const context: Commit = { run, options, known: readKnownSources(run), listedKeys, heldFiles: [] };

  const admitted = readable.filter((one) => mayProceed(context, findReasonToHold(run, context.known, one, listedKeys)));
  const ids = admitted.map(({ source }) => source.id);
  const loaded = admitted.flatMap((one) => writeSource(run, one, context.known.get(one.source.id), options));
  const isAllWhole =
    admitted.length === readable.length && admitted.every((one) => isWhole(one, "catalog") && isWhole(one, "policy"));
  const droppedSources = isAllWhole ? dropUnread(context, ids) : [];
  queueCopies(run, [...ids, ...droppedSources]);
  updateHeldFiles(context);

  options.onProgress?.({ step: "indexing", name: "", done: 0 });
  const changes = derive(run);
  if (!options.onPreview) finishIndex(run.database);
  completeSummaries(context, loaded, gathered, changes);
  const [olderCopies, otherProducts] = [findOlderCopies(context, admitted), countOtherProducts(run, ids)];
  return { loaded, changes, heldFiles: context.heldFiles, droppedSources, olderCopies, droppedSamples, otherProducts };
}

function withoutPassedOver(gathered: Gathered[], known: KnownSources): Gathered[] {
  const read = gathered.filter(({ source }) => !source.passedOver);
  const isFatal = (source: Source): boolean => read.length === 0 || known.has(source.id);
  const fatal = gathered.find(({ source }) => source.passedOver && isFatal(source));
  if (fatal) throw fatal.source.passedOver;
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

function mayProceed({ run, options, heldFiles }: Commit, held: HeldFile | undefined): boolean {
  if (!held || options.accept || isAccepted(run, held)) return true;
  const isMeant = options.replace || (!options.isUnattended && isHeld(run, held));
  if (held.code === "shrunk" && isMeant) return true;
  if (!options.isUnattended && !options.onPreview)
    throw new InputError("file_held", `${held.reason} ${ADVICE.file_held}`);
  heldFiles.push(held);
  return !options.isUnattended;
}

/** Sources that have left a folder or a zip, and with --replace all others. Returns their ids. */
function dropUnread(context: Commit, readIds: string[]): string[] {
  const { run, options, known, listedKeys } = context;
  const read = new Set([...readIds, FOUNDERS_ANSWERS]);
  const unread = [...known.values()].filter(({ id }) => !read.has(id) && hasProductsOrPages(run, id));
  const hasLeft = ({ id }: KnownSource): boolean => options.within?.some((prefix) => id.startsWith(prefix)) ?? false;
  // A person who takes a file out of a folder and imports it means that file's products to go.
  const retired = unread
    .filter(hasLeft)
    .filter((source) => !options.isUnattended || mayProceed(context, findReasonToKeep(run, source, listedKeys)));
  for (const { id } of retired) retireSource(run, id);
  const replaced = unread.filter((source) => options.replace && !hasLeft(source) && source.replacedBy === null);
  const replacedIds = replaced.map(({ id }) => id);
  if (readIds[0]) replaceSources(run, replacedIds, readIds[0]);
  return [...retired.map(({ id }) => id), ...replacedIds];
}

function hasProductsOrPages(run: Run, source: string): boolean {
  const isIn = (table: string): boolean => run.get(`SELECT 1 FROM ${table} WHERE source = ?`, source) !== undefined;
  return isIn("listed_products") || isIn("listed_pages");
}

function updateHeldFiles({ run, options, heldFiles }: Commit): void {
  // A file that was set aside may since have left its folder.
  for (const prefix of options.within ?? []) run.execute("DELETE FROM held_files WHERE instr(source, ?) = 1", prefix);
  if (options.isUnattended) for (const held of heldFiles) holdFile(run, held);
}

/** Adds what can be said only once every source is in. */
function completeSummaries({ run, options }: Commit, loaded: Loaded[], gathered: Gathered[], changes: Changes): void {
  const isUnprovable = (number: string): boolean =>
    readShownOrders(run, number).some(({ id }) => readContacts(run, id).length === 0);
  for (const one of loaded) one.summary.unprovable = one.bareOrders.splice(0).filter(isUnprovable).length;

  const warnings = loaded[0]?.summary.warnings ?? [];
  for (const [source, { count, examples }] of Object.entries(changes.unmatched)) {
    const numbers = `Order numbers: ${examples.join(", ")}${count > examples.length ? " and more" : ""}.`;
    warnings.push(`${nameSource(source, gathered)}: ${describeUnmatched(count)} ${numbers} ${ADVICE.unmatched_rows}`);
  }
  for (const { passedOver } of gathered.map(({ source }) => source)) {
    if (passedOver) warnings.push(`One file was left out. ${passedOver.message}`);
  }
  for (const { summary } of loaded)
    summary.warnings = summary.warnings.map((text) => withAdviceInWords(text, options.advice));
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

function countOtherProducts(run: Run, readIds: string[]): number {
  const sql = "SELECT count(*) AS count FROM products WHERE source NOT IN (SELECT value FROM json_each(?))";
  return run.get<{ count: number }>(sql, JSON.stringify(readIds))?.count ?? 0;
}
