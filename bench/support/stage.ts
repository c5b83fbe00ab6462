// A store's folder for one run, and the processes that serve it. Nothing here reads the caller's own key or database.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "yaml";
import type { Environment } from "../../server/config/read.ts";
import { readConfig } from "../../server/config/read.ts";
import { COMMAND_FILE } from "../../server/package.ts";
import type { Resources } from "../../server/setup/services.ts";
import { openResources } from "../../server/setup/services.ts";
import { importSources } from "../../server/sources/import.ts";

/** No cap or limit gets in the way, and a request picks its visitor with X-Forwarded-For. */
const OPEN_DOORS = {
  store: { url: "https://shop.example.com" },
  trustProxy: 1,
  limits: { messagesPerMinute: 100_000_000 },
  caps: { day: 100_000, month: 100_000, visitor: 100_000 },
};

const SCRATCH = mkdtempSync(join(tmpdir(), "floorwalker-bench-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

export function scratchFolder(): string {
  return mkdtempSync(join(SCRATCH, "store-"));
}

export async function shopWith(exports: string[], settings: object = {}, DATABASE_URL?: string): Promise<Resources> {
  const folder = scratchFolder();
  writeFileSync(join(folder, "floorwalker.yaml"), stringify({ ...OPEN_DOORS, ...settings }));
  const environment = { ...modelSettings(), DATABASE_URL };
  const shop = await openResources({ path: folder, config: readConfig(folder), environment });
  await importSources(exports, { folder, hash: shop.hash, now: shop.now() });
  return shop;
}

export function modelSettings(): Environment {
  const { FLOORWALKER_MODELS, HF_ENDPOINT, HOME, XDG_CACHE_HOME } = process.env;
  return { FLOORWALKER_MODELS, HF_ENDPOINT, HOME, XDG_CACHE_HOME };
}

/** Waits until the local model has every record's vectors, unless it is switched off. */
export async function startEmbeddings({ embeddings }: Resources, { isPatient = false } = {}): Promise<void> {
  embeddings.start({ isPatient, onProgress: console.error });
  const { failure } = await embeddings.settled();
  if (failure) throw new Error(`The local model did not start: ${failure}`);
}

export function keyFor(modelUrl: string): Environment {
  return { ANTHROPIC_API_KEY: "bench", ANTHROPIC_BASE_URL: modelUrl };
}

export interface Served {
  url: string;
  child: ChildProcess;
}

/** Runs Node with these arguments until this process ends, and waits for it to print its address. */
export async function start(args: string[], environment: Environment = {}): Promise<Served> {
  const child = spawn(process.execPath, args, { env: environment, stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => child.kill("SIGKILL"));
  const [printed] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  const url = /http:\/\/[\d.:]+/.exec(String(printed))?.[0];
  if (!url) throw new Error(`${args.join(" ")} did not start`);
  child.stdout.destroy();
  child.unref();
  return { url, child };
}

export function serve({ folder }: Resources, environment?: Environment): Promise<Served> {
  return start([COMMAND_FILE, "serve", "--port", "0", "--dir", folder], { FLOORWALKER_MODELS: "off", ...environment });
}

/** The most memory that a process has had resident. Linux only. */
export function peakMegabytes({ pid }: ChildProcess): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}
