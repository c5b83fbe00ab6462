// Every request that a connector makes. It carries a credential, so it follows no redirect.

import type { z } from "zod";
import { decodeText } from "../../decode.ts";
import { InputError, messageOf } from "../../input-error.ts";
import { VERSION } from "../../package.ts";
import { readBodyWithin } from "../body.ts";
import { causeOf } from "../json/faults.ts";
import type { Access } from "./access.ts";

const TIMEOUT_MS = 60_000;
const MAX_REPLY_BYTES = 50 * 1024 * 1024;
const MAX_ATTEMPTS = 4;
const FIRST_WAIT_MS = 1000;
const MAX_WAIT_MS = 60_000;
const PASSING_FAULTS = new Set([429, 500, 502, 503, 504]);

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
}

interface Outgoing {
  method: "GET" | "POST";
  headers: Record<string, string>;
  body?: string;
}

/** Gives whatever reply came last, so that the caller can explain it in its platform's terms. */
export async function send(url: URL, request: Outgoing, access: Access): Promise<Reply> {
  for (let attempt = 1; ; attempt++) {
    const isLast = attempt === MAX_ATTEMPTS;
    const reply = await sendOnce(url, request).catch((error: Error) => {
      if (error instanceof InputError) throw error;
      if (isLast || error.name === "TimeoutError") throw unreachable(url, error);
      return undefined;
    });
    if (reply && (isLast || !PASSING_FAULTS.has(reply.status))) return reply;
    const waitMs = retryAfterMs(reply) ?? FIRST_WAIT_MS * 2 ** (attempt - 1);
    if (reply && waitMs > MAX_WAIT_MS) return reply;
    await access.wait(waitMs);
  }
}

/** Undefined when it is not JSON, as when a firewall answers with a page of its own. */
export function jsonOf({ text }: Reply): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function parseReply<Data>(schema: z.ZodType<Data>, json: unknown, platform: string): Data {
  const { data, error } = schema.safeParse(json);
  if (error) throw new InputError("odd_reply", `${platform}'s reply was not as expected (${causeOf(error)}).`);
  return data;
}

export function isFault(error: unknown, ...codes: string[]): error is InputError {
  return error instanceof InputError && codes.includes(error.code);
}

/** The server's clock, which is the one that stamps its changes. */
export function timeOf({ headers }: Reply): number {
  return Date.parse(headers.get("date") ?? "") || Date.now();
}

async function sendOnce(url: URL, request: Outgoing): Promise<Reply> {
  const headers = { ...request.headers, "user-agent": `Floorwalker/${VERSION}` };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { ...request, headers, signal, redirect: "manual" });
  const bytes = await readBodyWithin(response.body, MAX_REPLY_BYTES);
  if (!bytes) throw new InputError("too_large", `${url.host} sent a reply of over 50 MB.`);
  const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
  if (location) throw redirected(url, new URL(location, url));
  return { status: response.status, headers: response.headers, text: decodeText(bytes) };
}

function retryAfterMs(reply: Reply | undefined): number | undefined {
  const header = reply?.headers.get("retry-after");
  if (!reply || !header) return undefined;
  const waitMs = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - timeOf(reply);
  return waitMs >= 0 ? waitMs : undefined;
}

function unreachable(url: URL, error: Error): InputError {
  const cause = error.name === "TimeoutError" ? "no reply came in a minute" : messageOf(error.cause ?? error);
  return new InputError("unreachable", `${url.host} could not be reached: ${cause}.`);
}

function redirected(from: URL, to: URL): InputError {
  return new InputError(
    "redirected",
    `${from.origin}${from.pathname} redirects to ${to.origin}${to.pathname}, and a credential follows no redirect. ` +
      "If that address is right, put it in floorwalker.yaml.",
  );
}
