// The work of `floorwalker init`: reads the store, writes the config and asks a first question.

import { isAbsolute, relative, resolve } from "node:path";
import type { Part } from "../../tools/parts.ts";
import type { StoreReader } from "../../tools/store.ts";
import type { TurnDeps } from "../ask/context.ts";
import { askRequest } from "../ask/request.ts";
import { collectTurn } from "../ask/turn.ts";
import { type Environment, readConfig } from "../config/read.ts";
import { type Config, isProxyImplied } from "../config/schema.ts";
import { openHash } from "../config/secret.ts";
import { serverAddress } from "../db/settings.ts";
import { withTempState } from "../db/state.ts";
import { commonCurrency, countRows, openStore } from "../db/store.ts";
import { InputError } from "../errors.ts";
import { pluralize, scriptTag } from "../format.ts";
import type { Choices } from "../sources/choices.ts";
import { isOnSite } from "../sources/crawl/addresses.ts";
import type { Findings } from "../sources/crawl/site.ts";
import { siteSource } from "../sources/crawl/source.ts";
import { type ImportOptions, importFrom, importSources } from "../sources/import.ts";
import type { Holdings } from "../sources/records/sources.ts";
import type { Summary } from "../sources/report.ts";
import { isTimezone } from "../time.ts";
import { type SavedConfig, type StoreDetails, saveConfig, withoutEmptyValues } from "./config-file.ts";
import { withResources } from "./services.ts";
import { toSourceEntry } from "./store-address.ts";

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
  private readonly imported: Summary[] = [];
  private address?: string;
  private readonly files: string[] = [];

  constructor(
    private readonly folder: string,
    private readonly environment: Environment,
    private readonly tableChoices: Choices,
  ) {}

  async readSite(address: string, onProgress?: (text: string) => void): Promise<void> {
    this.refuseAnotherStore(address);
    const onRequest = (requests: number): void => onProgress?.(pluralize(requests, "request"));
    const source = siteSource(address, { folder: this.folder, isAfresh: true, onRequest });
    const { summaries } = await importFrom([source], this.importOptions());
    this.imported.push(...summaries);
    this.findings = source.findings;
    this.address = address;
  }

  /** Files, folders, and addresses of single pages or files. */
  async readFiles(inputs: string[], chosenColumns: Choices["columns"] = {}): Promise<void> {
    if (inputs.length === 0) return;
    const columns = { ...this.tableChoices.columns, ...chosenColumns };
    const { summaries } = await importSources(inputs, { ...this.importOptions(), ...this.tableChoices, columns });
    this.imported.push(...summaries);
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
    return withResources(folder, async (resources) => ({
      platform: this.findings?.platform ?? null,
      store: resources.config().store,
      imported: this.imported,
      config,
      sample: await askSample({ ...resources, meter: null }, question),
      tag: scriptTag((await serverAddress(resources.state.db, resources.config())) ?? LOCAL_ADDRESS),
      isTagPublic: resources.config().publicUrl !== undefined,
      lacksProxy: isProxyImplied(resources.config()),
      holds: {
        products: countRows(resources.store, "products"),
        passages: countRows(resources.store, "passages"),
        orders: countRows(resources.store, "orders"),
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

const POLICY_QUESTIONS = ["What is your return policy?", "How much is shipping?"];

interface Sample {
  question: string;
  parts: Part[];
}

/** Shows the merchant their own records as a shopper will see them. It is not kept, so it is no part of the digest. */
function askSample(deps: TurnDeps, chosen?: string): Promise<Sample | null> {
  return withTempState(async (state) => {
    for (const question of chosen ? [chosen] : listSampleQuestions(deps.store)) {
      const request = askRequest.parse({ message: question });
      const parts = await collectTurn({ ...deps, state }, request, { id: "sample" });
      if (chosen || parts.some(({ type }) => type === "products" || type === "quote")) return { question, parts };
    }
    return null;
  });
}

function listSampleQuestions(store: StoreReader): string[] {
  const products = store.all<{ title: string }>(
    `SELECT title FROM (SELECT record ->> 'title' AS title, record ->> '$.variants[0]' AS variant FROM products LIMIT 200)
     ORDER BY variant ->> 'priceE4' IS NULL, variant ->> 'stock' = 'sold_out', length(title) > 40 LIMIT 3`,
  );
  const passages = store.all<{ heading: string }>("SELECT record ->> 'heading' AS heading FROM passages LIMIT 3");
  return [
    ...products.map(({ title }) => `Do you have the ${title.replace(/^the /i, "")}?`),
    ...POLICY_QUESTIONS,
    ...passages.map(({ heading }) => heading).filter(Boolean),
  ];
}
