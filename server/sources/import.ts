// One import is one transaction: every file goes in, or nothing changes.

import { sep } from "node:path";
import type Database from "better-sqlite3";
import { InputError } from "../input-error.ts";
import type { Hash } from "../shop/secret.ts";
import { isBusy } from "../shop/sqlite.ts";
import { openStoreForWriting } from "./database.ts";
import { readDocument } from "./detect.ts";
import { type Input, openInput } from "./documents.ts";
import { type Loaded, load } from "./load.ts";
import { finishIndex } from "./write/product-index.ts";
import { Writer } from "./writer.ts";

export interface ImportOptions {
  folder: string;
  hash: Hash;
  now: number;
  /** Also drop the products and passages of every other source. */
  replace?: boolean;
  /** The demo's records. They never share a folder with a real store's. */
  isSample?: boolean;
}

export interface Report {
  loaded: Loaded[];
  droppedProducts: number;
  /** Sources that were not read this time, and have lost their products and passages. */
  droppedSources: string[];
  droppedSamples: boolean;
  /** Products that earlier imports of other sources brought, and that are still shown. */
  otherProducts: number;
}

export async function importSources(pathsOrUrls: string[], options: ImportOptions): Promise<Report> {
  const database = await openStoreForWriting(options.folder);
  try {
    const inputs: Input[] = [];
    for (const pathOrUrl of pathsOrUrls) inputs.push(await openInput(pathOrUrl));
    return database.transaction(() => write(database, inputs, options)).immediate();
  } catch (error) {
    if (isBusy(error)) throw new InputError("busy", "Another import is running. Try again when it has finished.");
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.code, `${error.message} Nothing was imported.`, { cause: error });
  } finally {
    database.close();
  }
}

function write(database: Database.Database, inputs: Input[], options: ImportOptions): Report {
  const { hash, now, replace = false, isSample = false } = options;
  const writer = new Writer(database, hash, now);
  const droppedSamples = writer.dropSamples();
  const earlier = database.prepare<[], string>("SELECT source FROM sources").pluck().all();
  if (isSample && earlier.length > 0) {
    const advice = "Serve it without --demo, or give --dir an empty folder.";
    throw new InputError(
      "not_empty",
      `${options.folder} holds a store's own records, so the demo stays out. ${advice}`,
    );
  }

  const documents = new Map(inputs.flatMap((input) => input.documents).map((document) => [document.source, document]));
  const report: Report = { loaded: [], droppedProducts: 0, droppedSources: [], droppedSamples, otherProducts: 0 };
  const whole: string[] = [];
  for (const [source, document] of documents) {
    writer.putSource(source, isSample);
    const loaded = load(writer, document, readDocument(document));
    report.loaded.push(...loaded);
    if (loaded.every(({ isIncomplete }) => !isIncomplete)) whole.push(source);
  }

  const folders = inputs.flatMap(({ folder }) => (folder ? folder + sep : []));
  const isSuperseded = (source: string): boolean => replace || folders.some((folder) => source.startsWith(folder));
  if (whole.length === documents.size) {
    report.droppedSources = earlier.filter((source) => !documents.has(source) && isSuperseded(source));
  }
  for (const source of [...whole, ...report.droppedSources]) report.droppedProducts += writer.dropUnlisted(source);
  report.otherProducts = writer.countUnlistedProducts();
  finishIndex(writer.run);
  return report;
}
