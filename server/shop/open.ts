import type { Logger } from "pino";
import { openState, type State } from "../state/open.ts";
import type { Config } from "./config-schema.ts";
import type { Environment } from "./environment.ts";
import { openLog } from "./log.ts";
import { type Hash, openHash } from "./secret.ts";
import { applySettings, readSettings } from "./settings.ts";
import { openStore, type Store } from "./store.ts";

/** One store's folder, opened. It does not hold the environment, and so not the API key. */
export interface Shop {
  folder: string;
  /** The file with the console's settings over it, as of the last `refresh`. Read it when needed, and keep no copy. */
  config: Config;
  isPaused: boolean;
  /** Reads the console's settings again. Every request starts with it, so a change holds at once on every instance. */
  refresh(): Promise<void>;
  store: Store;
  state: State;
  hash: Hash;
  /** What the store signs a signed-in shopper's email with. A theme's editors can read it, so it keys nothing else. */
  identitySecret: string | undefined;
  now(): number;
  log: Logger;
  /** Work that `close` must wait for, though no request may be waiting on it any more. */
  finishing<Result>(work: Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export async function openShop(folder: string, config: Config, environment: Environment): Promise<Shop> {
  const log = openLog(environment);
  const hash = openHash(folder, environment);
  const store = await openStore(folder);
  const state = await openState(folder, environment.DATABASE_URL, log);
  const unfinished = new Set<Promise<unknown>>();
  const shop: Shop = {
    folder,
    config,
    isPaused: false,
    async refresh() {
      const settings = await readSettings(state.db);
      shop.config = applySettings(config, settings);
      shop.isPaused = settings.paused === true;
    },
    store,
    state,
    hash,
    identitySecret: environment.FLOORWALKER_IDENTITY_SECRET,
    log,
    now: Date.now,
    finishing(work) {
      unfinished.add(work);
      return work.finally(() => unfinished.delete(work));
    },
    async close() {
      while (unfinished.size > 0) await Promise.allSettled(unfinished);
      store.close();
      await state.db.destroy();
    },
  };
  await shop.refresh();
  return shop;
}

/** Opens the shop for one piece of work, and closes it however that ends. */
export async function withShop<Result>(
  { path, config, environment }: { path: string; config: Config; environment: Environment },
  work: (shop: Shop) => Promise<Result>,
): Promise<Result> {
  const shop = await openShop(path, config, environment);
  try {
    return await work(shop);
  } finally {
    await shop.close();
  }
}
