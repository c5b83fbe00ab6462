// `floorwalker init`, less its words: reads the store, writes the config and asks a first question.

import { isAbsolute, relative, resolve } from "node:path";
import { isProxyImplied } from "../doctor/server.ts";
import { scriptTag, serverAddress } from "../founder/address.ts";
import { InputError } from "../input-error.ts";
import { isTimezone } from "../shop/calendar.ts";
import { readConfig } from "../shop/config.ts";
import type { Config } from "../shop/config-schema.ts";
import type { Environment } from "../shop/environment.ts";
import { withShop } from "../shop/open.ts";
import { openHash } from "../shop/secret.ts";
import { openStore } from "../shop/store.ts";
import type { Choices } from "../sources/choices.ts";
import { countRows } from "../sources/counts.ts";
import { type ImportOptions, importFrom, importSources } from "../sources/import.ts";
import type { Summary } from "../sources/load.ts";
import { isOnSite } from "../sources/site/addresses.ts";
import type { Findings } from "../sources/site/site.ts";
import { siteSource } from "../sources/site/source.ts";
import type { Holdings } from "../sources/sync/holdings.ts";
import { pluralize } from "../wording.ts";
import { toSourceEntry } from "./address.ts";
import type { StoreDetails } from "./config-text.ts";
import { commonCurrency } from "./currency.ts";
import { askSample, type Sample } from "./sample.ts";
import { type SavedConfig, saveConfig, withoutEmptyValues } from "./save-config.ts";

/** Where `serve` listens unless it is told otherwise. */
const LOCAL_ADDRESS = "http://127.0.0.1:8787";

export interface SetupResult {
  platform: Findings["platform"] | null;
  store: Config["store"];
  imported: Summary[];
  config: SavedConfig;
  sample: Sample | null;
  tag: string;
  /** False while the tag names an address on this machine, which shoppers cannot reach. */
  isTagPublic: boolean;
  /** The address is HTTPS, which takes a proxy, and the config does not yet say how many there are. */
  lacksProxy: boolean;
  holds: Holdings;
}

export class StoreSetup {
  findings?: Findings;
  readonly imported: Summary[] = [];
  private address?: string;
  private readonly files: string[] = [];
  private readonly folder: string;
  private readonly environment: Environment;
  private readonly tableChoices: Choices;

  constructor(folder: string, environment: Environment, tableChoices: Choices) {
    this.folder = folder;
    this.environment = environment;
    this.tableChoices = tableChoices;
  }

  async readSite(address: string, onProgress?: (text: string) => void): Promise<void> {
    this.refuseAnotherStore(address);
    const onRequest = (requests: number): void => onProgress?.(pluralize(requests, "request"));
    const source = siteSource(address, { folder: this.folder, isAfresh: true, onRequest });
    const { loaded } = await importFrom([source], this.importOptions());
    this.imported.push(...loaded.map(({ summary }) => summary));
    this.findings = source.findings;
    this.address = address;
  }

  /** Files, folders, and addresses of single pages or files. */
  async readFiles(inputs: string[], chosenColumns: Choices["columns"] = {}): Promise<void> {
    if (inputs.length === 0) return;
    const columns = { ...this.tableChoices.columns, ...chosenColumns };
    const { loaded } = await importSources(inputs, { ...this.importOptions(), ...this.tableChoices, columns });
    this.imported.push(...loaded.map(({ summary }) => summary));
    this.files.push(...inputs);
    // A page that the crawl had to leave out has now been read after all.
    const isResolved = (warning: string): boolean => inputs.some((input) => warning.includes(`${input} was not read`));
    for (const summary of this.imported) summary.warnings = summary.warnings.filter((warning) => !isResolved(warning));
  }

  /** What the config will say if the merchant chooses nothing else. */
  async knownDetails(): Promise<StoreDetails> {
    const { store, publicUrl } = readConfig(this.folder);
    const { name, url, currency, contact } = store;
    const timezone = store.timezone === "UTC" ? undefined : store.timezone;
    return {
      ...(await this.detectDetails()),
      ...withoutEmptyValues({ name, url, currency, timezone, email: contact?.email, publicUrl }),
    };
  }

  async finish(chosen: StoreDetails, question?: string): Promise<SetupResult> {
    const site = this.address ? [toSourceEntry(this.address)] : [];
    const sources = [...site, ...this.files.map((input) => this.relativeToFolder(input))];
    const config = saveConfig(this.folder, await this.detectDetails(), chosen, sources);
    const folder = { path: this.folder, config: readConfig(this.folder), environment: this.environment };
    return withShop(folder, async (shop) => ({
      platform: this.findings?.platform ?? null,
      store: shop.config.store,
      imported: this.imported,
      config,
      sample: await askSample(shop, question),
      tag: scriptTag((await serverAddress(shop)) ?? LOCAL_ADDRESS),
      isTagPublic: shop.config.publicUrl !== undefined,
      lacksProxy: isProxyImplied(shop.config),
      holds: {
        products: countRows(shop.store, "products"),
        passages: countRows(shop.store, "passages"),
        orders: countRows(shop.store, "orders"),
      },
    }));
  }

  private async detectDetails(): Promise<StoreDetails> {
    const { name, url, currency, timezone, email } = this.findings ?? {};
    const store = await openStore(this.folder);
    try {
      const zone = timezone && isTimezone(timezone) ? timezone : undefined;
      return { name, url, currency: commonCurrency(store) ?? currency, timezone: zone, email };
    } finally {
      store.close();
    }
  }

  private refuseAnotherStore(address: string): void {
    const { url } = readConfig(this.folder).store;
    if (!url || isOnSite(new URL(address), new URL(url))) return;
    throw new InputError(
      "another_store",
      `${this.folder} is set up for ${url}, and a folder serves one store. Nothing was changed. ` +
        "Give --dir a new folder, or if the store has moved, change store.url and sources in floorwalker.yaml.",
    );
  }

  private importOptions(): ImportOptions {
    return { folder: this.folder, hash: openHash(this.folder, this.environment), now: Date.now() };
  }

  /** The worker counts a path from the store's folder, wherever the command was run. */
  private relativeToFolder(input: string): string {
    if (/^https?:\/\//i.test(input)) return input;
    const path = relative(this.folder, input);
    return path.startsWith("..") || isAbsolute(path) ? resolve(input) : `./${path}`;
  }
}
