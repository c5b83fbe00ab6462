// Posts messages to Slack's webhook, at FLOORWALKER_SLACK_WEBHOOK or else the address that was entered in the console.

import { shorten } from "../../tools/text/cut.ts";
import { seal, unseal } from "../config/sealing.ts";
import type { Hash } from "../config/secret.ts";
import type { DeliveryResult, Message, Outbox } from "./outbox.ts";
import { describePostResult, isSuccess, postJson } from "./webhooks.ts";

const MAX_SLACK_LENGTH = 12_000;
/** The secret is an address, and so is its own destination. */
const DESTINATION = "slack";
const ADVICE_BY_STATUS: Record<number, string> = {
  403: " That address may not post. Copy the whole of it again.",
  404: " It knows no such webhook. Copy the whole address again, or make a new one.",
  410: " The webhook or its channel is gone. Make a new one.",
};

export function sealSlackUrl(hash: Hash, url: string): string {
  return seal(hash, DESTINATION, url);
}

function readSlackUrl({ slackUrl, settings, hash }: Outbox): string | undefined {
  return slackUrl ?? unseal(hash, DESTINATION, settings().slack?.sealed);
}

export function canSlack(outbox: Outbox): boolean {
  return readSlackUrl(outbox) !== undefined;
}

export async function sendToSlack(outbox: Outbox, id: string, message: Message): Promise<DeliveryResult> {
  const url = readSlackUrl(outbox);
  if (!url) return { kind: "unreachable", cause: "Slack is not set up." };
  const text = escapeForSlack(shorten(message.brief ?? message.text, MAX_SLACK_LENGTH));
  const body = JSON.stringify({ text, mrkdwn: false, unfurl_links: false, unfurl_media: false });
  const result = await postJson(outbox, url, body, { "webhook-id": id });
  if (isSuccess(result)) return { kind: "done" };
  const cause = describePostResult(result) + (ADVICE_BY_STATUS[result.status ?? 0] ?? "");
  return { kind: result.status === 400 ? "refused" : "unreachable", cause };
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
