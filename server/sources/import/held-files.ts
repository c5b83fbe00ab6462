// Files that wait for a person: one that looks cut short, and one that would drop much of the catalog. A file, unlike
// an API, cannot say that it is complete.

import type { StoreReader } from "../../../tools/store.ts";
import { InputError } from "../../errors.ts";
import { pluralize } from "../../format.ts";
import { ADVICE } from "../advice.ts";
import { withoutQuery } from "../crawl/addresses.ts";
import type { Source } from "../entries.ts";
import { findReplacement, identifyCopy, type KnownSource, type KnownSources } from "../records/freshness.ts";
import { readListedIds } from "../records/listings.ts";
import { readMarks } from "../records/marks.ts";
import { productKey } from "../records/match-products.ts";
import { isWithin } from "../records/sources.ts";
import type { Commit } from "./commit.ts";
import type { Gathered } from "./gather.ts";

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

export function mayImport(commit: Commit, gathered: Gathered): boolean {
  const { id, name, contents } = gathered.source;
  if (!contents || commit.known.get(id)?.fingerprint === contents.fingerprint) return true;
  const doubt = findDoubt(commit, gathered);
  if (!doubt) return true;
  const reason = `${withoutQuery(name)} ${doubt.clause}.`;
  return mayProceed(commit, { source: id, fingerprint: contents.fingerprint, code: doubt.code, reason });
}

/** Whether to drop the products and pages of a file that is no longer in its folder. */
export function mayRetire(commit: Commit, source: KnownSource): boolean {
  // A person who takes a file out of a folder and imports it means that file's products to go.
  if (!commit.options.isUnattended) return true;
  const loss = measureLoss(commit, source);
  const isLastCatalog = loss.missing > 0 && commit.listedKeys.size === 0;
  if (!loss.isLarge && !isLastCatalog) return true;
  const reason = `${withoutQuery(source.id)} has left its folder, which would drop ${loss.text}.`;
  return mayProceed(commit, { source: source.id, fingerprint: `absent ${source.fingerprint}`, code: "shrunk", reason });
}

/** A sync sets the file aside, a preview reports it and goes on, and any other import stops. */
function mayProceed({ run, options, report }: Commit, held: HeldFile): boolean {
  if (options.accept || readMarks(run, "accepted_file").get(held.source) === held.fingerprint) return true;
  const wasReported = run.get("SELECT 1 FROM held_files WHERE source = :source AND fingerprint = :fingerprint", held);
  const isMeant = options.replace || (!options.isUnattended && wasReported);
  if (held.code === "shrunk" && isMeant) return true;
  if (!options.isUnattended && !options.onPreview) {
    throw new InputError("file_held", `${held.reason} ${ADVICE.file_held}`);
  }
  report.heldFiles.push(held);
  return !options.isUnattended;
}

function findDoubt(commit: Commit, gathered: Gathered): { code: HeldFile["code"]; clause: string } | undefined {
  const { source, readings, productKeys, isWhole } = gathered;
  if (source.contents?.endsInAmount && readings.some(({ kind }) => kind !== "policy")) {
    return { code: "cut", clause: "looks cut short: its last row stops inside an amount" };
  }
  const earlier = commit.known.get(source.id) ?? findOlderCopy(commit.known, source);
  if (!earlier || productKeys.size === 0) return undefined;
  const loss = measureLoss(commit, earlier);
  if (loss.missing === 0) return undefined;
  if (earlier.endsWithNewline && !source.contents?.endsWithNewline) {
    return { code: "cut", clause: `looks cut short: it stops in the middle of a line, and lacks ${loss.text}` };
  }
  if (!isWhole.catalog) return undefined;
  if (loss.isLarge) return { code: "shrunk", clause: `would drop ${loss.text}` };
  const lostAtEnd = (JSON.parse(earlier.lastKeys) as string[]).filter((key) => !commit.listedKeys.has(key));
  if (loss.missing === loss.before || lostAtEnd.length < ROWS_AT_THE_END) return undefined;
  return { code: "shrunk", clause: `may be cut short: its end is gone, with ${loss.text}` };
}

/** The copy whose catalog this file would replace. */
function findOlderCopy(known: KnownSources, { id, times }: Source): KnownSource | undefined {
  const { series } = identifyCopy(id);
  const newest = [...known.values()].find((copy) => copy.series === series && copy.replacedBy === null);
  return newest && times && Date.parse(newest.asOf) <= times.savedAt ? newest : undefined;
}

interface Loss {
  missing: number;
  before: number;
  isLarge: boolean;
  text: string;
}

function measureLoss({ run, listedKeys }: Commit, earlier: KnownSource): Loss {
  const ids = findReplacement(earlier, "hasAllProducts") ? [] : readListedIds(run, earlier.id);
  const before = ids.length;
  const missing = ids.filter((id) => !listedKeys.has(productKey(id))).length;
  const text = `${missing.toLocaleString("en")} of the ${pluralize(before, "product")} that were listed before`;
  return { missing, before, isLarge: missing >= FEW_PRODUCTS && missing >= before * LARGE_SHARE, text };
}

export function saveHeldFiles({ run, options, report }: Commit): void {
  // A file that was set aside may since have left its folder.
  for (const prefix of options.within ?? []) run.execute("DELETE FROM held_files WHERE instr(source, ?) = 1", prefix);
  if (!options.isUnattended) return;
  for (const file of report.heldFiles) {
    run.execute("INSERT OR REPLACE INTO held_files VALUES (:source, :fingerprint, :code, :reason)", file);
  }
}

/** Those of one entry of `sources`. */
export function readHeldFiles(store: StoreReader, stream: string): HeldFile[] {
  const all = store.all<HeldFile>("SELECT * FROM held_files ORDER BY source");
  return all.filter(({ source }) => isWithin(source, stream));
}
