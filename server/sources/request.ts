// One HTTP request and its whole reply, within a size and a time. The crawl and the connectors each decide for
// themselves which redirects to follow and when to try again.

import { MIMEType } from "node:util";
import { type Dispatcher, fetch, type Headers, type Response } from "undici";
import { errorMessage } from "../errors.ts";
import { VERSION } from "../package.ts";
import { megabytes } from "./errors.ts";

export const ROBOT_NAME = "Floorwalker";

export interface Outgoing {
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string;
  dispatcher?: Dispatcher;
  /** Counted as they are unpacked, so a small compressed reply cannot fill the memory. */
  maxBytes: number;
  /** For the reply's body too. */
  timeoutMs: number;
  /** Plain HTTP is then never advised. */
  hasCredential?: boolean;
  onBytes?(count: number): void;
}

export interface Reply {
  /** The address that answered. */
  url: URL;
  status: number;
  headers: Headers;
  type: string;
  charset?: string;
  bytes: Buffer;
}

/** Why no reply came. The message is a clause, such as "it did not answer within 20 seconds". */
export class NoReply extends Error {
  readonly kind: "off_site" | "too_large" | "late" | "failed";
  readonly leadsTo?: URL;

  constructor(kind: NoReply["kind"], message: string, options: ErrorOptions & { leadsTo?: URL } = {}) {
    super(message, options);
    this.kind = kind;
    this.leadsTo = options.leadsTo;
  }
}

export async function request(url: URL, outgoing: Outgoing): Promise<Reply> {
  const { method, body, dispatcher, timeoutMs } = outgoing;
  const signal = AbortSignal.timeout(timeoutMs);
  const headers = { "user-agent": `${ROBOT_NAME}/${VERSION}`, ...outgoing.headers };
  try {
    const response = await fetch(url, { method, headers, body, dispatcher, signal, redirect: "manual" });
    const bytes = await readBody(response, outgoing);
    return { url, status: response.status, headers: response.headers, ...readContentType(response), bytes };
  } catch (cause) {
    if (cause instanceof NoReply) throw cause;
    if (!signal.aborted) throw new NoReply("failed", describeNetworkError(cause, outgoing), { cause });
    throw new NoReply("late", `it did not answer within ${Math.ceil(timeoutMs / 1000)} seconds`, { cause });
  }
}

/** Where a redirect leads. Null for any other reply. */
export function findRedirect({ url, status, headers }: Reply): URL | null {
  const location = [301, 302, 303, 307, 308].includes(status) && headers.get("location");
  return location && URL.canParse(location, url.href) ? new URL(location, url) : null;
}

/** By the server's clock, which may be far from ours. */
export function serverTime({ headers }: Reply): number {
  return Date.parse(headers.get("date") ?? "") || Date.now();
}

/** Retry-After is a number of seconds or a date (RFC 9110). Undefined when it is neither, or is past. */
export function retryAfterMs(reply: Reply): number | undefined {
  const header = reply.headers.get("retry-after") ?? "";
  const waitMs = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - serverTime(reply);
  return waitMs >= 0 ? waitMs : undefined;
}

async function readBody({ body }: Response, { maxBytes, onBytes }: Outgoing): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    onBytes?.(chunk.length);
    if (size > maxBytes) throw new NoReply("too_large", `it is over the limit of ${megabytes(maxBytes)}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function readContentType({ headers }: Response): Pick<Reply, "type" | "charset"> {
  try {
    const { essence, params } = new MIMEType(headers.get("content-type") ?? "");
    return { type: essence, charset: params.get("charset") ?? undefined };
  } catch {
    return { type: "" };
  }
}

function describeNetworkError(error: unknown, { hasCredential }: Outgoing): string {
  const cause = (error as Error).cause ?? error;
  const { code = "" } = cause as NodeJS.ErrnoException;
  if (code === "ENOTFOUND") return "no such name is known. Check its spelling";
  if (code === "ECONNREFUSED") return "nothing is listening there";
  if (code.startsWith("ERR_SSL")) return `it does not speak HTTPS${hasCredential ? "" : ". Try http://"}`;
  return errorMessage(cause);
}
