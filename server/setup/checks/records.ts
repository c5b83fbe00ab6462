// Checks the store's folder: what its config lacks, whether each source is fresh and readable, and whether shoppers
// could prove its orders.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { StoreReader } from "../../../tools/store.ts";
import { CONFIG_FILE, type Environment } from "../../config/read.ts";
import type { Config } from "../../config/schema.ts";
import type { Hash } from "../../config/secret.ts";
import { countLockedOrders, countRows, hasSampleRecords } from "../../db/store.ts";
import { formatDuration, pluralize } from "../../format.ts";
import { type Advice, TERMINAL_ADVICE } from "../../sources/advice.ts";
import {
  describeHoldings,
  describeLeftOver,
  describeUnmatched,
  joinFaults,
  LEFT_OVER_ADVICE,
  readSourceStatuses,
  type SourceStatus,
  type StatusDeps,
} from "../../sources/status.ts";
import { checkSource, type SourceCheck } from "../../sources/sync/check.ts";
import { MINUTE_MS } from "../../time.ts";
import { type CheckResult, type CheckResults, fault, ok, warning } from "./result.ts";

const MAX_WARNINGS = 3;
const SYNC_AGAIN = "run floorwalker sync. Shoppers are answered from the last good reading meanwhile.";
const FIX_AND_WAIT = "Fix that. It is read again every ten minutes, and the last good reading stands meanwhile.";
const READ_THE_STORE = [
  "Run floorwalker init with your store's address.",
  "Give your store's address, or upload its exports.",
] as const;
/** Every store has a few orders with no contact, such as those made at the till. */
const USUAL_SHARE = 0.25;

export function checkFiles(folder: string): CheckResults {
  const secrets = statSync(join(folder, ".env"), { throwIfNoEntry: false });
  const isOpenToAll = process.platform !== "win32" && secrets !== undefined && (secrets.mode & 0o004) !== 0;
  return [
    existsSync(join(folder, CONFIG_FILE))
      ? ok("floorwalker.yaml is valid.")
      : warning("There is no floorwalker.yaml.", "Run floorwalker init to write one, or do without it in the console."),
    isOpenToAll && warning("Every user of this machine can read .env.", "Run chmod 600 .env in the store's folder."),
  ];
}

export function checkDetails(config: Config, store: StoreReader): CheckResults {
  const lacksCurrency =
    !config.store.currency && store.get("SELECT 1 FROM products WHERE record ->> 'currency' IS NULL");
  return [
    Boolean(lacksCurrency) &&
      warning(
        "Some prices name no currency, and show as USD.",
        "Set store.currency in floorwalker.yaml.",
        "Give your currency.",
      ),
    !config.store.contact &&
      warning(
        "A shopper who needs a person is given no address.",
        "Set store.contact.email in floorwalker.yaml.",
        "Give an email for shoppers.",
      ),
  ];
}

export async function checkSources(
  deps: StatusDeps & { hash: Hash },
  environment: Environment,
  timeoutMs: number,
  advice: Advice = TERMINAL_ADVICE,
): Promise<CheckResults> {
  const entries = deps.config().sources ?? [];
  const probing = entries.map((entry) => checkSource(entry, { ...deps, environment }, timeoutMs));
  const probes = (await Promise.all(probing)).flat();
  const probeFor = (name: string): SourceCheck | undefined => probes.find((live) => live.name === name);
  const failures = probes.flatMap(({ name, ok, text }) => (ok ? [] : { name, error: text }));
  const readable = readSourceStatuses(deps, advice).filter(({ name }) => probeFor(name)?.ok !== false);
  return [
    ...joinFaults(failures).map(({ name, error }) =>
      fault(`${name}: ${error}`, `Fix that, then ${SYNC_AGAIN}`, FIX_AND_WAIT),
    ),
    ...readable.flatMap((status) => checkFreshness(status, probeFor(status.name), deps.now(), advice)),
    ...checkCoverage(deps.store),
  ];
}

function checkFreshness(
  status: SourceStatus,
  live: SourceCheck | undefined,
  now: number,
  advice: Advice,
): CheckResults {
  const { name, loadedAt, error } = status;
  if (status.isLeftOver && !status.isStale) {
    const consoleFix = "Connect it again, or remove it on the Knowledge page.";
    return [warning(describeLeftOver(status), LEFT_OVER_ADVICE, consoleFix)];
  }
  if (error) {
    return [fault(`${name}: its last sync failed. ${error}`, `If that has passed, ${SYNC_AGAIN}`, FIX_AND_WAIT)];
  }
  if (status.waiting.length > 0) return status.waiting.map((reason) => fault(reason, advice.file_held));
  if (!loadedAt) {
    const fix = "Run floorwalker sync, or start floorwalker serve.";
    return [warning(`${name} has not been read yet.`, fix, "It is read within ten minutes.")];
  }
  // A file dates from when it was saved, which may be long before it was read.
  const text = `${name}: ${describeHoldings(status)}, as of ${formatAge(now - Date.parse(loadedAt))}.`;
  const warnings = status.warnings
    .slice(0, MAX_WARNINGS)
    .map((one) => warning(one, "Fix that, then run floorwalker sync.", "Fix that in the source."));
  if (status.unmatchedRows > 0) {
    warnings.push(warning(`${name}: ${describeUnmatched(status.unmatchedRows)}`, advice.unmatched_rows));
  }
  if (!status.isStale) return [ok(`${text} ${live?.text ?? ""}`.trim()), ...warnings];
  const fix = status.isSynced
    ? "Keep floorwalker serve running, or run floorwalker sync from cron. If it is a file, put a newer export there."
    : "Import a newer export. To keep it fresh, list your site or a connector under sources.";
  const consoleFix = status.isSynced ? FIX_AND_WAIT : "Upload a newer export, or connect your store to keep it fresh.";
  return [fault(`${text} That is stale.`, fix, consoleFix), ...warnings];
}

function checkCoverage(store: StoreReader): CheckResults {
  const has = (table: string): boolean => store.get(`SELECT 1 FROM ${table}`) !== undefined;
  if (!has("products") && !has("passages")) {
    return [warning("There are no products or policies to answer from.", ...READ_THE_STORE)];
  }
  return [
    !has("products") &&
      warning("There are no products.", "Run floorwalker import with a product export.", "Upload a product export."),
    !has("passages") &&
      warning(
        "There are no policy pages.",
        "Run floorwalker import with your returns and shipping pages' addresses.",
        "Give your store's address, or upload your returns and shipping pages.",
      ),
    hasSampleRecords(store) && warning("These are the demo's invented records.", ...READ_THE_STORE),
  ];
}

function formatAge(ms: number): string {
  return ms < MINUTE_MS ? "just now" : `${formatDuration(ms)} ago`;
}

export function checkOrders(config: Config, store: StoreReader, hash: Hash): CheckResult {
  if (config.verbs.lookup_order === 0) return ok("Order look-up is switched off.");
  const total = countRows(store, "orders");
  if (total === 0) {
    const fix = "Import an order export, or add a connector under sources, as docs/sources.md shows.";
    const consoleFix = "Connect your store, or upload an order export.";
    return warning("There are no orders, so shoppers cannot look one up.", fix, consoleFix);
  }
  const ofAll = (some: number): string => `${some.toLocaleString("en")} of ${pluralize(total, "order")}`;

  const locked = countLockedOrders(store, hash);
  if (locked > 0) {
    const text = `${ofAll(locked)} cannot be looked up, having been imported under another FLOORWALKER_SECRET.`;
    const fix = "Restore that secret, or import the orders again.";
    return fault(text, fix, "Restore that secret, or upload the orders again.");
  }
  const bare = countRows(store, "orders WHERE id NOT IN (SELECT order_id FROM order_contacts)");
  if (bare <= total * USUAL_SHARE) return ok(`${ofAll(total - bare)} can be looked up by email or phone.`);
  const fix =
    "Export the orders with their email column. With the Shopify connector, give the app access to protected " +
    "customer data; a plan that does not allow it still has emails in its order export.";
  return (bare === total ? fault : warning)(`${ofAll(bare)} cannot be looked up, having no email or phone.`, fix, fix);
}
