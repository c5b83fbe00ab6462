// Everything that leaves goes through one table. A row is written in the same transaction as the thing it tells of.

import { emailHashes } from "../../shop/contacts.ts";
import type { Shop } from "../../shop/open.ts";
import type { OutboxRow } from "../../state/desk-tables.ts";
import type { StateDb } from "../../state/open.ts";
import type { Desk } from "../desk.ts";
import { canMail } from "./mail.ts";

export type Channel = OutboxRow["channel"];

export interface Message {
  subject: string;
  text: string;
  html?: string;
  /** What a chat channel gets in place of `text`. */
  brief?: string;
}

/** A digest is drawn up when it is sent, so that the outbox keeps no copy of what shoppers asked. */
export type Content = Message | { digest: string };
export type Payload = Content & { to?: string };

export interface Envelope {
  key: string;
  label: string;
  caseReference?: string;
  /** When it stops being worth sending. Without this it is kept until it is sent or the founder drops it. */
  expiresAt?: number;
}

export function outboxId(channel: Channel, key: string): string {
  return `${channel}:${key}`;
}

/** A key that was queued before changes nothing. */
export async function enqueue(
  shop: Shop,
  db: StateDb,
  channel: Channel,
  envelope: Envelope,
  payload: Payload | { refund: string },
): Promise<void> {
  const to = "to" in payload ? payload.to : undefined;
  await db
    .insertInto("outbox")
    .values({
      id: outboxId(channel, envelope.key),
      channel,
      label: envelope.label,
      payload: JSON.stringify(payload),
      person: to && emailHashes(to, shop.hash)[0],
      case_reference: envelope.caseReference,
      state: "waiting",
      attempts: 0,
      due_at: shop.now(),
      expires_at: envelope.expiresAt,
      queued_at: shop.now(),
    })
    .onConflict((conflict) => conflict.column("id").doNothing())
    .execute();
}

/** The ways to the founder that are set up. */
export function founderChannels(desk: Desk): Channel[] {
  const channels: Channel[] = [];
  if (desk.shop.config.digest?.to && canMail(desk)) channels.push("mail");
  if (desk.slackUrl) channels.push("slack");
  return channels;
}

/** With no channel it queues nothing: the console has it all, and setting up mail later brings no flood. */
export async function notifyFounder(desk: Desk, db: StateDb, envelope: Envelope, content: Content): Promise<void> {
  for (const channel of founderChannels(desk)) await enqueue(desk.shop, db, channel, envelope, content);
}
