// Posts JSON to a webhook.

import { errorMessage } from "../errors.ts";

const NEVER_CONNECTED = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;

export type PostResult = { status: number } | { status: null; cause: string; mayHaveArrived: boolean };

/** A redirect is not followed: it would turn into a GET, whose 200 says nothing. */
export async function postJson(
  url: string,
  body: string,
  headers: Record<string, string>,
  timeoutMs: number,
): Promise<PostResult> {
  // The error for such an address would repeat it, and it may be a secret.
  if (!URL.canParse(url) || new URL(url).username || new URL(url).password) {
    return { status: null, cause: "The webhook's address is not a URL, or holds a password.", mayHaveArrived: false };
  }
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(timeoutMs),
    });
    await response.body?.cancel();
    return { status: response.status };
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } };
    const what = name === "TimeoutError" ? "did not answer in time" : `failed: ${errorMessage(cause ?? error)}`;
    return { status: null, cause: `The receiver ${what}.`, mayHaveArrived: !NEVER_CONNECTED.test(cause?.code ?? "") };
  }
}

export function isSuccess({ status }: PostResult): boolean {
  return status !== null && status >= 200 && status < 300;
}

export function describePostResult(result: PostResult): string {
  return result.status === null ? result.cause : `The receiver answered ${result.status}.`;
}
