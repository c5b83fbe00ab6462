// What all commands share: their common options, reading --dir, and printing.

import { existsSync, mkdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { setGlobalDispatcher } from "undici";
import type { StoreReader } from "../../tools/store.ts";
import { type AskRequest, askRequest } from "../ask/request.ts";
import { CONFIG_FILE, readConfig, readEnvironment } from "../config/read.ts";
import type { Hash } from "../config/secret.ts";
import { countLockedOrders, countRows, storeFile } from "../db/store.ts";
import type { Embeddings } from "../embeddings/embeddings.ts";
import { errorMessage, InputError } from "../errors.ts";
import { pluralize } from "../format.ts";
import { createDispatcher } from "../network.ts";
import { PACKAGE_FOLDER } from "../package.ts";
import type { StoreFolder } from "../setup/services.ts";

/** Declares a command with the options that all of them take. */
export function defineCommand(name: string, summary: string, help: string): Command {
  return new Command(name)
    .description(summary)
    .option("--dir <folder>", "the store's folder, with floorwalker.yaml and the databases", ".")
    .option("--json", "print one JSON value")
    .addHelpText("after", help);
}

const SLOW_START_MS = 3000;

export interface CommonOptions {
  dir: string;
  json?: boolean;
}

/** A command that only reads does not make the folder, so that a mistyped --dir is not taken for an empty store. */
export function readFolder(path: string): StoreFolder {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError("no_folder", `There is no folder ${path}. Give --dir the store's folder.`);
  }
  // npx finds the command only in the clone, so that is where a forgotten --dir lands.
  if (resolve(path) === PACKAGE_FOLDER && !existsSync(storeFile(path)) && !existsSync(join(path, CONFIG_FILE))) {
    throw new InputError(
      "no_folder",
      "This is Floorwalker's own folder, with no store in it. Give --dir the store's folder.",
    );
  }
  return loadFolder(path);
}

function loadFolder(path: string): StoreFolder {
  const environment = readEnvironment(path, process.env);
  // For Slack, the refund webhook, the connectors and the local model's download.
  setGlobalDispatcher(createDispatcher(environment));
  return { path, config: readConfig(path), environment };
}

export function makeFolder(path: string): StoreFolder {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw new InputError("no_folder", `The folder ${path} could not be made: ${errorMessage(error)}`, { cause: error });
  }
  return loadFolder(path);
}

export function print({ json }: CommonOptions, value: unknown, text: string): void {
  // The text may come from a shopper or an export, and a terminal obeys control characters.
  console.log(json ? JSON.stringify(value, null, 2) : text.replace(/(?![\n\t])\p{Cc}/gu, ""));
}

/** A command for the merchant to paste into a shell, on the store in this folder. */
export function commandLine(command: string, dir: string): string {
  if (dir === ".") return `npx floorwalker ${command}`;
  const quoted = /^[\w./-]+$/.test(dir) ? dir : `'${dir.replaceAll("'", "'\\''")}'`;
  return `npx floorwalker ${command} --dir ${quoted}`;
}

/** A question from the command line is held to the limits of a shopper's. */
export function parseQuestion(message: string): AskRequest {
  const { data, error } = askRequest.safeParse({ message });
  if (error) throw new InputError("bad_question", `The question ${error.issues[0]?.message}.`);
  return data;
}

/** Faults in the store's records that would otherwise show only as wrong answers. */
export function findRecordWarnings(store: StoreReader, hash: Hash, { mayBeEmpty = false } = {}): string[] {
  if (!mayBeEmpty && countRows(store, "sources WHERE source NOT LIKE 'console:%'") === 0) {
    return ["Nothing has been imported into this folder yet. See floorwalker import --help."];
  }
  const locked = countLockedOrders(store, hash);
  if (locked === 0) return [];
  return [
    `${pluralize(locked, "order")} cannot be looked up, having been imported under another FLOORWALKER_SECRET. ` +
      "Restore that secret, or import the orders again.",
  ];
}

/** For a command that should answer as a ready server would: it waits for the local model and the records' vectors. */
export async function loadEmbeddings(embeddings: Embeddings): Promise<void> {
  embeddings.start({ isPatient: true, onProgress: console.error });
  const notice = setTimeout(console.error, SLOW_START_MS, "The local model is reading the store's records, once.");
  await embeddings.settled();
  clearTimeout(notice);
}
