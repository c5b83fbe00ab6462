import { type Logger, pino } from "pino";
import { openState, type State } from "../state/open.ts";
import type { Config } from "./config-schema.ts";
import type { Environment } from "./environment.ts";
import { type Hash, openHash } from "./secret.ts";
import { openStore, type Store } from "./store.ts";

/** One store's folder, opened. It does not hold the environment, and so not the API key. */
export interface Shop {
  config: Config;
  store: Store;
  state: State;
  hash: Hash;
  now(): number;
  log: Logger;
  close(): Promise<void>;
}

export async function openShop(folder: string, config: Config, environment: Environment): Promise<Shop> {
  // Standard output is kept for a command's own result.
  const log = pino({ base: null, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
  const hash = openHash(folder, environment);
  const store = await openStore(folder);
  const state = await openState(folder, environment.DATABASE_URL, log);
  return {
    config,
    store,
    state,
    hash,
    log,
    now: Date.now,
    async close() {
      store.close();
      await state.db.destroy();
    },
  };
}
