// A connector's credentials: their names, where they may be sent, and how the console's entries join the file's.

import type { Environment } from "./read.ts";
import { seal, unseal } from "./sealing.ts";
import type { Hash } from "./secret.ts";
import type { ConnectorEntry, SourceEntry } from "./source-schema.ts";

/** By the end of each one's variable. */
export const CREDENTIAL_LABELS = {
  CLIENT_ID: "Client ID",
  CLIENT_SECRET: "Client secret",
  ACCESS_TOKEN: "Access token",
  CONSUMER_KEY: "Consumer key",
  CONSUMER_SECRET: "Consumer secret",
  ID: "Account ID",
  PASSWORD: "Password",
};

export type CredentialName = keyof typeof CREDENTIAL_LABELS;
export type CredentialValues = Partial<Record<CredentialName, string>>;

export const CREDENTIAL_NAMES: Record<ConnectorEntry["type"], CredentialName[]> = {
  shopify: ["CLIENT_ID", "CLIENT_SECRET", "ACCESS_TOKEN"],
  woocommerce: ["CONSUMER_KEY", "CONSUMER_SECRET"],
  promostandards: ["ID", "PASSWORD"],
};

export function isConnector(entry: SourceEntry): entry is ConnectorEntry {
  return typeof entry === "object" && entry.type in CREDENTIAL_NAMES;
}

/** Two entries with one name are one connector. */
export function nameConnector(entry: ConnectorEntry): string {
  if (entry.type === "promostandards") return `Supplier ${entry.name}`;
  const [platform, address] = entry.type === "shopify" ? ["Shopify", entry.shop] : ["WooCommerce", entry.url];
  return `${platform} ${address.replace(/[?#].*/, "").replace(/^https?:\/\/|\/$/gi, "")}`;
}

/** Every address that its credentials are sent to. */
export function connectorDestination(entry: ConnectorEntry): string {
  if (entry.type === "promostandards")
    return `connector ${[...new Set(Object.values(entry.endpoints))].filter(Boolean).sort().join(" ")}`;
  return `connector ${entry.type === "shopify" ? entry.shop : entry.url}`;
}

export function sealCredentials(hash: Hash, entry: ConnectorEntry, credentials: CredentialValues): string {
  return seal(hash, connectorDestination(entry), JSON.stringify(credentials));
}

/** The environment's are for the file's entries alone, and never go to an address that was typed in the console. */
export function findVariables({ type, env }: ConnectorEntry, environment: Environment): CredentialValues | undefined {
  const found = CREDENTIAL_NAMES[type].map((name) => [name, env && environment[`${env}_${name}`]]);
  return found.some(([, value]) => value) ? Object.fromEntries(found) : undefined;
}

export function readCredentials(entry: ConnectorEntry, environment: Environment, hash: Hash): CredentialValues {
  return (
    findVariables(entry, environment) ?? JSON.parse(unseal(hash, connectorDestination(entry), entry.sealed) ?? "{}")
  );
}

/** As the merchant knows it: by its field in the console, or by its variable. */
export function nameCredential({ env, sealed }: ConnectorEntry, name: CredentialName): string {
  return env && sealed === undefined ? `${env}_${name}` : `“${CREDENTIAL_LABELS[name]}”`;
}

/** A connector that both list is as the file has it, and takes only its credentials from the console. */
export function mergeSources(inFile: SourceEntry[], inConsole: SourceEntry[]): SourceEntry[] {
  const findTwin = (entry: SourceEntry, among: SourceEntry[]): ConnectorEntry | undefined =>
    among.filter(isConnector).find((other) => isConnector(entry) && nameConnector(other) === nameConnector(entry));
  const withCredentials = inFile.map((entry) => {
    const twin = findTwin(entry, inConsole);
    return twin ? { ...(entry as ConnectorEntry), sealed: twin.sealed } : entry;
  });
  return [...withCredentials, ...inConsole.filter((entry) => !findTwin(entry, inFile))];
}
