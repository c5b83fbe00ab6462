// The store's address, as a source that the worker keeps reading.

import { allowedOrigins, type Config } from "../../config/schema.ts";
import { lockSetting, readSettings, saveSetting } from "../../db/settings.ts";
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
import { type SettingChanges, saveChanges } from "./settings.tsx";

const STILL_SYNCING = "Another sync is still running, so nothing was read or changed. Try again in a few minutes.";

export async function syncedAddress(db: StateDb): Promise<string | undefined> {
  const [entry] = (await readSettings(db)).sources ?? [];
  return typeof entry === "object" ? (entry as { url: string }).url : entry;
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
    await services.state.durableTransaction(async (transaction) => {
      await saveSetting(transaction, "sources", [entry]);
      await audit(transaction, "setting", `Set the synced source to ${address}.`);
      await saveChanges(before, transaction, audit, fillBlankDetails(before, findings, isDemo));
    });
    await services.reloadSettings();
    await adoptCurrency(services, audit);
    const read = result.outcome === "synced" ? describeHoldings(result) : "nothing has changed since it was last read";
    const summary = [`${result.name}: ${read}.`, "From now on it is kept up to date."];
    const embedding = describeEmbedding(before, services.config(), findings.url);
    return { state: "done", paragraphs: [summary, embedding, result.warnings] };
  });
}

/** What the site says of itself fills only what is still blank, or is the demo's. The address decides who may embed. */
function fillBlankDetails({ store: given }: Config, findings: Findings, isDemo: boolean): SettingChanges {
  const store: typeof given = isDemo ? { timezone: given.timezone } : given;
  const { url, name, currency, timezone, email } = findings;
  return {
    store: {
      url: store.url ?? url,
      name: store.name ?? name,
      currency: store.currency ?? currency,
      timezone: store.timezone === "UTC" ? (timezone ?? store.timezone) : store.timezone,
      contact: store.contact ?? (email ? { email } : undefined),
    },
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

async function adoptCurrency(services: Services, audit: Audit): Promise<void> {
  if (services.config().store.currency) return;
  const changes = { store: { currency: commonCurrency(services.store) } };
  await services.state.durableTransaction((transaction) => saveChanges(services.config(), transaction, audit, changes));
}

/** Its records stay as they are, until they are removed on the Knowledge page. */
export function stopSiteSync(state: State, audit: Audit): Promise<void> {
  return state.durableTransaction(async (transaction) => {
    const sources = await lockSetting(transaction, "sources");
    await saveSetting(transaction, "sources", []);
    if (sources?.length) await audit(transaction, "setting", "Stopped reading the store's address.");
  });
}
