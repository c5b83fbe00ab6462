// A connector's credentials. Each is noted as it is read, so that none can come back out in a message.

import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../input-error.ts";
import type { Environment } from "../../shop/environment.ts";

export class Access {
  readonly #environment: Environment;
  readonly #secrets = new Set<string>();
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
