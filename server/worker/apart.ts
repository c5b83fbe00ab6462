// Runs an import or a sync in a child process. The server goes on answering, and the memory is given back at the end.

import { fork } from "node:child_process";
import { InputError } from "../input-error.ts";
import type { Installation } from "../installation.ts";
import { COMMAND_FILE } from "../package.ts";
import type { Environment } from "../shop/environment.ts";
import type { SourceEntry } from "../shop/keys/sources.ts";
import type { Choices } from "../sources/choices.ts";
import type { Report } from "../sources/import.ts";
import type { SyncResult } from "../sources/sync.ts";

export interface Uploads extends Choices {
  files: { name: string; bytes: Buffer }[];
  replace?: boolean;
}

type Work = { type: "import"; uploads: Uploads } | { type: "sync"; sources: SourceEntry[] };
export type Task = Work & { folder: string; environment: Environment; now: number };

export type Message =
  | { type: "progress"; text: string }
  | { type: "done"; result: unknown }
  /** `fields` are an InputError's own, and its cause's: its code, and any question for the merchant. */
  | { type: "failed"; message: string; fields?: { code: string } };

interface SubprocessOptions {
  onProgress?(text: string): void;
  /** Kills the child. What it had not committed is as if never begun. */
  signal?: AbortSignal;
}

export function importInSubprocess(
  installation: Installation,
  uploads: Uploads,
  watching: SubprocessOptions = {},
): Promise<Report> {
  return runInSubprocess(installation, { type: "import", uploads }, watching);
}

export function syncInSubprocess(
  installation: Installation,
  sources: SourceEntry[],
  watching: SubprocessOptions,
): Promise<SyncResult[]> {
  return runInSubprocess(installation, { type: "sync", sources }, watching);
}

function runInSubprocess<Result>(
  { shop, environment }: Installation,
  work: Work,
  watching: SubprocessOptions,
): Promise<Result> {
  const child = fork(COMMAND_FILE, ["task"], {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    signal: watching.signal,
    killSignal: "SIGKILL",
  });
  const task: Task = { ...work, folder: shop.folder, environment, now: shop.now() };
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code, signal) => reject(new Error(`its process ended early, with ${signal ?? `code ${code}`}`)));
    child.on("message", (message: Message) => {
      if (message.type === "progress") watching.onProgress?.(message.text);
      else if (message.type === "done") resolve(message.result as Result);
      else reject(deserializeError(message.message, message.fields));
    });
    child.send(task);
  });
}

function deserializeError(message: string, fields?: { code: string }): Error {
  return fields ? Object.assign(new InputError(fields.code, message), fields) : new Error(message);
}
