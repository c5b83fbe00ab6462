// One import is one transaction: every source goes in, or nothing changes. import/gather.ts reads the sources,
// import/commit.ts writes them, and report.ts says what happened.

import type { Hash } from "../config/secret.ts";
import { isBusy } from "../db/sqlite.ts";
import { openStoreForWriting } from "../db/store.ts";
import { InputError } from "../errors.ts";
import { type Advice, withAdviceInWords } from "./advice.ts";
import { type Choices, type ChoicesByInput, refuseUnknownFields, settleChoices, trackChoices } from "./choices.ts";
import { isHomeAddress } from "./crawl/addresses.ts";
import { type Source, uploadSourceId } from "./entries.ts";
import { type Input, openInput, unpackInput } from "./files/inputs.ts";
import { toSources } from "./files/read.ts";
import { fileFromBytes } from "./formats/file.ts";
import { commitImport } from "./import/commit.ts";
import { type Gathered, type GatheredEntry, gather } from "./import/gather.ts";
import { startRun } from "./records/run.ts";
import type { Report } from "./report.ts";
import { Spool } from "./spool.ts";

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
  /** Is given what was read. It may leave entries out, or throw to stop the import. */
  beforeCommit?(gathered: Gathered[]): void;
  /** Makes the import a preview, which changes nothing. It is given what was read, to keep. */
  onPreview?(gathered: Gathered[], choices: ChoicesByInput): Promise<void>;
  /** For an upload that was read earlier: what to remember for the next of its name. */
  rememberedChoices?: ChoicesByInput;
  /** The words for what to do about a fault, if not the terminal's. */
  advice?: Advice;
  /** Called for every record. */
  onProgress?(progress: Progress): void;
}

export interface Upload {
  name: string;
  bytes: Buffer;
  /** The file's own time, if the browser gave it. */
  savedAt?: number;
}

export function importFrom(sources: Source[], options: ImportOptions): Promise<Report> {
  return runImport(sources, async () => [], options);
}

/** Files, folders, zips and addresses. */
export async function importSources(pathsOrUrls: string[], options: ImportOptions): Promise<Report> {
  const sites: Source[] = [];
  for (const address of pathsOrUrls.filter(isHomeAddress)) {
    const { siteSource } = await import("./crawl/source.ts");
    sites.push(siteSource(address, { folder: options.folder, isAfresh: !options.isUnattended }));
  }
  async function openInputs(): Promise<Input[]> {
    const inputs: Input[] = [];
    for (const where of pathsOrUrls) if (!isHomeAddress(where)) inputs.push(await openInput(where));
    return inputs;
  }
  return runImport(sites, openInputs, options);
}

/** Files that are only in memory. */
export function importUploads(uploads: Upload[], options: ImportOptions, batch?: string): Promise<Report> {
  const unpack = ({ name, bytes, savedAt = options.now }: Upload): Promise<Input> =>
    unpackInput({ ...fileFromBytes(uploadSourceId(name, batch), name, bytes), times: { savedAt } });
  return runImport([], () => Promise.all(uploads.map(unpack)), options);
}

async function runImport(given: Source[], open: () => Promise<Input[]>, options: ImportOptions): Promise<Report> {
  const database = await openStoreForWriting(options.folder);
  const spool = new Spool<GatheredEntry>();
  try {
    const inputs = (await open()).map((input) => trackChoices(database, input, options));
    refuseUnknownFields(options);
    const sources = [...given, ...inputs.flatMap((input) => toSources(input, options))];
    const distinct = new Map(sources.map((source) => [source.id, source]));
    const gathered: Gathered[] = [];
    for (const source of distinct.values()) gathered.push(await gather(source, spool, options));
    options.beforeCommit?.(gathered);
    const choices = options.rememberedChoices ?? settleChoices(inputs, options);
    const within = [...(options.within ?? []), ...inputs.flatMap(({ prefix }) => prefix ?? [])];

    database.exec("BEGIN IMMEDIATE");
    const saveChoices = database.prepare("INSERT OR REPLACE INTO column_choices VALUES (?, ?)");
    for (const [input, chosen] of Object.entries(choices)) saveChoices.run(input, JSON.stringify(chosen));
    const report = commitImport(startRun(database), gathered, { ...options, within });
    // A preview is the import itself, rolled back, so it cannot say anything that the import would not do.
    database.exec(options.onPreview ? "ROLLBACK" : "COMMIT");
    await options.onPreview?.(gathered, choices);
    return report;
  } catch (cause) {
    if (isBusy(cause)) throw new InputError("busy", "Another import is running. Try again when it has finished.");
    if (!(cause instanceof InputError)) throw cause;
    const message = `${withAdviceInWords(cause.message, options.advice)} Nothing was imported.`;
    throw new InputError(cause.code, message, { cause });
  } finally {
    spool.close();
    // This rolls back a transaction that is still open.
    database.close();
  }
}
