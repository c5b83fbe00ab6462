// The mail that carries a reply. Nobody has shown that its address is the shopper's, so it holds none of their words:
// only the founder's, the reference and a link to the thread.

import { readSettings, serverAddress } from "../../db/settings.ts";
import type { StateDb } from "../../db/state.ts";
import type { CaseMessageRow, CaseRow } from "../../db/state-tables/desk.ts";
import { resolveWording } from "../../languages/wording.ts";
import type { Message } from "../../outbox/outbox.ts";
import { dropUnsent, enqueue, outboxId } from "../../outbox/queue.ts";
import type { Desk } from "../desk.ts";
import { deriveMailToken, issueMailToken, revokeMailTokens } from "./tokens.ts";

/** What waits in the outbox. It is worded when it is sent, so that the outbox never holds a token. */
export interface QueuedReply extends Pick<CaseRow, "reference" | "language"> {
  text: string;
  seed: string;
}

type Reply = Pick<CaseMessageRow, "position" | "text">;

export function replyKey(reference: string, position: number): string {
  return `reply:${reference}:${position}`;
}

export async function queueReplyMail(desk: Desk, db: StateDb, row: CaseRow, sent: Reply, suffix = ""): Promise<void> {
  const { position, text } = sent;
  const { reference, language, email } = row;
  const key = replyKey(reference, position) + suffix;
  const reply: QueuedReply = { reference, language, text, seed: await issueMailToken(desk, db, reference) };
  const envelope = { key, label: `Your reply on case ${reference}`, to: email, caseReference: reference };
  await enqueue(desk.outbox, db, "mail", envelope, { reply });
}

/** `row` has the corrected address. Links that went to the old one stop working, and unsent replies go to the new. */
export async function redirectReplyMail(
  desk: Desk,
  db: StateDb,
  row: CaseRow,
  messages: CaseMessageRow[],
): Promise<void> {
  await revokeMailTokens(db, row.reference);
  for (const reply of messages.filter(({ author }) => author === "store")) {
    // The new row gets a new key, since a delivery to the old address may be under way and will mark its row done.
    const id = outboxId("mail", replyKey(row.reference, reply.position));
    const unsent = await dropUnsent(db)
      .where("case_reference", "=", row.reference)
      .where(({ or, eb }) => or([eb("id", "=", id), eb("id", "like", `${id}:%`)]))
      .executeTakeFirst();
    if (unsent) await queueReplyMail(desk, db, row, reply, `:${messages.length}`);
  }
}

export async function buildReplyMail(desk: Desk, reply: QueuedReply): Promise<Message> {
  const { reference, language, text } = reply;
  const { name, url } = desk.config().store;
  const link = await buildThreadLink(desk, reply);
  // A case from before languages were kept gets the link alone, which suits whatever the founder wrote in.
  const invitation = link && [language && resolveWording(desk.config(), language).thread_link, link];
  const paragraphs = [[text], invitation || [], ["-- ", name, url, reference]];
  const store = name ?? (url && new URL(url).hostname);
  return {
    subject: store ? `Re: ${store} (${reference})` : `Re: ${reference}`,
    text: `${paragraphs.flatMap((lines) => lines.filter(Boolean).join("\n") || []).join("\n\n")}\n`,
  };
}

/**
 * The token is in the fragment, which reaches no server's log. This server's own page comes first, since it surely has
 * the panel and runs nobody else's scripts. But an address that it only listens at may not be reachable from outside.
 */
async function buildThreadLink(desk: Desk, { language, seed }: QueuedReply): Promise<string | undefined> {
  const config = desk.config();
  const isPublic = config.publicUrl ?? (await readSettings(desk.state.db)).reachedAt;
  const server = await serverAddress(desk.state.db, config);
  const ownPage = server && `${server}/thread${language ? `?lang=${language}` : ""}`;
  const page = isPublic ? ownPage : (config.store.url ?? ownPage);
  return page && new URL(`#floorwalker-thread=${deriveMailToken(desk, seed)}`, page).href;
}
