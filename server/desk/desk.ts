import type { StoreReader } from "../../tools/store.ts";
import type { Environment } from "../config/read.ts";
import { type Outbox, type OutboxDeps, openOutbox } from "../outbox/outbox.ts";

interface DeskDeps extends OutboxDeps {
  store: StoreReader;
}

/** All that cases and refunds are handed. It has the secret that signs a refund, so nothing in server/ask/ gets one. */
export interface Desk extends DeskDeps {
  outbox: Outbox;
  refundSecret: string | undefined;
}

export function openDesk(deps: DeskDeps, environment: Environment): Desk {
  return { ...deps, outbox: openOutbox(deps, environment), refundSecret: environment.FLOORWALKER_REFUND_SECRET };
}
