// What every command does with --dir.

import { mkdirSync, statSync } from "node:fs";
import { errorMessage, InputError } from "../input-error.ts";
import { readConfig } from "../shop/config.ts";
import type { Config } from "../shop/config-schema.ts";
import { type Environment, readEnvironment } from "../shop/environment.ts";

export interface CommonOptions {
  dir: string;
  json?: boolean;
}

export interface Folder {
  path: string;
  config: Config;
  environment: Environment;
}

/** A command that only reads does not make the folder, so that a mistyped --dir is not taken for an empty store. */
export function readFolder(path: string): Folder {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError("no_folder", `There is no folder ${path}. Give --dir the store's folder.`);
  }
  return { path, config: readConfig(path), environment: readEnvironment(path, process.env) };
}

export function makeFolder(path: string): Folder {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw new InputError("no_folder", `The folder ${path} could not be made: ${errorMessage(error)}`, { cause: error });
  }
  return readFolder(path);
}

export function print({ json }: CommonOptions, value: unknown, text: string): void {
  // The text may come from a shopper or an export, and a terminal obeys control characters.
  console.log(json ? JSON.stringify(value, null, 2) : text.replace(/(?![\n\t])\p{Cc}/gu, ""));
}
