// Every request to a store's site goes through here: past the address guard, and never off the site.

import { MIMEType } from "node:util";
import { fetch, type Headers, type Response } from "undici";
import { messageOf } from "../../input-error.ts";
import { VERSION } from "../../package.ts";
import { readBodyWithin } from "../body.ts";
import { megabytes } from "../limits.ts";
import { guardedAgent, type Resolve } from "./address-guard.ts";
import { addressIn, isOnSite } from "./addresses.ts";

export const ROBOT_NAME = "Floorwalker";
const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface Reply {
  /** Where the redirects ended. */
  url: URL;
  status: number;
  headers: Headers;
  type: string;
  charset?: string;
  bytes: Buffer;
}

export interface Asking {
  maxBytes: number;
  /** For each request, its body included. */
  timeoutMs: number;
  headers?: Record<string, string>;
  /** Runs before the first request and before each redirect is followed. It may wait, or throw. */
  beforeRequest?(url: URL): Promise<void>;
  onBytes?(count: number): void;
}

export interface Connection {
  get(url: URL, asking: Asking): Promise<Reply>;
  close(): Promise<void>;
}

/** Why no reply came. The message is a clause, such as "it did not answer within 20 seconds". */
export class NoReply extends Error {
  readonly kind: "off_site" | "too_large" | "failed";
  readonly leadsTo?: URL;

  constructor(kind: NoReply["kind"], message: string, options: ErrorOptions & { leadsTo?: URL } = {}) {
    super(message, options);
    this.kind = kind;
    this.leadsTo = options.leadsTo;
  }
}

export function openConnection(given: URL, resolve?: Resolve): Connection {
  const dispatcher = guardedAgent(given, resolve);

  async function request(url: URL, asking: Asking): Promise<Reply> {
    const signal = AbortSignal.timeout(asking.timeoutMs);
    const headers = { "user-agent": `${ROBOT_NAME}/${VERSION}`, ...asking.headers };
    try {
      const response = await fetch(url, { dispatcher, headers, signal, redirect: "manual" });
      const bytes = await readBodyWithin(response.body, asking.maxBytes, asking.onBytes);
      if (!bytes) throw new NoReply("too_large", `it is over the limit of ${megabytes(asking.maxBytes)}`);
      return { url, status: response.status, headers: response.headers, ...typeOf(response), bytes };
    } catch (error) {
      if (error instanceof NoReply) throw error;
      const late = `it did not answer within ${Math.ceil(asking.timeoutMs / 1000)} seconds`;
      throw new NoReply("failed", signal.aborted ? late : causeOf(error), { cause: error });
    }
  }

  async function get(start: URL, asking: Asking): Promise<Reply> {
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (!isOnSite(url, given))
        throw new NoReply("off_site", `it leads to another site, ${url.href}`, { leadsTo: url });
      await asking.beforeRequest?.(url);
      const reply = await request(url, asking);
      const location = REDIRECTS.has(reply.status) && reply.headers.get("location");
      const next = location && addressIn(location, url);
      if (!next) return reply;
      url = next;
    }
    throw new NoReply("failed", `it redirects more than ${MAX_REDIRECTS} times`);
  }

  return { get, close: () => dispatcher.destroy() };
}

function typeOf({ headers }: Response): Pick<Reply, "type" | "charset"> {
  try {
    const { essence, params } = new MIMEType(headers.get("content-type") ?? "");
    return { type: essence, charset: params.get("charset") ?? undefined };
  } catch {
    return { type: "" };
  }
}

function causeOf(error: unknown): string {
  const cause = (error as Error).cause ?? error;
  const { code = "" } = cause as NodeJS.ErrnoException;
  if (code === "ENOTFOUND") return "no such name is known. Check its spelling";
  if (code === "ECONNREFUSED") return "nothing is listening there";
  if (code.startsWith("ERR_SSL")) return "it does not speak HTTPS. Try http://";
  return messageOf(cause);
}
