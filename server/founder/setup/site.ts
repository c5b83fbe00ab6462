// The store's address, as a source that the worker keeps reading.

import { parseStoreAddress, toSourceEntry } from "../../init/address.ts";
import { commonCurrency } from "../../init/currency.ts";
import type { Installation } from "../../installation.ts";
import type { Shop } from "../../shop/open.ts";
import { lockSetting, readSettings, saveSetting } from "../../shop/settings.ts";
import { holdingsText } from "../../sources/holdings-text.ts";
import { checkSite } from "../../sources/site/source.ts";
import type { SyncResult } from "../../sources/sync.ts";
import { syncInSubprocess } from "../../worker/apart.ts";
import type { Audit } from "../audit/log.ts";
import { hasSampleRecords } from "../sample/history.ts";
import { type ImportOutcome, startImport } from "./imports.ts";
import { type SettingChanges, saveChanges } from "./settings.ts";

export async function syncedAddress(shop: Shop): Promise<string | undefined> {
  const [entry] = (await readSettings(shop.state.db)).sources ?? [];
  return typeof entry === "object" ? (entry as { url: string }).url : entry;
}

/** Nothing is saved for an address that cannot be read. Returns the import's id. */
export async function startSiteSync(installation: Installation, audit: Audit, typed: string): Promise<string> {
  const { shop } = installation;
  const address = parseStoreAddress(typed);
  const entry = toSourceEntry(address);
  const changes = await readSiteDetails(shop, address);
  await shop.state.durableTransaction(async (transaction) => {
    await saveSetting(transaction, "sources", [entry]);
    await audit(transaction, "setting", `Set the synced source to ${address}.`);
    await saveChanges(shop, transaction, audit, changes);
  });
  await shop.refresh();
  return startImport(shop, audit, `Began to read ${address}.`, async (onProgress) => {
    const [result] = await syncInSubprocess(installation, [entry], { onProgress });
    await adoptCurrency(shop, audit);
    return toImportOutcome(result as SyncResult);
  });
}

/** What the site says of itself fills only what is still blank, or is the demo's. */
async function readSiteDetails(shop: Shop, address: string): Promise<SettingChanges> {
  const { store: given } = shop.config;
  const store: typeof given = hasSampleRecords(shop) ? { timezone: given.timezone } : given;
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

async function adoptCurrency(shop: Shop, audit: Audit): Promise<void> {
  if (shop.config.store.currency) return;
  const changes = { store: { currency: commonCurrency(shop.store) } };
  await shop.state.durableTransaction((transaction) => saveChanges(shop, transaction, audit, changes));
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
export function stopSiteSync(shop: Shop, audit: Audit): Promise<void> {
  return shop.state.durableTransaction(async (transaction) => {
    const sources = await lockSetting(transaction, "sources");
    await saveSetting(transaction, "sources", []);
    if (sources?.length) await audit(transaction, "setting", "Stopped reading the store's address.");
  });
}
