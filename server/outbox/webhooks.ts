// Posts JSON to a webhook.

import { fetch } from "undici";
import { errorMessage } from "../errors.ts";
import { watchRequest } from "../network.ts";
import type { Outbox } from "./outbox.ts";

export type PostResult = { status: number } | { status: null; cause: string; mayHaveArrived: boolean };

/** A redirect is not followed: it would turn into a GET, whose 200 says nothing. */
export async function postJson(
  outbox: Outbox,
  url: string,
  body: string,
  headers: Record<string, string>,
): Promise<PostResult> {
  // The error for such an address would repeat it, and it may be a secret.
  if (!URL.canParse(url) || new URL(url).username || new URL(url).password) {
    return { status: null, cause: "The webhook's address is not a URL, or holds a password.", mayHaveArrived: false };
  }
  const { dispatcher, wasSent } = watchRequest(outbox.dispatcher);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
      dispatcher,
      redirect: "manual",
      signal: AbortSignal.timeout(outbox.timeoutMs),
    });
    await response.body?.cancel();
    return { status: response.status };
  } catch (error) {
    const { name, cause } = error as Error;
    const what = name === "TimeoutError" ? "did not answer in time" : `failed: ${errorMessage(cause ?? error)}`;
    return { status: null, cause: `The receiver ${what}.`, mayHaveArrived: wasSent() };
  }
}

export function isSuccess({ status }: PostResult): boolean {
  return status !== null && status >= 200 && status < 300;
}

export function describePostResult(result: PostResult): string {
  return result.status === null ? result.cause : `The receiver answered ${result.status}.`;
}
