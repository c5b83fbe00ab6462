// Every source by itself, down to each file of a synced folder, for the Knowledge page and `floorwalker sources`.

import { createHash } from "node:crypto";
import { basename, isAbsolute } from "node:path";
import type { StoreReader } from "../../tools/store.ts";
import type { Advice } from "./advice.ts";
import { withoutQuery } from "./crawl/addresses.ts";
import { FOUNDERS_ANSWERS, sourceLabel, UPLOAD_PREFIX } from "./entries.ts";
import { type HeldFile, readHeldFiles } from "./import/held-files.ts";
import { findReplacement, identifyCopy, readKnownSources } from "./records/freshness.ts";
import { readMarks } from "./records/marks.ts";
import {
  describeUnmatched,
  groupSources,
  readImportedStatus,
  readSyncedStatus,
  type SourceStatus,
  type StatusDeps,
} from "./status.ts";

const REFERENCE_LENGTH = 8;
const MAX_SEARCH_LENGTH = 200;

export interface SourceListing extends SourceStatus {
  id: string;
  /** Stands for the id in a link or a command. */
  reference: string;
  series: string;
  /** Its whole path or address, where `name` is shorter. */
  location: string;
  isUpload: boolean;
  /** The source whose products or pages are shown in place of this one's. */
  replacedBy: string | null;
  /** The source of orders that the merchant has said this sheet belongs to. */
  assignedTo: string | null;
  held?: HeldFile;
}

export function nameSource(id: string): string {
  if (id === FOUNDERS_ANSWERS) return "Your answers";
  return isAbsolute(id) ? basename(id) : withoutQuery(sourceLabel(id));
}

/** Those under `sources` first, then the others, freshest first. */
export function listSources(deps: StatusDeps, advice?: Advice): SourceListing[] {
  const { streams, byHand } = groupSources(deps);
  const known = readKnownSources(deps.store);
  const assignments = readMarks(deps.store, "assigned_sheet");
  const listings = new Map<string, SourceListing>();

  function add(id: string, status: SourceStatus, held?: HeldFile): void {
    const source = known.get(id);
    const { series } = source ?? identifyCopy(id);
    const replacement = source && (findReplacement(source, "hasAllProducts") ?? findReplacement(source, "hasAllPages"));
    const owner = assignments.get(series);
    listings.set(id, {
      ...status,
      id,
      reference: createHash("sha256").update(id).digest("hex").slice(0, REFERENCE_LENGTH),
      series,
      location: withoutQuery(sourceLabel(id)),
      isUpload: id.startsWith(UPLOAD_PREFIX),
      replacedBy: replacement ? nameSource(replacement) : null,
      assignedTo: owner ? nameSource(owner) : null,
      held,
    });
  }

  for (const stream of streams) {
    const held = new Map(readHeldFiles(deps.store, stream.id).map((file) => [file.source, file]));
    const files = new Set([...stream.sources.map(({ id }) => id), ...held.keys()].filter((id) => id !== stream.id));
    const status = readSyncedStatus(deps, stream, advice);
    // What a file in a folder or a zip waits for is said on the file's own line.
    add(stream.id, files.size > 0 ? { ...status, waiting: [], unmatchedRows: 0 } : status, held.get(stream.id));
    for (const id of files) {
      const file = held.get(id);
      const synced = { name: nameSource(id), waiting: file ? [file.reason] : [], isSynced: true, isLeftOver: false };
      add(id, { ...readImportedStatus(deps, known.get(id)), ...synced }, file);
    }
  }
  for (const source of byHand) add(source.id, { ...readImportedStatus(deps, source), name: nameSource(source.id) });
  return [...listings.values()];
}

/** The ids of the other sources that have an order under the number of one of this sheet's unmatched rows. */
export function findPossibleOwners(store: StoreReader, sheet: string): string[] {
  const sql = `SELECT DISTINCT listed.source FROM unmatched_orders AS unmatched JOIN listed_orders AS listed USING (number)
    WHERE unmatched.source = ? AND json_array_length(listed.record, '$.contacts') > 0`;
  return store.lists<[string]>(sql, sheet).flat();
}

export type SourceState = "Failing" | "Waiting" | "Replaced" | "Stale" | "No longer synced" | "Synced" | "Imported";

/** In a word, with the most pressing first. */
export function summarizeState(source: SourceStatus & { replacedBy?: string | null }): SourceState {
  if (source.error) return "Failing";
  if (source.waiting.length > 0 || source.unmatchedRows > 0) return "Waiting";
  if (source.replacedBy && source.products + source.orders + source.passages === 0) return "Replaced";
  if (source.isStale) return "Stale";
  if (source.isLeftOver) return "No longer synced";
  return source.isSynced ? "Synced" : "Imported";
}

export function searchSources(sources: SourceListing[], text: string): SourceListing[] {
  const words = splitWords(text);
  return sources.filter((source) => hasAllWords(`${source.name} ${source.location} ${summarizeState(source)}`, words));
}

export function splitWords(text: string): string[] {
  return text.slice(0, MAX_SEARCH_LENGTH).toLowerCase().split(/\s+/).filter(Boolean);
}

export function hasAllWords(text: string, words: string[]): boolean {
  const lowered = text.toLowerCase();
  return words.every((word) => lowered.includes(word));
}

/** What there is to know of a source beside its counts, with the most pressing first. */
export function describeSourceNotes(source: SourceListing): string[] {
  const { error, waiting, unmatchedRows, replacedBy, assignedTo } = source;
  const notes = [
    error,
    ...waiting,
    unmatchedRows > 0 && describeUnmatched(unmatchedRows),
    replacedBy && `Replaced by ${replacedBy}.`,
    assignedTo && `Its rows belong to the orders of ${assignedTo}.`,
  ];
  return notes.filter((note) => typeof note === "string");
}
