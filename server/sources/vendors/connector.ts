// What a connector is handed for one reading: its credentials, and the cursor that the last reading left.

import { setTimeout as sleep } from "node:timers/promises";
import type { StoreReader } from "../../../tools/store.ts";
import { type CredentialName, nameCredential, readCredentials } from "../../config/connectors.ts";
import type { Environment } from "../../config/read.ts";
import { explainLoss } from "../../config/sealing.ts";
import type { Hash } from "../../config/secret.ts";
import type { ConnectorEntry } from "../../config/source-schema.ts";
import { InputError } from "../../errors.ts";
import { DAY_MS } from "../../time.ts";

/** A change can be stamped a little before a platform's search shows it. */
const OVERLAP_MS = 5 * 60_000;

/** One reading of one stream, as a connector sees it. */
export interface Pass {
  source: string;
  now: number;
  /** A person asked for everything to be read again. */
  isForced: boolean;
  credentials: Credentials;
  store: StoreReader;
  /** A copy to write on. It is kept only if the pass succeeds. */
  cursor: Cursor;
}

/** From when the next pass asks for changes, if this one began at `time`. */
export function withOverlap(time: number): string {
  return inSeconds(time - OVERLAP_MS);
}

export function daysBefore(time: number, days: number): string {
  return inSeconds(time - days * DAY_MS);
}

function inSeconds(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, "Z");
}

export const STORE_PARTS = ["products", "orders", "pages"] as const;

export type StorePart = (typeof STORE_PARTS)[number];

export interface Cursor {
  /** A digest of the stream's config, the release and the secret. When one changes, everything is read again. */
  settings?: string;
  /** When everything was last read. */
  fullAt?: number;
  /** Changes are asked for from this time. Without it, everything is. */
  since?: string;
  /** Each product that the platform has, by its key there: our id for it, or null if shoppers cannot see it. */
  shown?: Record<string, string | null>;
  /** A digest of each entry of the last reading, or for files one of their sizes and times. */
  digests?: string[];
  /** Shopify would not show the emails on orders. */
  lackedContacts?: boolean;
  hadRecords?: boolean;
  /** How many products a supplier last listed. */
  sellable?: number;
  /** A supplier lists all its products each time. Those changed since then are read again, and so are the unread. */
  supplierSince?: string;
  unread?: string[];
  /** Where the round of a supplier's stock calls goes on from. */
  stockFrom?: number;
}

/** A connector's credentials. Each is noted as it is read, so that none can come back out in a message. */
export class Credentials {
  readonly #environment: Environment;
  readonly #hash: Hash;
  readonly #secrets = new Set<string>();
  readonly #connections = new Map<object, Promise<unknown>>();
  /** How a connector waits when it is told to slow down. */
  readonly wait: (ms: number) => Promise<unknown>;

  constructor(environment: Environment, hash: Hash, wait: Credentials["wait"] = sleep) {
    this.#environment = environment;
    this.#hash = hash;
    this.wait = wait;
  }

  has(entry: ConnectorEntry, name: CredentialName): boolean {
    return Boolean(readCredentials(entry, this.#environment, this.#hash)[name]);
  }

  secret(entry: ConnectorEntry, name: CredentialName): string {
    const value = readCredentials(entry, this.#environment, this.#hash)[name];
    if (value) return this.hide(value);
    const loss = explainLoss(this.#hash, entry.sealed);
    if (loss) throw new InputError("no_credential", `Enter its credentials again in the console, because ${loss}.`);
    const where = entry.env
      ? "Enter it in the console, or put it in the environment or .env"
      : "Enter it in the console";
    throw new InputError("no_credential", `${nameCredential(entry, name)} is not set. ${where}.`);
  }

  /** An entry's streams share one connection, or one failure to connect. */
  once<Connection>(entry: object, connect: () => Promise<Connection>): Promise<Connection> {
    if (!this.#connections.has(entry)) this.#connections.set(entry, connect());
    return this.#connections.get(entry) as Promise<Connection>;
  }

  /** For a secret that was made from others, or that a server gave. */
  hide(secret: string): string {
    this.#secrets.add(secret).add(encodeURIComponent(secret));
    return secret;
  }

  /** A server's error may quote the request that it did not like. */
  withoutSecrets(message: string): string {
    const longestFirst = [...this.#secrets].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((text, secret) => text.replaceAll(secret, "[hidden]"), message);
  }
}
