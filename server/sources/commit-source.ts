// Writes one source's reading over its last: dates it, stores its records, and drops those that it no longer lists.

import { pluralize } from "../format.ts";
import { AdvisedError, TERMINAL_ADVICE } from "./advice.ts";
import { type Gatherable, type Gathered, isWhole } from "./gather.ts";
import type { ImportOptions } from "./import.ts";
import { type Loaded, load } from "./load.ts";
import { isSupplier, type KnownSource } from "./rules/freshness.ts";
import { dropUnlistedPages } from "./write/pages.ts";
import { dropUnlistedProducts, readListedIds, withdrawUnlistedProducts } from "./write/products.ts";
import type { Run } from "./write/run.ts";
import { putSource } from "./write/sources.ts";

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
  });
}
