// Every request that a connector makes, and its reply. It carries a credential, so it follows no redirect.

import type { z } from "zod";
import { decodeText } from "../../decode.ts";
import { InputError } from "../../errors.ts";
import { megabytes } from "../errors.ts";
import { describeIssue } from "../formats/json.ts";
import { MEGABYTE } from "../limits.ts";
import { findRedirect, NoReply, type Outgoing, type Reply, request, retryAfterMs } from "../request.ts";
import type { Credentials } from "./connector.ts";

const LIMITS = { timeoutMs: 60_000, maxBytes: 50 * MEGABYTE };
const MAX_ATTEMPTS = 4;
const FIRST_WAIT_MS = 1000;
const MAX_WAIT_MS = 60_000;
const TRANSIENT_STATUSES = new Set([429, 500, 502, 503, 504]);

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
