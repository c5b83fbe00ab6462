import { existsSync } from "node:fs";
import type { Environment } from "../shop/environment.ts";
import type { Shop } from "../shop/open.ts";
import { secretCheck } from "../shop/secret.ts";
import { stateFile } from "../state/open.ts";
import { counted } from "../wording.ts";

/** What goes wrong quietly once the state is in PostgreSQL. */
export function sharingWarnings({ state, folder }: Shop, environment: Environment): string[] {
  if (!state.isShared) return [];
  return [
    !environment.FLOORWALKER_SECRET &&
      "FLOORWALKER_SECRET is not set. Instances that share DATABASE_URL need the same one, or each counts its own visitors and lockouts.",
    existsSync(stateFile(folder)) &&
      `${stateFile(folder)} is not read while DATABASE_URL is set, so its spend does not count against the caps. See floorwalker move-state --help.`,
  ].filter((line) => line !== false);
}

/** Faults in the store's records that would otherwise show only as wrong answers. */
export function warningsFor({ store, hash }: Shop): string[] {
  const count = (from: string, ...parameters: string[]): number =>
    store.get<{ count: number }>(`SELECT count(*) AS count FROM ${from}`, ...parameters)?.count ?? 0;
  if (count("sources WHERE source NOT LIKE 'console:%'") === 0)
    return ["Nothing has been imported into this folder yet. See floorwalker import --help."];
  const stale = count("orders WHERE secret_check <> ?", secretCheck(hash));
  if (stale === 0) return [];
  return [
    `${counted(stale, "order")} cannot be looked up, having been imported under another FLOORWALKER_SECRET. ` +
      "Restore that secret, or import the orders again.",
  ];
}
