// Runs a sync, or the reading or publishing of an upload, in a child process. The server goes on answering, and the
// memory is freed at the end.

import { fork } from "node:child_process";
import { once } from "node:events";
import { setGlobalDispatcher } from "undici";
import type { StoreReader } from "../../tools/store.ts";
import { type Hash, openHash } from "../config/secret.ts";
import type { SourceEntry } from "../config/source-schema.ts";
import { openState, type State } from "../db/state.ts";
import { isStoreLocked } from "../db/store.ts";
import { errorMessage, InputError } from "../errors.ts";
import { pluralize } from "../format.ts";
import { openLog } from "../log.ts";
import { createDispatcher } from "../network.ts";
import { COMMAND_FILE } from "../package.ts";
import type { Choices } from "./choices.ts";
import type { Progress, Upload } from "./import.ts";
import { catchUp, measureBacklog } from "./sync/catch-up.ts";
import { type SyncOptions, type SyncResult, syncSources } from "./sync/sync.ts";
import { type Preview, previewUploads } from "./uploads.ts";

const PROGRESS_EVERY_MS = 250;
const STEPS = { scanning: "Reading", reading: "Reading", saving: "Saving", indexing: "Indexing" };

export interface Uploads extends Choices {
  files: Upload[];
  replace?: boolean;
}

type Work = { type: "preview"; uploads: Uploads } | { type: "catch_up" } | { type: "sync"; sources: SourceEntry[] };
type Task = Work & Pick<SyncOptions, "folder" | "environment" | "advice" | "isAllOrNothing"> & { now: number };

type ChildMessage =
  | { type: "progress"; text: string }
  | { type: "done"; result: unknown }
  /** `fields` are an InputError's own, and its cause's: its code, and any question for the merchant. */
  | { type: "failed"; message: string; fields?: { code: string } };

/** The environment is for the store's secret and the connectors' credentials. */
type SubprocessDeps = Pick<SyncOptions, "folder" | "environment" | "now">;

interface SubprocessOptions extends Pick<SyncOptions, "advice" | "isAllOrNothing"> {
  onProgress?(text: string): void;
  /** Kills the child. What it had not committed is as if never begun. */
  signal?: AbortSignal;
}

export function previewInSubprocess(
  deps: SubprocessDeps,
  uploads: Uploads,
  options: SubprocessOptions,
): Promise<Preview> {
  return runInSubprocess(deps, { type: "preview", uploads }, options);
}

/** For a server. It starts a process only for work that would keep shoppers waiting. */
export async function catchUpWhileServing(
  deps: SubprocessDeps & { state: State; store: StoreReader; hash: Hash },
  options: SubprocessOptions = {},
): Promise<void> {
  const { state, store, folder, hash } = deps;
  const backlog = await measureBacklog(state, store);
  if (backlog === "none") return;
  if (backlog === "small" && !isStoreLocked(folder)) return catchUp(state, { folder, hash });
  await runInSubprocess(deps, { type: "catch_up" }, options);
}

export function syncInSubprocess(
  deps: SubprocessDeps,
  sources: SourceEntry[],
  options: SubprocessOptions,
): Promise<SyncResult[]> {
  return runInSubprocess(deps, { type: "sync", sources }, options);
}

function runInSubprocess<Result>(
  { folder, environment, now }: SubprocessDeps,
  work: Work,
  { advice, isAllOrNothing, onProgress, signal }: SubprocessOptions,
): Promise<Result> {
  const child = fork(COMMAND_FILE, ["task"], {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    signal,
    killSignal: "SIGKILL",
  });
  const task: Task = { ...work, folder, environment, now: now(), advice, isAllOrNothing };
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code, signal) => reject(new Error(`its process ended early, with ${signal ?? `code ${code}`}`)));
    child.on("message", (message: ChildMessage) => {
      if (message.type === "progress") onProgress?.(message.text);
      else if (message.type === "done") resolve(message.result as Result);
      else if (!message.fields) reject(new Error(message.message));
      else reject(Object.assign(new InputError(message.fields.code, message.message), message.fields));
    });
    child.send(task);
  });
}

/** The child's side. */
export async function runSubprocess(): Promise<void> {
  if (!process.send) throw new InputError("no_parent", "Only floorwalker serve runs this command.");
  // The server was killed. The next one will do this work again.
  process.once("disconnect", () => process.exit());
  const [task] = (await once(process, "message")) as [Task];
  const message = await perform(task).then((result): ChildMessage => ({ type: "done", result }), serializeError);
  process.send(message, () => process.disconnect());
}

async function perform(task: Task): Promise<unknown> {
  const { folder, environment, now, advice } = task;
  setGlobalDispatcher(createDispatcher(environment));
  const options = { folder, hash: openHash(folder, environment), advice, onProgress: createProgressReporter() };
  if (task.type === "sync") {
    const startedAt = Date.now();
    const clock = (): number => now + Date.now() - startedAt;
    return syncSources(task.sources, { ...options, environment, now: clock, isAllOrNothing: task.isAllOrNothing });
  }
  const state = await openState(folder, environment.DATABASE_URL, openLog(environment.FLOORWALKER_LOG));
  try {
    if (task.type === "catch_up") return await catchUp(state, options);
    const { files, ...choices } = task.uploads;
    return await previewUploads(state, files, { ...options, ...choices, now });
  } finally {
    await state.db.destroy();
  }
}

function createProgressReporter(): (progress: Progress) => void {
  let reportedAt = 0;
  return ({ step, name, done }) => {
    if (Date.now() - reportedAt < PROGRESS_EVERY_MS) return;
    reportedAt = Date.now();
    const text = `${STEPS[step]} ${name}: ${pluralize(done, "record")}`;
    process.send?.({ type: "progress", text } satisfies ChildMessage);
  };
}

function serializeError(error: unknown): ChildMessage {
  if (!(error instanceof InputError)) return { type: "failed", message: errorMessage(error) };
  const ofCause = error.cause instanceof InputError ? error.cause : {};
  return { type: "failed", message: error.message, fields: { ...ofCause, ...error } };
}
