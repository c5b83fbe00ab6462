import type { Logger } from "pino";
import type { StoreReader } from "../../tools/store.ts";
import type { Environment } from "../config/read.ts";
import type { Config } from "../config/schema.ts";
import type { Hash } from "../config/secret.ts";
import type { State } from "../db/state.ts";
import type { Outbox } from "../outbox/outbox.ts";

/** All that cases and refunds are handed. It has the secret that signs a refund, so nothing in server/ask/ gets one. */
export interface Desk {
  store: StoreReader;
  state: State;
  config(): Config;
  hash: Hash;
  now(): number;
  log: Logger;
  outbox: Outbox;
  refundSecret: string | undefined;
}

type DeskDeps = Omit<Desk, "outbox" | "refundSecret">;

export function openDesk(
  { store, state, config, hash, now, log }: DeskDeps,
  outbox: Outbox,
  environment: Environment,
): Desk {
  return { store, state, config, hash, now, log, outbox, refundSecret: environment.FLOORWALKER_REFUND_SECRET };
}
