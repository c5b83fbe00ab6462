// The store's address, as a source that the worker keeps reading.

import type { StoreReader } from "../../../tools/store.ts";
import type { Config } from "../../config/schema.ts";
import { lockSetting, readSettings, saveSetting } from "../../db/settings.ts";
import type { State, StateDb } from "../../db/state.ts";
import { commonCurrency, hasSampleRecords } from "../../db/store.ts";
import type { Services } from "../../setup/services.ts";
import { parseStoreAddress, toSourceEntry } from "../../setup/store-address.ts";
import { holdingsText } from "../../sources/holdings-text.ts";
import { checkSite } from "../../sources/site/source.ts";
import { syncInSubprocess } from "../../sources/subprocess.ts";
import type { SyncResult } from "../../sources/sync.ts";
import type { Audit } from "../auth/audit.ts";
import { CONSOLE_ADVICE, type ImportOutcome, startImport } from "./imports.ts";
import { type SettingChanges, saveChanges } from "./settings.tsx";

export async function syncedAddress(db: StateDb): Promise<string | undefined> {
  const [entry] = (await readSettings(db)).sources ?? [];
  return typeof entry === "object" ? (entry as { url: string }).url : entry;
}

/** Nothing is saved for an address that cannot be read. Returns the import's id. */
export async function startSiteSync(services: Services, audit: Audit, typed: string): Promise<string> {
  const address = parseStoreAddress(typed);
  const entry = toSourceEntry(address);
  const changes = await readSiteDetails(services.config(), services.store, address);
  await services.state.durableTransaction(async (transaction) => {
    await saveSetting(transaction, "sources", [entry]);
    await audit(transaction, "setting", `Set the synced source to ${address}.`);
    await saveChanges(services.config(), transaction, audit, changes);
  });
  await services.reloadSettings();
  return startImport(services, audit, `Began to read ${address}.`, async (onProgress) => {
    const [result] = await syncInSubprocess(services, [entry], { advice: CONSOLE_ADVICE, onProgress });
    await adoptCurrency(services, audit);
    return toImportOutcome(result as SyncResult);
  });
}

/** What the site says of itself fills only what is still blank, or is the demo's. */
async function readSiteDetails(
  { store: given }: Config,
  records: StoreReader,
  address: string,
): Promise<SettingChanges> {
  const store: typeof given = hasSampleRecords(records) ? { timezone: given.timezone } : given;
  const { url, name, currency, timezone, email } = await checkSite(address);
  return {
    store: {
      url,
      name: store.name ?? name,
      currency: store.currency ?? currency,
      timezone: store.timezone === "UTC" ? (timezone ?? store.timezone) : store.timezone,
      contact: store.contact ?? (email ? { email } : undefined),
    },
  };
}

async function adoptCurrency(services: Services, audit: Audit): Promise<void> {
  if (services.config().store.currency) return;
  const changes = { store: { currency: commonCurrency(services.store) } };
  await services.state.durableTransaction((transaction) => saveChanges(services.config(), transaction, audit, changes));
}

function toImportOutcome(result: SyncResult): ImportOutcome {
  const { name, outcome, warnings, error } = result;
  if (outcome === "failed") return { state: "failed", message: `${error} It will be tried again by itself.` };
  const sentences = {
    synced: `${name}: ${holdingsText(result)}.`,
    unchanged: `${name} has not changed since it was last read.`,
    waiting: `${name} is being read already, or was a short while ago.`,
  };
  return { state: "done", paragraphs: [[sentences[outcome], "From now on it is kept up to date."], warnings] };
}

/** Its records stay as they are, until an upload drops them. */
export function stopSiteSync(state: State, audit: Audit): Promise<void> {
  return state.durableTransaction(async (transaction) => {
    const sources = await lockSetting(transaction, "sources");
    await saveSetting(transaction, "sources", []);
    if (sources?.length) await audit(transaction, "setting", "Stopped reading the store's address.");
  });
}
