// Posts JSON to a webhook, and messages to Slack's.

import { shorten } from "../../tools/text/cut.ts";
import { errorMessage } from "../errors.ts";
import type { DeliveryResult, Message, Outbox } from "./outbox.ts";

const NEVER_CONNECTED = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;
const MAX_SLACK_LENGTH = 12_000;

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

export async function sendToSlack(
  { slackUrl, timeoutMs }: Outbox,
  id: string,
  message: Message,
): Promise<DeliveryResult> {
  const text = escapeForSlack(shorten(message.brief ?? message.text, MAX_SLACK_LENGTH));
  const body = JSON.stringify({ text, mrkdwn: false, unfurl_links: false, unfurl_media: false });
  const result = await postJson(slackUrl as string, body, { "webhook-id": id }, timeoutMs);
  if (isSuccess(result)) return { kind: "done" };
  return { kind: result.status === 400 ? "refused" : "unreachable", cause: describePostResult(result) };
}

/**
 * Slack's mentions and links are in angle brackets. Other services that take its format also act on a bare "@all" and
 * on Markdown's links, which a zero-width space breaks.
 */
function escapeForSlack(text: string): string {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/@|\](?=[([:])/g, "$&\u200b");
}
