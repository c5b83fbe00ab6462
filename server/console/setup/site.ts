// The store's address, as a source that the worker keeps reading.

import { isConnector } from "../../config/connectors.ts";
import { allowedOrigins, type Config } from "../../config/schema.ts";
import type { SourceEntry } from "../../config/source-schema.ts";
import { lockSetting, type Settings, saveSetting } from "../../db/settings.ts";
import type { StateDb } from "../../db/state.ts";
import { commonCurrency, hasSampleRecords } from "../../db/store.ts";
import { parseStoreAddress, toSourceEntry } from "../../setup/store-address.ts";
import type { Findings } from "../../sources/crawl/site.ts";
import { checkSite } from "../../sources/crawl/source.ts";
import { describeHoldings } from "../../sources/status.ts";
import { syncInSubprocess } from "../../sources/subprocess.ts";
import type { SyncResult } from "../../sources/sync/sync.ts";
import type { ConsoleContext } from "../ui/context.ts";
import { redirectWithFlash } from "../ui/layout.tsx";
import { CONSOLE_ADVICE, startImport } from "./imports.ts";
import { changeSettings, type SettingChanges, saveChanges } from "./settings.ts";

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

/** Nothing is saved, and no record is written, unless the store can be read. */
export async function startSiteSync(c: ConsoleContext): Promise<Response> {
  const { services, session, fields } = c.var;
  const address = parseStoreAddress(fields.address ?? "");
  const entry = toSourceEntry(address);
  const findings = await checkSite(address);
  const isDemo = hasSampleRecords(services.store);
  return startImport(c, `Began to read ${address}.`, async (onProgress) => {
    const options = { advice: CONSOLE_ADVICE, onProgress, isAllOrNothing: true };
    const [result] = (await syncInSubprocess(services, [entry], options)) as [SyncResult];
    if (result.outcome === "failed") return { state: "failed", message: `${result.error} No setting was changed.` };
    if (result.outcome === "waiting") return { state: "failed", message: STILL_SYNCING };

    await services.reloadSettings();
    const before = services.config();
    const own = isDemo ? { ...before, store: { timezone: before.store.timezone } } : before;
    await services.state.durableTransaction(async (transaction) => {
      await replaceAddress(transaction, entry);
      await session.audit(transaction, "setting", `Set the synced source to ${address}.`);
      await saveChanges(c, transaction, fillBlankDetails(own, findings), own);
    });
    await adoptCurrency(c);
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

/** After a sync, a store with no currency takes that of most of its products. */
export async function adoptCurrency(c: ConsoleContext): Promise<void> {
  const { reloadSettings, config, state, store } = c.var.services;
  await reloadSettings();
  if (config().store.currency) return;
  await state.durableTransaction((transaction) => saveChanges(c, transaction, { currency: commonCurrency(store) }));
}

/** Its records stay as they are, until they are removed on the Knowledge page. */
export async function stopSiteSync(c: ConsoleContext): Promise<Response> {
  const detail = "Stopped reading the store's address.";
  await changeSettings(c, async (transaction) => (await replaceAddress(transaction)) && detail);
  return redirectWithFlash(c, "/setup#records", "saved");
}
