// A connector's credentials. Each is noted as it is read, so that none can come back out in a message.

import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "../../config/read.ts";
import { InputError } from "../../errors.ts";

export class Access {
  readonly #environment: Environment;
  readonly #secrets = new Set<string>();
  readonly #connections = new Map<object, Promise<unknown>>();
  /** How a connector waits when it is told to slow down. */
  readonly wait: (ms: number) => Promise<unknown>;

  constructor(environment: Environment, wait: Access["wait"] = sleep) {
    this.#environment = environment;
    this.wait = wait;
  }

  has(variable: string): boolean {
    return Boolean(this.#environment[variable]);
  }

  secret(variable: string): string {
    const value = this.#environment[variable];
    if (value) return this.hide(value);
    throw new InputError("no_credential", `${variable} is not set. Put it in the environment or the folder's .env.`);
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
