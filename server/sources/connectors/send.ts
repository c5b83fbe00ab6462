// Every request that a connector makes. It carries a credential, so it follows no redirect.

import { InputError } from "../../errors.ts";
import { MEGABYTE, megabytes } from "../limits.ts";
import { NoReply, type Outgoing, type Reply, redirectIn, request, retryAfterMs } from "../request.ts";
import type { Access } from "../sync/access.ts";

const LIMITS = { timeoutMs: 60_000, maxBytes: 50 * MEGABYTE };
const MAX_ATTEMPTS = 4;
const FIRST_WAIT_MS = 1000;
const MAX_WAIT_MS = 60_000;
const PASSING_FAULTS = new Set([429, 500, 502, 503, 504]);

interface Sending extends Pick<Outgoing, "method" | "headers" | "body"> {
  /** Whether a reply with a passing fault's status would be the same at every try. */
  isLasting?(reply: Reply): boolean;
}

/** Gives whatever reply came last, so that the caller can explain it in its platform's terms. */
export async function send(url: URL, sending: Sending, access: Access): Promise<Reply> {
  for (let attempt = 1; ; attempt++) {
    const isLast = attempt === MAX_ATTEMPTS;
    const backoffMs = FIRST_WAIT_MS * 2 ** (attempt - 1);
    const reply = await request(url, { ...sending, ...LIMITS, hasCredential: true }).catch((error: NoReply) => error);
    if (reply instanceof NoReply) {
      if (isLast || reply.kind !== "failed") throw unanswered(url, reply);
      await access.wait(backoffMs);
      continue;
    }
    const movedTo = redirectIn(reply);
    if (movedTo) throw redirected(url, movedTo);
    const waitMs = retryAfterMs(reply) ?? backoffMs;
    const mayPass = PASSING_FAULTS.has(reply.status) && !sending.isLasting?.(reply);
    if (isLast || !mayPass || waitMs > MAX_WAIT_MS) return reply;
    await access.wait(waitMs);
  }
}

function unanswered({ host }: URL, { kind, message }: NoReply): InputError {
  if (kind === "too_large") return new InputError(kind, `${host} sent a reply of over ${megabytes(LIMITS.maxBytes)}.`);
  return new InputError("unreachable", `${host} could not be reached: ${message}.`);
}

function redirected(from: URL, to: URL): InputError {
  return new InputError(
    "redirected",
    `${from.origin}${from.pathname} redirects to ${to.origin}${to.pathname}, and a credential follows no redirect. ` +
      "If that address is right, put it in floorwalker.yaml.",
  );
}
