// A connector's credentials, and every request that carries one. Such a request follows no redirect.

import { setTimeout as sleep } from "node:timers/promises";
import type { z } from "zod";
import { type CredentialName, nameCredential, readCredentials } from "../../config/connectors.ts";
import type { Environment } from "../../config/read.ts";
import { explainLoss } from "../../config/sealing.ts";
import type { Hash } from "../../config/secret.ts";
import type { ConnectorEntry } from "../../config/source-schema.ts";
import { decodeText } from "../../decode.ts";
import { InputError } from "../../errors.ts";
import { megabytes } from "../errors.ts";
import { describeIssue } from "../formats/json.ts";
import { MEGABYTE } from "../limits.ts";
import { findRedirect, NoReply, type Outgoing, type Reply, request, retryAfterMs } from "../request.ts";

const LIMITS = { timeoutMs: 60_000, maxBytes: 50 * MEGABYTE };
const MAX_ATTEMPTS = 4;
const FIRST_WAIT_MS = 1000;
const MAX_WAIT_MS = 60_000;
const TRANSIENT_STATUSES = new Set([429, 500, 502, 503, 504]);

/** Each credential is noted as it is read, so that none can come back out in a message. */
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

interface Sending extends Pick<Outgoing, "method" | "headers" | "body"> {
  /** Whether a reply with a transient status would be the same at every try. */
  isPermanent?(reply: Reply): boolean;
}

/** Gives whatever reply came last, so that the caller can explain it in its platform's terms. */
export async function send(url: URL, sending: Sending, credentials: Credentials): Promise<Reply> {
  for (let attempt = 1; ; attempt++) {
    const isLast = attempt === MAX_ATTEMPTS;
    const backoffMs = FIRST_WAIT_MS * 2 ** (attempt - 1);
    const reply = await request(url, { ...sending, ...LIMITS, hasCredential: true }).catch((error: NoReply) => error);
    if (reply instanceof NoReply) {
      if (isLast || reply.kind !== "failed") throw unansweredError(url, reply);
      await credentials.wait(backoffMs);
      continue;
    }
    const movedTo = findRedirect(reply);
    if (movedTo) throw redirectError(url, movedTo);
    const waitMs = retryAfterMs(reply) ?? backoffMs;
    const isTransient = TRANSIENT_STATUSES.has(reply.status) && !sending.isPermanent?.(reply);
    if (isLast || !isTransient || waitMs > MAX_WAIT_MS) return reply;
    await credentials.wait(waitMs);
  }
}

function unansweredError({ host }: URL, { kind, message }: NoReply): InputError {
  if (kind === "too_large") return new InputError(kind, `${host} sent a reply of over ${megabytes(LIMITS.maxBytes)}.`);
  return new InputError("unreachable", `${host} could not be reached: ${message}.`);
}

function redirectError(from: URL, to: URL): InputError {
  return new InputError(
    "redirected",
    `${from.origin}${from.pathname} redirects to ${to.origin}${to.pathname}, and a credential follows no redirect. ` +
      "If that address is right, give it as the source's address.",
  );
}

/** Undefined when it is not JSON, as when a firewall answers with a page of its own. */
export function readJsonBody({ bytes }: Reply): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch {
    return undefined;
  }
}

export function parseReply<Data>(schema: z.ZodType<Data>, json: unknown, platform: string): Data {
  const { data, error } = schema.safeParse(json);
  if (error) throw new InputError("odd_reply", `${platform}'s reply was not as expected (${describeIssue(error)}).`);
  return data;
}
