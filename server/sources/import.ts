// One import is one transaction: every source goes in, or nothing changes.

import { sep } from "node:path";
import { InputError } from "../input-error.ts";
import type { Hash } from "../shop/secret.ts";
import { isBusy } from "../shop/sqlite.ts";
import { commit, type Report } from "./commit.ts";
import { openStoreForWriting } from "./database.ts";
import { readDocument } from "./detect.ts";
import { type Input, openInput } from "./documents.ts";
import type { Entry, Source } from "./entries.ts";
import { type Gathered, gather } from "./gather.ts";
import { Spool } from "./spool.ts";
import { Writer } from "./writer.ts";

export type { Report, Source };

export interface Progress {
  step: "reading" | "saving";
  name: string;
  /** Rows or records of this source so far. */
  done: number;
  total?: number;
}

export interface ImportOptions {
  folder: string;
  hash: Hash;
  now: number;
  /** Also drop the products and passages of every other source. */
  replace?: boolean;
  /** Also drop those of the sources whose ids start so: files that have left a folder or a zip. */
  within?: string[];
  /** The demo's records. They never share a folder with a real store's. */
  isSample?: boolean;
  /** Nobody is watching, so a file that has lost most of its products is taken to have been cut short. */
  isUnattended?: boolean;
  /** Called for every record. */
  onProgress?(progress: Progress): void;
}

export function importFrom(sources: Source[], options: ImportOptions): Promise<Report> {
  return allOrNothing(() => gatherAndCommit(sources, options));
}

/** Files, folders, and addresses of single pages or files. */
export function importSources(pathsOrUrls: string[], options: ImportOptions): Promise<Report> {
  return allOrNothing(async () => {
    const inputs: Input[] = [];
    for (const pathOrUrl of pathsOrUrls) inputs.push(await openInput(pathOrUrl));
    const sources = inputs
      .flatMap(({ documents }) => documents)
      .map((document) => ({
        id: document.source,
        name: document.name,
        isFile: true,
        async *read() {
          yield* readDocument(document);
        },
      }));
    const within = inputs.flatMap(({ folder }) => (folder ? folder + sep : []));
    return gatherAndCommit(sources, { ...options, within });
  });
}

async function gatherAndCommit(sources: Source[], options: ImportOptions): Promise<Report> {
  const database = await openStoreForWriting(options.folder);
  const spool = new Spool<Entry>();
  try {
    const gathered: Gathered[] = [];
    for (const source of new Map(sources.map((one) => [one.id, one])).values()) {
      const onEntry = (done: number): void => options.onProgress?.({ step: "reading", name: source.name, done });
      gathered.push(await gather(source, spool, onEntry));
    }
    const writer = new Writer(database, options.hash, options.now);
    return database.transaction(() => commit(writer, gathered, options)).immediate();
  } finally {
    spool.close();
    database.close();
  }
}

async function allOrNothing(run: () => Promise<Report>): Promise<Report> {
  try {
    return await run();
  } catch (error) {
    if (isBusy(error)) throw new InputError("busy", "Another import is running. Try again when it has finished.");
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.code, `${error.message} Nothing was imported.`, { cause: error });
  }
}
