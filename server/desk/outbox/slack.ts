import { shorten } from "../../../tools/text/cut.ts";
import type { Desk } from "../desk.ts";
import type { DeliveryResult } from "./attempt.ts";
import { describePostResult, isSuccess, postJson } from "./post.ts";
import type { Message } from "./queue.ts";

const MAX_SLACK_LENGTH = 12_000;

export async function sendToSlack(desk: Desk, id: string, letter: Message): Promise<DeliveryResult> {
  const text = escapeForSlack(shorten(letter.brief ?? letter.text, MAX_SLACK_LENGTH));
  const body = JSON.stringify({ text, mrkdwn: false, unfurl_links: false, unfurl_media: false });
  const posted = await postJson(desk, desk.slackUrl as string, body, { "webhook-id": id });
  if (isSuccess(posted)) return { kind: "done" };
  return { kind: posted.status === 400 ? "refused" : "unreachable", cause: describePostResult(posted) };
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
