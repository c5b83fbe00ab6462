// Tells the outbox how to send what each of its channels carries: refunds, mail and Slack messages.

import { buildReplyMail, type QueuedReply } from "../desk/cases/reply-mail.ts";
import type { Desk } from "../desk/desk.ts";
import { sendRefund } from "../desk/refunds/send.ts";
import type { DigestDeps } from "../digest/digest.ts";
import { buildDigestMail } from "../digest/render.tsx";
import type { DeliveryOptions, Sender } from "../outbox/deliver.ts";
import { deliverChannel } from "../outbox/deliver.ts";
import { canMail, sendMail } from "../outbox/mail.ts";
import type { Message } from "../outbox/outbox.ts";
import { canSlack, sendToSlack } from "../outbox/slack.ts";

/** A digest is queued as its day, and a reply without its link. Any other mail or Slack message is queued whole. */
type MessagePayload = (Message | { digest: string } | { reply: QueuedReply }) & { to?: string };

interface DeliveryDeps extends DigestDeps {
  desk: Desk;
}

export function createSenders(deps: DeliveryDeps): Sender[] {
  const { desk } = deps;
  const { outbox } = desk;
  async function readMessage(json: string): Promise<Message & { to?: string }> {
    const payload: MessagePayload = JSON.parse(json);
    if ("reply" in payload) return { ...(await buildReplyMail(desk, payload.reply)), to: payload.to };
    return "digest" in payload ? buildDigestMail(deps, payload.digest) : payload;
  }

  return [
    {
      channel: "refund",
      isSetUp: () => true,
      // Its approval lapses instead, in the function that signs.
      retriesForever: true,
      send: async (_, json) => sendRefund(desk, JSON.parse(json).refund),
    },
    {
      channel: "mail",
      isSetUp: () => canMail(outbox),
      async send(id, json) {
        const { to, ...message } = await readMessage(json);
        return sendMail(outbox, id, message, to);
      },
    },
    {
      channel: "slack",
      isSetUp: () => canSlack(outbox),
      send: async (id, json) => sendToSlack(outbox, id, await readMessage(json)),
    },
  ];
}

/** Each channel goes by itself, so that a mail server that hangs holds up no refund. */
export async function deliverOutbox(deps: DeliveryDeps, options?: DeliveryOptions): Promise<void> {
  const deliveries = createSenders(deps).map((sender) => deliverChannel(deps.desk.outbox, sender, options));
  for (const result of await Promise.allSettled(deliveries)) {
    if (result.status === "rejected") throw result.reason;
  }
}
