// Opens a store's folder, and hands each part of the server only what it uses.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Logger } from "pino";
import type { TurnDeps } from "../ask/context.ts";
import type { Environment } from "../config/read.ts";
import type { Config } from "../config/schema.ts";
import { type Hash, openHash } from "../config/secret.ts";
import { type LiveSettings, openSettings } from "../db/settings.ts";
import { openState, type State } from "../db/state.ts";
import { openStore, type Store } from "../db/store.ts";
import { type Desk, openDesk } from "../desk/desk.ts";
import { Embeddings } from "../embeddings/embeddings.ts";
import { openLog } from "../log.ts";
import { openMeter } from "../meter/meter.ts";
import type { Outbox } from "../outbox/outbox.ts";

export interface StoreFolder {
  path: string;
  config: Config;
  environment: Environment;
}

/** What an opened folder holds. The environment, and so the API key, is not among it. */
export interface Resources extends LiveSettings {
  folder: string;
  store: Store;
  /** Off until it is started. */
  embeddings: Embeddings;
  state: State;
  hash: Hash;
  now(): number;
  log: Logger;
  /** Makes `close` wait for this work, though no request may be waiting on it any more. */
  track<Result>(work: Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

/** A whole server's parts. Only commands, jobs, the app and the console take this, and pass on what is needed. */
export interface Services extends Resources {
  environment: Environment;
  turnDeps: TurnDeps;
  outbox: Outbox;
  desk: Desk;
}

export async function openResources({ path, config, environment }: StoreFolder, now = Date.now): Promise<Resources> {
  const log = openLog(environment.FLOORWALKER_LOG);
  const hash = openHash(path, environment);
  const store = await openStore(path);
  const state = await openState(path, environment.DATABASE_URL, log);
  const settings = await openSettings(state.db, config);
  const embeddings = new Embeddings(path, environment, log);
  const pending = new Set<Promise<unknown>>();

  function track<Result>(work: Promise<Result>): Promise<Result> {
    pending.add(work);
    return work.finally(() => pending.delete(work));
  }

  async function close(): Promise<void> {
    while (pending.size > 0) await Promise.allSettled(pending);
    embeddings.close();
    store.close();
    await state.db.destroy();
  }

  return { folder: path, ...settings, store, embeddings, state, hash, now, log, track, close };
}

/** Opens the folder for one piece of work, and closes it however that ends. */
export async function withResources<Result>(
  folder: StoreFolder,
  work: (resources: Resources) => Promise<Result>,
): Promise<Result> {
  const resources = await openResources(folder);
  try {
    return await work(resources);
  } finally {
    await resources.close();
  }
}

export function createServices(resources: Resources, environment: Environment, callTimeoutMs?: number): Services {
  const { store, state, embeddings, config, settings, isPaused, hash, now, log, track } = resources;
  const meter = openMeter({ state, config, settings, hash, now, log, track }, environment, callTimeoutMs);
  const identitySecret = environment.FLOORWALKER_IDENTITY_SECRET;
  const turnDeps = { store, state, embeddings, config, isPaused, hash, identitySecret, now, log, meter };
  const desk = openDesk(resources, environment);
  return { ...resources, environment, turnDeps, desk, outbox: desk.outbox };
}

export async function withTempFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "floorwalker-scratch-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
