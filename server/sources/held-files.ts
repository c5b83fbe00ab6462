// Files that wait for a person: one that looks cut short, and one that would drop much of the catalog. A file, unlike
// an API, cannot say that it is complete.

import type { StoreReader } from "../../tools/store.ts";
import { pluralize } from "../format.ts";
import { withoutQuery } from "./crawl/addresses.ts";
import { type Gathered, isWhole } from "./gather.ts";
import { identifyCopy, type KnownSource, type KnownSources } from "./records/freshness.ts";
import { isWithin } from "./records/holdings.ts";
import { readListedIds } from "./records/listings.ts";
import { readMarks } from "./records/marks.ts";
import { productKey } from "./records/match-products.ts";
import type { Run } from "./records/run.ts";

/** Fewer than this may go at once from any file, since a very small catalog can halve in the ordinary way. */
const FEW_PRODUCTS = 5;
const LARGE_SHARE = 0.25;
/** When a CSV loses this many products from its very end, a cut is likelier than a clearance. */
export const ROWS_AT_THE_END = 3;

export interface HeldFile {
  source: string;
  /** Of the very file that is held, so that accepting it accepts no later one. */
  fingerprint: string;
  code: "cut" | "shrunk";
  /** A whole sentence. */
  reason: string;
}

interface Loss {
  missing: number;
  before: number;
}

/** `listedKeys` are those of every file in the import, since a product may only have moved to another. */
export function findReasonToHold(
  run: Run,
  known: KnownSources,
  one: Gathered,
  listedKeys: Set<string>,
): HeldFile | undefined {
  const { id, name, contents } = one.source;
  if (!contents || known.get(id)?.fingerprint === contents.fingerprint) return undefined;
  const hold = (code: HeldFile["code"], reason: string): HeldFile => ({
    source: id,
    fingerprint: contents.fingerprint,
    code,
    reason: `${withoutQuery(name)} ${reason}.`,
  });
  const isTable = one.readings.some(({ kind }) => kind !== "policy");
  if (isTable && contents.endsInAmount) return hold("cut", "looks cut short: its last row stops inside an amount");

  const earlier = known.get(id) ?? findOlderCopy(known, one);
  if (!earlier || one.productKeys.size === 0) return undefined;
  const loss = measureLoss(run, earlier, listedKeys);
  if (loss.missing > 0 && earlier.endsWithNewline && !contents.endsWithNewline) {
    return hold("cut", `looks cut short: it stops in the middle of a line, and lacks ${describeLoss(loss)}`);
  }
  if (loss.missing === 0 || !isWhole(one, "catalog")) return undefined;
  if (isLarge(loss)) return hold("shrunk", `would drop ${describeLoss(loss)}`);
  const lastKeys: string[] = JSON.parse(earlier.lastKeys);
  const hasLostItsEnd =
    loss.missing < loss.before && lastKeys.filter((key) => !listedKeys.has(key)).length === ROWS_AT_THE_END;
  return hasLostItsEnd ? hold("shrunk", `may be cut short: its end is gone, with ${describeLoss(loss)}`) : undefined;
}

/** For a file that is no longer in its folder. */
export function findReasonToKeep(run: Run, source: KnownSource, listedKeys: Set<string>): HeldFile | undefined {
  const loss = measureLoss(run, source, listedKeys);
  const isLastCatalog = loss.missing > 0 && listedKeys.size === 0;
  if (!isLarge(loss) && !isLastCatalog) return undefined;
  const reason = `${withoutQuery(source.id)} has left its folder, which would drop ${describeLoss(loss)}.`;
  return { source: source.id, fingerprint: `absent ${source.fingerprint}`, code: "shrunk", reason };
}

/** The copy whose catalog this file would replace. */
function findOlderCopy(known: KnownSources, { source }: Gathered): KnownSource | undefined {
  const { series } = identifyCopy(source.id);
  const newest = [...known.values()].find((copy) => copy.series === series && copy.replacedBy === null);
  const isOlder = newest && source.times && Date.parse(newest.asOf) <= source.times.savedAt;
  return isOlder ? newest : undefined;
}

function measureLoss(run: Run, earlier: KnownSource, listedKeys: Set<string>): Loss {
  const isShown = earlier.replacedBy === null && !earlier.newerCopies.some(({ hasAllProducts }) => hasAllProducts);
  const ids = isShown ? readListedIds(run, earlier.id) : [];
  return { missing: ids.filter((id) => !listedKeys.has(productKey(id))).length, before: ids.length };
}

function isLarge({ missing, before }: Loss): boolean {
  return missing >= FEW_PRODUCTS && missing >= before * LARGE_SHARE;
}

function describeLoss({ missing, before }: Loss): string {
  return `${missing.toLocaleString("en")} of the ${pluralize(before, "product")} that were listed before`;
}

export function isAccepted(run: Run, { source, fingerprint }: HeldFile): boolean {
  return readMarks(run, "accepted_file").get(source) === fingerprint;
}

/** Whether a sync has already set this very file aside, and said so. */
export function isHeld(run: Run, { source, fingerprint }: HeldFile): boolean {
  return run.get("SELECT 1 FROM held_files WHERE source = ? AND fingerprint = ?", source, fingerprint) !== undefined;
}

export function holdFile(run: Run, file: HeldFile): void {
  run.execute("INSERT OR REPLACE INTO held_files VALUES (:source, :fingerprint, :code, :reason)", file);
}

/** Those of one entry of `sources`. */
export function readHeldFiles(store: StoreReader, stream: string): HeldFile[] {
  return store
    .all<HeldFile>("SELECT * FROM held_files ORDER BY source")
    .filter(({ source }) => isWithin(source, stream));
}
