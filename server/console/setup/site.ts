// The store's address, as a source that the worker keeps reading.

import { isConnector } from "../../config/connectors.ts";
import { allowedOrigins, type Config } from "../../config/schema.ts";
import type { SourceEntry } from "../../config/source-schema.ts";
import { lockSetting, type Settings, saveSetting } from "../../db/settings.ts";
import type { State, StateDb } from "../../db/state.ts";
import { commonCurrency, hasSampleRecords } from "../../db/store.ts";
import type { Services } from "../../setup/services.ts";
import { parseStoreAddress, toSourceEntry } from "../../setup/store-address.ts";
import type { Findings } from "../../sources/crawl/site.ts";
import { checkSite } from "../../sources/crawl/source.ts";
import { describeHoldings } from "../../sources/status.ts";
import { syncInSubprocess } from "../../sources/subprocess.ts";
import type { SyncResult } from "../../sources/sync/sync.ts";
import type { Audit } from "../auth/audit.ts";
import { CONSOLE_ADVICE, startImport } from "./imports.ts";
import { type SettingChanges, saveChanges } from "./settings.ts";

const STILL_SYNCING = "Another sync is still running, so nothing was read or changed. Try again in a few minutes.";

export function syncedAddress({ sources = [] }: Settings): string | undefined {
  const entry = sources.find((one) => !isConnector(one));
  return typeof entry === "object" ? (entry as { url: string }).url : entry;
}

/** The console has at most one address, beside its connectors. Returns whether it had one before. */
async function replaceAddress(transaction: StateDb, ...next: SourceEntry[]): Promise<boolean> {
  const before = (await lockSetting(transaction, "sources")) ?? [];
  await saveSetting(transaction, "sources", [...next, ...before.filter(isConnector)]);
  return !before.every(isConnector);
}

export function describeSync(result: SyncResult): string {
  if (result.outcome === "failed") return `${result.name}: ${result.error}`;
  const outcomes = {
    synced: describeHoldings(result),
    unchanged: "nothing has changed since it was last read",
    waiting: "it waits for another sync to end",
  };
  return `${result.name}: ${outcomes[result.outcome]}.`;
}

/** Nothing is saved, and no record is written, unless the store can be read. Returns the import's id. */
export async function startSiteSync(services: Services, audit: Audit, typed: string): Promise<string> {
  const address = parseStoreAddress(typed);
  const entry = toSourceEntry(address);
  const findings = await checkSite(address);
  const isDemo = hasSampleRecords(services.store);
  return startImport(services, audit, `Began to read ${address}.`, async (onProgress) => {
    const options = { advice: CONSOLE_ADVICE, onProgress, isAllOrNothing: true };
    const [result] = (await syncInSubprocess(services, [entry], options)) as [SyncResult];
    if (result.outcome === "failed") return { state: "failed", message: `${result.error} No setting was changed.` };
    if (result.outcome === "waiting") return { state: "failed", message: STILL_SYNCING };

    await services.reloadSettings();
    const before = services.config();
    const own = isDemo ? { ...before, store: { timezone: before.store.timezone } } : before;
    await services.state.durableTransaction(async (transaction) => {
      await replaceAddress(transaction, entry);
      await audit(transaction, "setting", `Set the synced source to ${address}.`);
      await saveChanges(own, transaction, audit, fillBlankDetails(own, findings));
    });
    await services.reloadSettings();
    await adoptCurrency(services, audit);
    const summary = [describeSync(result), "From now on it is kept up to date."];
    const embedding = describeEmbedding(before, services.config(), findings.url);
    return { state: "done", paragraphs: [summary, embedding, result.warnings] };
  });
}

/** What the site says of itself fills only what is still blank, or is the demo's. The address decides who may embed. */
function fillBlankDetails({ store }: Config, findings: Findings): SettingChanges {
  return {
    url: store.url ?? findings.url,
    name: store.name ?? findings.name,
    currency: store.currency ?? findings.currency,
    timezone: store.timezone === "UTC" ? (findings.timezone ?? store.timezone) : store.timezone,
    email: store.contact ? store.contact.email : findings.email,
  };
}

/** Says so if the sites that may embed the panel have changed, or if the one that was read is not among them. */
function describeEmbedding(before: Config, after: Config, siteUrl: string): string[] {
  const origins = allowedOrigins(after).filter((origin) => URL.canParse(origin));
  const sites = origins.join(" and ");
  if (allowedOrigins(before).join() !== allowedOrigins(after).join()) return [`The panel may now be used on ${sites}.`];
  const { origin } = new URL(siteUrl);
  if (origins.length === 0 || origins.includes(origin)) return [];
  const remedy = after.origins
    ? "add it to origins in floorwalker.yaml"
    : "change the store's address in step 2 of Setup";
  return [`The panel may still be used only on ${sites}. To use it on ${origin}, ${remedy}.`];
}

export async function adoptCurrency(services: Services, audit: Audit): Promise<void> {
  if (services.config().store.currency) return;
  const changes = { currency: commonCurrency(services.store) };
  await services.state.durableTransaction((transaction) => saveChanges(services.config(), transaction, audit, changes));
}

/** Its records stay as they are, until they are removed on the Knowledge page. */
export function stopSiteSync(state: State, audit: Audit): Promise<void> {
  return state.durableTransaction(async (transaction) => {
    if (await replaceAddress(transaction)) await audit(transaction, "setting", "Stopped reading the store's address.");
  });
}
