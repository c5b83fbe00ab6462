// Writes floorwalker.yaml from the details that init found or was told. A file that is already there is only added to,
// and keeps its comments.

import { existsSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Document, isMap, isSeq, parseDocument, stringify } from "yaml";
import type { ZodType } from "zod";
import { CONFIG_FILE, readConfig } from "../config/read.ts";
import { configSchema } from "../config/schema.ts";
import type { SourceEntry } from "../config/source-schema.ts";
import { emailAddress } from "../config/values.ts";
import { decodeText } from "../decode.ts";
import { InputError } from "../errors.ts";
import { listStreams } from "../sources/sync/streams.ts";
import { parseStoreAddress } from "./store-address.ts";

export interface StoreDetails {
  name?: string;
  url?: string;
  currency?: string;
  timezone?: string;
  email?: string;
  publicUrl?: string;
}

/** What is known is set, and the rest is there as comments to fill in. */
function buildConfigText(details: StoreDetails, sources: SourceEntry[]): string {
  const { model, caps } = configSchema.parse({});
  const listed = sources.map((source) => `  - ${inlineYaml(source)}`).join("\n");
  return `# Floorwalker's settings. Every key is optional, and docs/configuration.md lists them all.
# Secrets never go here. Enter them in the console, or put ANTHROPIC_API_KEY and the like in a file named .env.
# After a change, restart floorwalker serve, and run floorwalker doctor.

store:
  ${valueOrExample("name", details.name, "Acme")}
  # Only this site may show the chat, with or without www. To allow others, list them all under origins.
  ${valueOrExample("url", details.url, "https://shop.example.com")}
  # For prices whose source names no currency.
  ${valueOrExample("currency", details.currency, "USD")}
  # The digest and the daily cap go by this zone's days.
  ${valueOrExample("timezone", details.timezone, "America/New_York")}
  # Offered to a shopper who needs a person.
  ${valueOrExample("contact", details.email && { email: details.email }, { email: "help@example.com" })}

# Read again every ten minutes: your site's address, files and folders (from this folder), and connectors.
# Orders are never on a public site. Add an order export or a connector, as docs/sources.md shows.
${listed ? `sources:\n${listed}` : "# sources:\n#   - https://shop.example.com\n#   - ./exports"}

# Where shoppers' browsers reach this server. The script tag and the console's links use it.
${valueOrExample("publicUrl", details.publicUrl, "https://ask.example.com")}
# How many proxies stand in front of it. Behind nginx, Caddy or a host's load balancer, that is 1.
# trustProxy: 1

# With a key, Claude answers until a cap is reached, and then code does. What is set here, the console cannot change.
# model: ${model}
# In US dollars. The visitor's cap is for one shopper in one day.
# caps: ${inlineYaml(caps)}

# widget: { color: "#1f4fd8", position: right, greeting: "Ask about our products or your order." }

# A mail each morning with what needs you, and what was spent. It needs a mail server.
# digest: { to: you@example.com, at: "07:00" }
`;
}

function valueOrExample(key: string, value: unknown, example: unknown): string {
  return value ? `${key}: ${inlineYaml(value)}` : `# ${key}: ${inlineYaml(example)}`;
}

/** The store's name comes from its site, and must stay one value whatever it holds. */
function inlineYaml(value: unknown): string {
  const yaml = stringify(value, { collectionStyle: "flow", lineWidth: 0 }).trim();
  return yaml.includes("\n") ? JSON.stringify(value) : yaml;
}

const store = configSchema.shape.store.unwrap().shape;

/** Each detail's place in the file and, unless it is an address, its rule. */
const DETAILS: Record<keyof StoreDetails, { path: string[]; rule?: [ZodType<string | undefined>, expected: string] }> =
  {
    name: { path: ["store", "name"], rule: [store.name, "a name"] },
    url: { path: ["store", "url"] },
    currency: { path: ["store", "currency"], rule: [store.currency, "a currency code such as USD or EUR"] },
    timezone: { path: ["store", "timezone"], rule: [store.timezone, "a time zone such as America/New_York"] },
    email: { path: ["store", "contact", "email"], rule: [emailAddress, "an email address"] },
    publicUrl: { path: ["publicUrl"] },
  };
const DETAIL_KEYS = Object.keys(DETAILS) as (keyof StoreDetails)[];

/** Checks what was typed at a prompt or in a flag, by the config's own schema. */
export function parseDetail(key: keyof StoreDetails, typed: string): string {
  const [schema, expected] = DETAILS[key].rule ?? [];
  const value = schema ? schema.safeParse(typed.trim()).data : parseStoreAddress(typed);
  if (!value) throw new InputError("bad_choice", `"${typed}" is not ${expected}.`);
  return value;
}

export function parseDetailFlags(flags: StoreDetails): StoreDetails {
  const given = DETAIL_KEYS.filter((key) => flags[key] !== undefined);
  return Object.fromEntries(given.map((key) => [key, parseDetail(key, flags[key] as string)]));
}

export interface SavedConfig {
  path: string;
  isNew: boolean;
  /** In a file that was there before, the keys that were added or changed. */
  changed: string[];
}

/** What was `found` only fills a gap. What the merchant has `chosen` just now replaces what the file says. */
export function saveConfig(
  folder: string,
  found: StoreDetails,
  chosen: StoreDetails,
  sources: SourceEntry[],
): SavedConfig {
  const path = join(folder, CONFIG_FILE);
  const earlier = existsSync(path) ? decodeText(readFileSync(path)) : "";
  if (earlier.trim() === "") {
    writeAtomically(path, buildConfigText({ ...found, ...withoutEmptyValues(chosen) }, sources));
    return { path, isNew: true, changed: [] };
  }

  const document = parseDocument(earlier);
  const changed: string[] = [];
  for (const key of DETAIL_KEYS) {
    const keys = DETAILS[key].path;
    const value = chosen[key] ?? document.getIn(keys) ?? found[key];
    if (value === undefined || value === document.getIn(keys)) continue;
    setIn(document, keys, value);
    changed.push(keys.join("."));
  }
  const listed = listStreams(readConfig(folder).sources ?? [], folder).map(({ id }) => id);
  const added = sources.filter((source) => listStreams([source], folder).some(({ id }) => !listed.includes(id)));
  for (const source of added) {
    if (!isSeq(document.get("sources"))) setIn(document, ["sources"], document.createNode([]));
    document.addIn(["sources"], source);
  }
  if (added.length > 0) changed.push("sources");
  if (changed.length > 0) writeAtomically(path, document.toString({ lineWidth: 0 }));
  return { path, isNew: false, changed };
}

export function withoutEmptyValues(details: StoreDetails): StoreDetails {
  return Object.fromEntries(Object.entries(details).filter(([, value]) => value));
}

/** A section whose lines are all commented out is an empty value that carries those comments. */
function setIn(document: Document, keys: string[], value: unknown): void {
  const [section = ""] = keys;
  const empty = document.get(section, true) as { comment?: string; value?: unknown } | undefined;
  if (empty && !isMap(empty) && empty.value === null) {
    const filled = keys.length > 1 ? document.createNode({}) : document.createNode(value);
    filled.commentBefore = empty.comment;
    document.set(section, filled);
    if (keys.length === 1) return;
  }
  document.setIn(keys, value);
}

/** A rename is whole or not at all, so a crash or a full disk cannot leave half a config. */
function writeAtomically(path: string, text: string): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.draft`;
  writeFileSync(draft, text, { mode: statSync(target, { throwIfNoEntry: false })?.mode, flush: true });
  renameSync(draft, target);
}
