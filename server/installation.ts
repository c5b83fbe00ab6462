// One store's running parts. server/ask/ is handed only the shop and the meter.

import type { Asker } from "./ask/answer.ts";
import { type Desk, openDesk } from "./desk/desk.ts";
import { openMeter } from "./meter/meter.ts";
import type { Environment } from "./shop/environment.ts";
import type { Shop } from "./shop/open.ts";

export interface Installation extends Asker {
  desk: Desk;
  environment: Environment;
}

export function installationOf(shop: Shop, environment: Environment, callTimeoutMs?: number): Installation {
  return { shop, environment, meter: openMeter(shop, environment, callTimeoutMs), desk: openDesk(shop, environment) };
}
