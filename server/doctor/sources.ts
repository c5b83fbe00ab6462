// Each source's age, its last sync, and whether it can be read right now.

import { setTimeout as pause } from "node:timers/promises";
import type { Environment } from "../shop/environment.ts";
import type { SourceEntry } from "../shop/keys/sources.ts";
import type { Shop } from "../shop/open.ts";
import { checkSource, type SourceCheck } from "../sources/check.ts";
import { holdingsText } from "../sources/holdings-text.ts";
import { readSourceStatuses, type SourceStatus } from "../sources/status.ts";
import { joinFaults, LEFT_OVER_ADVICE, leftOverText } from "../sources/status-text.ts";
import { streamsOf } from "../sources/sync/streams.ts";
import { pluralize } from "../wording.ts";
import { type CheckResult, fault, ok, warning } from "./finding.ts";

const MAX_WARNINGS = 3;
const SYNC_AGAIN = "run floorwalker sync. Shoppers are answered from the last good reading meanwhile.";

export async function checkSources(shop: Shop, environment: Environment, timeoutMs: number): Promise<CheckResult[]> {
  const entries = shop.config.sources ?? [];
  const probes = (
    await Promise.all(entries.map((entry) => probeSource(entry, shop.folder, environment, timeoutMs)))
  ).flat();
  const probeFor = (name: string): SourceCheck | undefined => probes.find((live) => live.name === name);
  const failures = probes.flatMap(({ name, ok, text }) => (ok ? [] : { name, error: text }));
  const readable = readSourceStatuses(shop).filter(({ name }) => probeFor(name)?.ok !== false);
  return [
    ...joinFaults(failures).map(({ name, error }) => fault(`${name}: ${error}`, `Mend that, then ${SYNC_AGAIN}`)),
    ...readable.flatMap((status) => checkFreshness(status, probeFor(status.name), shop.now())),
    ...checkCoverage(shop),
  ];
}

/** Each has its own deadline, so that the one that hangs is named. */
function probeSource(
  entry: SourceEntry,
  folder: string,
  environment: Environment,
  timeoutMs: number,
): Promise<SourceCheck[]> {
  const text = `It did not answer within ${Math.ceil(timeoutMs / 1000)} seconds.`;
  const late = streamsOf([entry], folder).map(({ name }) => ({ name, ok: false, text }));
  return Promise.race([checkSource(entry, { folder, environment }), pause(timeoutMs, late, { ref: false })]);
}

function checkFreshness(status: SourceStatus, live: SourceCheck | undefined, now: number): CheckResult[] {
  const { name, loadedAt, error } = status;
  if (status.isLeftOver && !status.isStale) return [warning(leftOverText(status), LEFT_OVER_ADVICE)];
  if (error) return [fault(`${name}: its last sync failed. ${error}`, `If that has passed, ${SYNC_AGAIN}`)];
  if (!loadedAt) {
    return [warning(`${name} has not been read yet.`, "Run floorwalker sync, or start floorwalker serve.")];
  }
  const text = `${name}: ${holdingsText(status)}, read ${formatAge(now - Date.parse(loadedAt))}.`;
  const warnings = status.warnings
    .slice(0, MAX_WARNINGS)
    .map((one) => warning(one, "Mend that, then run floorwalker sync."));
  if (!status.isStale) return [ok(`${text} ${live?.text ?? ""}`.trim()), ...warnings];
  const fix = status.isSynced
    ? "Keep floorwalker serve running, or run floorwalker sync from cron. If it is a file, put a newer export there."
    : "Import a newer export. To keep it fresh, list your site or a connector under sources.";
  return [fault(`${text} That is stale.`, fix), ...warnings];
}

function checkCoverage({ store }: Shop): CheckResult[] {
  const has = (table: string): boolean => store.get(`SELECT 1 FROM ${table}`) !== undefined;
  if (!has("products") && !has("passages")) {
    return [
      warning("There are no products or policies to answer from.", "Run floorwalker init with your store's address."),
    ];
  }
  return [
    !has("products") && warning("There are no products.", "Run floorwalker import with a product export."),
    !has("passages") &&
      warning("There are no policy pages.", "Run floorwalker import with your returns and shipping pages' addresses."),
    has("sources WHERE is_sample") &&
      warning("These are the demo's invented records.", "Run floorwalker init with your store's address."),
  ].filter((verdict) => verdict !== false);
}

function formatAge(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${pluralize(minutes, "minute")} ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} hours ago` : `${Math.floor(minutes / (24 * 60))} days ago`;
}
