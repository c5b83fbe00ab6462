// One import is one transaction: every source goes in, or nothing changes.

import type Database from "better-sqlite3";
import type { Hash } from "../config/secret.ts";
import { isBusy } from "../db/sqlite.ts";
import { openStoreForWriting } from "../db/store.ts";
import { InputError } from "../errors.ts";
import { type Advice, describeError } from "./advice.ts";
import {
  type Choices,
  type Chosen,
  lostColumnWarnings,
  type ReadContext,
  recallChoices,
  refuseUnknownFields,
  refuseUnusedColumns,
  saveChoices,
  withSeenColumns,
} from "./choices.ts";
import { commit, type Report } from "./commit.ts";
import { isHomeAddress } from "./crawl/addresses.ts";
import { type Source, uploadSourceId } from "./entries.ts";
import { type Input, openInput, unpackInput } from "./files/inputs.ts";
import { toSources } from "./files/read.ts";
import { fileFromBytes } from "./formats/file.ts";
import { type Gatherable, type Gathered, type GatheredEntry, gather } from "./gather.ts";
import { withoutBatch } from "./records/freshness.ts";
import { startRun } from "./records/run.ts";
import { Spool } from "./spool.ts";

export type { Report };

export interface Progress {
  /** Only a file is scanned, which sorts its rows into records. */
  step: "scanning" | "reading" | "saving" | "indexing";
  name: string;
  /** Rows or records of this source so far. */
  done: number;
  total?: number;
}

export interface ImportOptions extends Choices {
  folder: string;
  hash: Hash;
  now: number;
  /** Also drop the products and passages of every other source. */
  replace?: boolean;
  /** Also drop those of the sources whose ids start so: files that have left a folder or a zip. */
  within?: string[];
  /** The demo's records. They never share a folder with a real store's. */
  isSample?: boolean;
  /** Nobody is watching, so a file that needs a person is set aside, and the others go in. */
  isUnattended?: boolean;
  /** A person vouches for a file that looks cut, or that drops much of the catalog. */
  accept?: boolean;
  /** Makes the import a preview, which changes nothing. It is given what was read, to keep. */
  onPreview?(gathered: Gathered[], choices: ChoicesByInput): Promise<void>;
  /** For an upload that was read earlier: what to remember for the next of its name. */
  rememberedChoices?: ChoicesByInput;
  /** The words for what to do about a fault, if not the terminal's. */
  advice?: Advice;
  /** Called for every record. */
  onProgress?(progress: Progress): void;
}

export type ChoicesByInput = Record<string, Choices>;

export interface Upload {
  name: string;
  bytes: Buffer;
  /** The file's own time, if the browser gave it. */
  savedAt?: number;
}

export function importFrom(sources: Gatherable[], options: ImportOptions): Promise<Report> {
  const listChoices = (): ChoicesByInput => options.rememberedChoices ?? {};
  return allOrNothing(options, (database) => gatherAndCommit(database, sources, options, listChoices));
}

/** Files, folders, zips and addresses. */
export function importSources(pathsOrUrls: string[], options: ImportOptions): Promise<Report> {
  return allOrNothing(options, async (database) => {
    const inputs: Input[] = [];
    const sites: Source[] = [];
    for (const pathOrUrl of pathsOrUrls) {
      if (isHomeAddress(pathOrUrl)) sites.push(await siteAt(pathOrUrl, options));
      else inputs.push(await openInput(pathOrUrl));
    }
    return importInputs(database, inputs, options, sites);
  });
}

/** Files that are only in memory. */
export function importUploads(uploads: Upload[], options: ImportOptions, batch?: string): Promise<Report> {
  return allOrNothing(options, async (database) => {
    const files = uploads.map(({ name, bytes, savedAt = options.now }) => ({
      ...fileFromBytes(uploadSourceId(name, batch), name, bytes),
      times: { savedAt },
    }));
    return importInputs(database, await Promise.all(files.map(unpackInput)), options);
  });
}

/** What a path or URL holds, for a caller that wants to read it before it decides to import it. */
export async function sourcesAt(pathOrUrl: string, options: ImportOptions): Promise<Source[]> {
  const input = await openInput(pathOrUrl);
  const database = await openStoreForWriting(options.folder);
  try {
    return sourcesIn(withChoices(database, input, options), options);
  } finally {
    database.close();
  }
}

async function siteAt(address: string, { folder, isUnattended }: ImportOptions): Promise<Source> {
  const { siteSource } = await import("./crawl/source.ts");
  return siteSource(address, { folder, isAfresh: !isUnattended });
}

function importInputs(
  database: Database.Database,
  inputs: Input[],
  options: ImportOptions,
  sites: Source[] = [],
): Promise<Report> {
  refuseUnknownFields(options);
  const all = inputs.map((input) => withChoices(database, input, options));
  const sources = [...sites, ...all.flatMap((chosen) => sourcesIn(chosen, options))];
  const within = inputs.flatMap(({ prefix }) => prefix ?? []);
  return gatherAndCommit(database, sources, { ...options, within }, () => {
    refuseUnusedColumns(options, all);
    return Object.fromEntries(all.map((chosen) => [withoutBatch(chosen.id), withSeenColumns(chosen)]));
  });
}

function withChoices(database: Database.Database, input: Input, given: Choices): Input & Chosen {
  return { ...input, choices: recallChoices(database, withoutBatch(input.id), given), columnLookups: [] };
}

function sourcesIn(input: Input & Chosen, options: ImportOptions): Source[] {
  const sources = toSources(input, ({ id: fileId, name }): ReadContext => {
    let done = 0;
    return {
      ...input.choices,
      now: options.now,
      onRow: () => options.onProgress?.({ step: "scanning", name, done: ++done }),
      onLookup: (lookup) => input.columnLookups.push({ ...lookup, fileId }),
    };
  });
  for (const source of sources) source.warnings = () => lostColumnWarnings(input, source.id);
  return sources;
}

/** `listChoices` is called once everything has been read, and may refuse the import. */
async function gatherAndCommit(
  database: Database.Database,
  sources: Gatherable[],
  options: ImportOptions,
  listChoices: () => ChoicesByInput,
): Promise<Report> {
  const spool = new Spool<GatheredEntry>();
  try {
    const gathered: Gathered[] = [];
    for (const source of new Map(sources.map((one) => [one.id, one])).values()) {
      const onEntry = (done: number): void => options.onProgress?.({ step: "reading", name: source.name, done });
      gathered.push(await gather(source, spool, options.hash, onEntry));
    }
    const choices = listChoices();
    const report = inTransaction(database, options.onPreview ? "ROLLBACK" : "COMMIT", () => {
      for (const [input, chosen] of Object.entries(choices)) saveChoices(database, input, chosen);
      return commit(startRun(database), gathered, options);
    });
    await options.onPreview?.(gathered, choices);
    return report;
  } finally {
    spool.close();
  }
}

/** A preview is the import itself, rolled back, so it cannot say anything that the import would not do. */
function inTransaction(database: Database.Database, end: "COMMIT" | "ROLLBACK", write: () => Report): Report {
  database.exec("BEGIN IMMEDIATE");
  try {
    const report = write();
    database.exec(end);
    return report;
  } finally {
    if (database.inTransaction) database.exec("ROLLBACK");
  }
}

async function allOrNothing(
  options: ImportOptions,
  run: (database: Database.Database) => Promise<Report>,
): Promise<Report> {
  const database = await openStoreForWriting(options.folder);
  try {
    return await run(database);
  } catch (error) {
    if (isBusy(error)) throw new InputError("busy", "Another import is running. Try again when it has finished.");
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.code, `${describeError(error, options.advice)} Nothing was imported.`, { cause: error });
  } finally {
    database.close();
  }
}
