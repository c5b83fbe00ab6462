// The local model, as the server sees it. Nothing here ever makes a shopper wait long or fail: while the model is
// missing, starting, dead or busy, every score is undefined and words alone rank.

import { type ChildProcess, fork } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { setPriority } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import type { Logger } from "pino";
import type { Environment } from "../config/read.ts";
import { storeFile } from "../db/store.ts";
import { errorMessage } from "../errors.ts";
import { MODEL_PROCESS_FILE } from "../package.ts";
import type { ProcessMessage, Request, Scorer } from "./messages.ts";
import { fetchModel, findModelFolder } from "./model.ts";

const REQUEST_TIMEOUT_MS = 1500;
const MAX_WAITING_REQUESTS = 32;
/** A process that has answered nothing for this long is replaced. */
const HUNG_AFTER_MS = 30_000;
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 30 * 60_000;
/** Its background work yields to the server's own. */
const NICENESS = 5;

export interface ModelStatus {
  /** `loading` lasts until the model and every record's vectors are there. */
  state: "loading" | "ready" | "off";
  /** Why it is off, when it was not switched off. */
  failure?: string;
  /** False for a catalog that is not in English. */
  canReadCatalog?: boolean;
  isIdle?: boolean;
}

interface StartOptions {
  onProgress?(text: string): void;
  /** For a command, which has no other shopper: it waits for every score, however long that takes. */
  isPatient?: boolean;
}

interface Waiting {
  resolve(result: unknown): void;
  sentAt: number;
}

export class Embeddings implements Scorer {
  status: ModelStatus = { state: "off" };
  process: ChildProcess | undefined;
  readonly #changes = new EventEmitter();
  readonly #closing = new AbortController();
  readonly #waiting = new Map<number, Waiting>();
  #options: StartOptions = {};
  #takesRequests = false;
  #nextId = 0;
  #retryMs = FIRST_RETRY_MS;

  constructor(
    readonly storeFolder: string,
    environment: Environment,
    readonly log: Logger,
    readonly modelFolder = findModelFolder(environment),
    readonly endpoint = environment.HF_ENDPOINT,
  ) {}

  classify: Scorer["classify"] = (...args) => this.#request("classify", args);
  scoreProducts: Scorer["scoreProducts"] = (...args) => this.#request("scoreProducts", args);
  scorePassages: Scorer["scorePassages"] = (...args) => this.#request("scorePassages", args);
  scoreLines: Scorer["scoreLines"] = (...args) => this.#request("scoreLines", args);

  /** Returns at once. Until `close`, a failed download or a dead process is tried again, less and less often. */
  start(options: StartOptions = {}): void {
    if (!this.modelFolder) return;
    this.#options = options;
    this.#setStatus({ state: "loading" });
    void this.#keepRunning(this.modelFolder);
  }

  /** Waits for as long as it is loading. */
  async settled(): Promise<ModelStatus> {
    while (this.status.state === "loading") await once(this.#changes, "change");
    return this.status;
  }

  close(): void {
    this.#closing.abort();
    this.process?.kill("SIGKILL");
  }

  async #keepRunning(modelFolder: string): Promise<void> {
    const { signal } = this.#closing;
    while (!signal.aborted) {
      const failure = await this.#download(modelFolder)
        .then(() => this.#runProcess(modelFolder))
        .catch(errorMessage);
      if (signal.aborted) return this.#setStatus({ state: "off" });
      if (failure !== this.status.failure) {
        this.log.warn(
          { cause: failure },
          "The local model is not running, so words alone rank. It will be tried again",
        );
      }
      this.#setStatus({ state: "off", failure });
      await pause(this.#retryMs, undefined, { signal, ref: false }).catch(() => {});
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    }
  }

  #download(modelFolder: string): Promise<void> {
    let reported = -1;
    const onProgress = (percent: number): void => {
      const quarter = Math.floor(percent / 25);
      if (quarter > reported) this.#options.onProgress?.(`Downloading the local model (23 MB, once): ${25 * quarter}%`);
      reported = quarter;
    };
    return fetchModel(modelFolder, { endpoint: this.endpoint, signal: this.#closing.signal, onProgress });
  }

  /** Resolves with the reason for which the process ended. */
  async #runProcess(modelFolder: string): Promise<string> {
    this.#closing.signal.throwIfAborted();
    const child = fork(MODEL_PROCESS_FILE, [modelFolder, this.storeFolder, storeFile(this.storeFolder)], {
      env: {},
      execArgv: ["--max-semi-space-size=2"],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.process = child;
    let printed = "";
    child.stderr?.on("data", (text) => {
      printed = `${printed}${text}`.slice(-4000);
    });
    child.once("spawn", () => lowerPriority(child));
    child.on("message", (message: ProcessMessage) => this.#receive(message));
    try {
      const [code, signal] = await once(child, "close");
      return `its process ended: ${/^\w*Error\b.*/m.exec(printed)?.[0] ?? signal ?? `code ${code}`}`;
    } finally {
      this.#takesRequests = false;
      for (const { resolve } of this.#waiting.values()) resolve(undefined);
      this.#waiting.clear();
    }
  }

  #receive(message: ProcessMessage): void {
    if (message.type === "result") {
      this.#waiting.get(message.id)?.resolve(message.result);
      this.#waiting.delete(message.id);
      return;
    }
    const { state, canReadCatalog } = message;
    this.#takesRequests = true;
    if (state === "idle") this.#retryMs = FIRST_RETRY_MS;
    this.#setStatus({ state: state === "indexing" ? "loading" : "ready", canReadCatalog, isIdle: state === "idle" });
  }

  #request<Result>(method: Request["method"], args: unknown[]): Promise<Result | undefined> {
    const { isPatient } = this.#options;
    if (!this.#takesRequests || (!isPatient && this.#isBusy())) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const id = this.#nextId++;
      const timer = isPatient ? undefined : setTimeout(resolve, REQUEST_TIMEOUT_MS, undefined);
      function finish(result: unknown): void {
        clearTimeout(timer);
        resolve(result as Result | undefined);
      }
      this.#waiting.set(id, { resolve: finish, sentAt: Date.now() });
      this.process?.send({ id, method, args } satisfies Request, (error) => error && finish(undefined));
    });
  }

  /** A request stays on the list after its time is up, so a slow process is sent no more until it catches up. */
  #isBusy(): boolean {
    const [oldest] = this.#waiting.values();
    const waitedMs = oldest ? Date.now() - oldest.sentAt : 0;
    if (waitedMs > HUNG_AFTER_MS) this.process?.kill("SIGKILL");
    return waitedMs >= REQUEST_TIMEOUT_MS || this.#waiting.size >= MAX_WAITING_REQUESTS;
  }

  #setStatus(status: ModelStatus): void {
    this.status = status;
    this.#changes.emit("change");
  }
}

function lowerPriority({ pid }: ChildProcess): void {
  try {
    if (pid) setPriority(pid, NICENESS);
  } catch {
    // A server that is itself nicer than this may not ask for it, and its child is as nice already.
  }
}
