// The second half of an import: writes what was gathered, and drops what is no longer listed. Its caller holds the
// transaction.

import { finishIndex } from "../db/product-index.ts";
import { InputError } from "../errors.ts";
import { pluralize } from "../format.ts";
import { AdvisedError, describeError, TERMINAL_ADVICE } from "./advice.ts";
import { FOUNDERS_ANSWERS, type Kind, type Source } from "./entries.ts";
import type { Gathered } from "./gather.ts";
import type { ImportOptions } from "./import.ts";
import { type Loaded, load } from "./load.ts";
import type { Writer } from "./writer.ts";

/** Fewer than this may go at once from any file, since a very small catalog can halve in the ordinary way. */
const FEW_PRODUCTS = 10;

export interface Report {
  loaded: Loaded[];
  droppedProducts: number;
  /** Sources that were not read this time, and have lost their products and passages. */
  droppedSources: string[];
  droppedSamples: boolean;
  /** Products that earlier imports of other sources brought, and that are still shown. */
  otherProducts: number;
}

export function commit(writer: Writer, gathered: Gathered[], options: ImportOptions): Report {
  const all = withoutPassedOver(gathered, writer.sources());
  const isOnlyAnswers = all.every(({ source }) => source.id === FOUNDERS_ANSWERS);
  const droppedSamples = !isOnlyAnswers && writer.dropSamples();
  const earlier = writer.sources().filter((id) => id !== FOUNDERS_ANSWERS);
  if (options.isSample && earlier.length > 0) throw notEmpty(options.folder);

  const report: Report = { loaded: [], droppedProducts: 0, droppedSources: [], droppedSamples, otherProducts: 0 };
  const whole: Source[] = [];
  for (const one of all) {
    const loaded = loadSource(writer, one, options);
    loaded[0]?.summary.warnings.unshift(...(one.source.warnings?.() ?? []));
    report.loaded.push(...loaded);
    if (!one.source.isPartial && loaded.every(({ isIncomplete }) => !isIncomplete)) whole.push(one.source);
  }

  const read = new Set(all.map(({ source }) => source.id));
  const superseded = earlier.filter((id) => !read.has(id) && isSuperseded(id, options));
  const isAllWhole = whole.length === all.length && whole.every(({ keeps = [] }) => keeps.length === 0);
  dropUnlisted(writer, whole, isAllWhole ? superseded : [], options, report);
  report.otherProducts = writer.countUnlistedProducts();
  for (const { passedOver } of gathered.map(({ source }) => source)) {
    if (passedOver)
      report.loaded[0]?.summary.warnings.push(`One file was left out. ${describeError(passedOver, options.advice)}`);
  }
  options.onProgress?.({ step: "indexing", name: "", done: 0 });
  if (!isOnlyAnswers) finishIndex(writer.run.database);
  return report;
}

function withoutPassedOver(gathered: Gathered[], known: string[]): Gathered[] {
  const read = gathered.filter(({ source }) => !source.passedOver);
  const isFatal = (source: Source): boolean => read.length === 0 || known.includes(source.id);
  const fatal = gathered.find(({ source }) => source.passedOver && isFatal(source));
  if (fatal) throw fatal.source.passedOver;
  return read;
}

function dropUnlisted(
  writer: Writer,
  whole: Source[],
  superseded: string[],
  options: ImportOptions,
  report: Report,
): void {
  const wholeIn = (kind: Kind): string[] => whole.filter(({ keeps }) => !keeps?.includes(kind)).map(({ id }) => id);
  const catalogs = [...wholeIn("catalog"), ...superseded];
  const mayBeCutShort = options.isUnattended && whole.some(({ isFile }) => isFile);
  // A person who takes a file out of a folder and imports it means that file's products to go.
  const doubtful = options.isUnattended ? catalogs : wholeIn("catalog");
  const doubt = options.replace ? null : doubtOf(writer, doubtful, options.advice, mayBeCutShort);
  if (doubt) {
    report.loaded[0]?.summary.warnings.push(doubt);
  } else {
    report.droppedProducts = writer.dropUnlistedProducts(catalogs);
    report.droppedSources = superseded;
  }
  for (const source of [...wholeIn("policy"), ...report.droppedSources]) writer.dropUnlistedPassages(source);
}

function loadSource(writer: Writer, gathered: Gathered, options: ImportOptions): Loaded[] {
  const { source, readings } = gathered;
  // A server that is down for upkeep can answer any address with a page, which must not become store policy.
  const isOnlyPages = source.isFile && readings.length > 0 && readings.every(({ kind }) => kind === "policy");
  if (isOnlyPages && !options.replace && writer.countProducts(source.id).unlisted > 0) {
    throw new AdvisedError(
      "catalog_gone",
      `${source.name} listed products before, and is now only a page.`,
      "catalog_gone",
    );
  }
  writer.putSource(source.id, options.isSample ?? false);
  const total = readings.reduce((sum, { count }) => sum + count, 0);
  let done = 0;
  return load(writer, gathered, options.advice ?? TERMINAL_ADVICE, () =>
    options.onProgress?.({ step: "saving", name: source.name, done: ++done, total }),
  );
}

function isSuperseded(source: string, { replace, within = [] }: ImportOptions): boolean {
  return replace || within.some((prefix) => source.startsWith(prefix));
}

/** Why the products that these sources no longer list should stay all the same, if they should. */
function doubtOf(writer: Writer, sources: string[], advice = TERMINAL_ADVICE, mayBeCutShort = false): string | null {
  const counts = sources.map((source) => writer.countProducts(source));
  const listed = counts.reduce((sum, count) => sum + count.listed, 0);
  const unlisted = counts.reduce((sum, count) => sum + count.unlisted, 0);
  const kept = `${pluralize(unlisted, "product")} from the last reading ${unlisted === 1 ? "was" : "were"} kept`;
  if (unlisted > 0 && listed === 0) {
    return `No product is listed now, so ${kept}. ${advice.products_kept}`;
  }
  if (!mayBeCutShort || unlisted < FEW_PRODUCTS || unlisted <= listed) return null;
  return `Over half of the products are missing, as in a file that was cut short, so ${kept}. To drop them, run floorwalker import on it.`;
}

function notEmpty(folder: string): InputError {
  const advice = "Serve it without --demo, or give --dir an empty folder.";
  return new InputError("not_empty", `${folder} holds a store's own records, so the demo stays out. ${advice}`);
}
