// Which of two records is the fresher, and which sources a newer copy has replaced. Nothing here looks at when a
// source arrived, which is why the order of imports does not matter.

import type { StoreReader } from "../../../tools/store.ts";
import { sourceLabel, UPLOAD_PREFIX, uploadSourceId } from "../entries.ts";

/** Copying a folder gives all its files much the same time, and then the higher copy number is the later download. */
const COPY_LEAD_MS = 2000;

/** A row of `sources`. Its flags are 0 or 1. */
export interface StoredSource {
  id: string;
  /** When its last reading was true. */
  asOf: string;
  /** Null for a site, a connector or an address. */
  savedAt: string | null;
  loadedAt: string;
  isSample: number;
  hasAllProducts: number;
  hasAllPages: number;
  fingerprint: string | null;
  endsWithNewline: number;
  /** Of the last products in a CSV, as JSON. */
  lastKeys: string;
}

export interface KnownSource extends StoredSource, Copy {
  confirmedAt: string | null;
  /** The source that was imported with --replace after it. */
  replacedBy: string | null;
  /** The other files of its series that are newer than it, newest first. */
  newerCopies: KnownSource[];
}

export type KnownSources = Map<string, KnownSource>;

/** A record of a source, and the time at which it was true. */
export interface Dated {
  source: KnownSource;
  at: string;
}

export function readKnownSources(store: StoreReader): KnownSources {
  const rows = store.all<Omit<KnownSource, keyof Copy | "newerCopies">>(
    `SELECT source AS id, as_of AS asOf, saved_at AS savedAt, loaded_at AS loadedAt, is_sample AS isSample,
       has_all_products AS hasAllProducts, has_all_pages AS hasAllPages, fingerprint, last_keys AS lastKeys,
       ends_with_newline AS endsWithNewline, confirmed_at AS confirmedAt, replaced_by AS replacedBy FROM sources`,
  );
  const sources = rows.map((row): KnownSource => {
    const copy = row.savedAt === null ? { series: row.id, copyNumber: 0 } : identifyCopy(row.id);
    return { ...row, ...copy, newerCopies: [] };
  });
  sources.sort((a, b) => freshestFirst({ source: a, at: a.asOf }, { source: b, at: b.asOf }));
  const files = sources.filter((source) => !isLive(source));
  linkCopies(files);
  linkZips(files);
  return new Map(sources.map((source) => [source.id, source]));
}

function linkCopies(newestFirst: KnownSource[]): void {
  const bySeries = new Map<string, KnownSource[]>();
  for (const file of newestFirst) {
    file.newerCopies = bySeries.get(file.series) ?? [];
    bySeries.set(file.series, [...file.newerCopies, file]);
  }
}

/** A newer copy of a zip also replaces the files that have left it. */
function linkZips(newestFirst: KnownSource[]): void {
  const newestByFamily = new Map<string, KnownSource[]>();
  for (const file of newestFirst) {
    const zip = findZip(file.id);
    if (!zip) continue;
    const family = identifyFamily(file.id);
    const newest = newestByFamily.get(family) ?? [];
    if (newest[0] && findZip(newest[0].id) !== zip) {
      if (file.newerCopies.length === 0) file.newerCopies = newest;
      continue;
    }
    newest.push(file);
    newestByFamily.set(family, newest);
  }
}

/** For sorting. No two sources tie. */
export function freshestFirst(a: Dated, b: Dated): number {
  return (
    rankingTimeMs(b) - rankingTimeMs(a) ||
    Number(isLive(b.source)) - Number(isLive(a.source)) ||
    // The files of a zip share a time, and so do two from a clock that runs ahead, which are dated at their import.
    compareText(b.source.savedAt ?? "", a.source.savedAt ?? "") ||
    compareText(b.source.id, a.source.id)
  );
}

function rankingTimeMs({ source, at }: Dated): number {
  return Date.parse(at) + source.copyNumber * COPY_LEAD_MS;
}

export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

export function isLive({ savedAt }: KnownSource): boolean {
  return savedAt === null;
}

export function isSupplier(source: string): boolean {
  return source.startsWith("supplier:");
}

/** A product or a page is true up to the last sync that found no fault with its source. */
export function confirmedTime({ confirmedAt }: KnownSource, readAt: string): string {
  return confirmedAt !== null && confirmedAt > readAt ? confirmedAt : readAt;
}

/** The source whose products, or whose pages, shoppers see in place of this one's. */
export function findReplacement(source: KnownSource, kind: "hasAllProducts" | "hasAllPages"): string | undefined {
  return source.replacedBy ?? source.newerCopies.find((copy) => copy[kind])?.id;
}

/** At the end of a file's or a folder's name. Four digits in brackets are a year. */
const COPY_SUFFIX = /(?: ?\((\d{1,3})\)|(?: -)? copy(?: \(?(\d{1,3})\)?)?)(?=(?:\.\w{1,8})?(?:[/\\]|$))/gi;

interface Copy {
  /** The same for every copy of a file. */
  series: string;
  /** Zero for the first download. */
  copyNumber: number;
}

/** A browser saves a second download of export.csv as "export (1).csv". Such files are copies in one series. */
export function identifyCopy(source: string): Copy {
  let copyNumber = 0;
  const series = withoutBatch(source).replace(COPY_SUFFIX, (_, inBrackets?: string, afterCopy?: string) => {
    copyNumber += Number(inBrackets ?? afterCopy ?? 1);
    return "";
  });
  return { series, copyNumber };
}

export function withoutBatch(source: string): string {
  return source.startsWith(UPLOAD_PREFIX) ? uploadSourceId(sourceLabel(source)) : source;
}

/** The zip that a file is in, if any. */
function findZip(source: string): string | undefined {
  return /^.*?\.zip(?=[/\\])/is.exec(source)?.[0];
}

/** The series of a file, or of the zip that it is in. Only files of one family can replace each other. */
export function identifyFamily(source: string): string {
  return identifyCopy(findZip(source) ?? source).series;
}
