// What the founder does with a case.

import type { Part } from "../../../tools/parts.ts";
import { printable } from "../../../tools/text/cut.ts";
import type { AuditHook, StateDb } from "../../db/state.ts";
import type { CaseMessageRow, CaseRow } from "../../db/state-tables/desk.ts";
import { InputError } from "../../errors.ts";
import { dropUnsent } from "../../outbox/queue.ts";
import type { Desk } from "../desk.ts";
import {
  addToTranscript,
  buildReadMark,
  lockCaseAndConversation,
  readMessages,
  saveMessage,
  updateCase,
} from "./records.ts";
import { queueReplyMail, replyKey } from "./reply-mail.ts";
import { renewBrowserTokens } from "./tokens.ts";

export const MAX_REPLY_LENGTH = 10_000;

type ReplyResult = "sent" | "repeat" | "closed" | "no_case";

interface ActionOptions {
  /** The case's `readMark` when the founder read it. */
  readMark?: string;
  audit?: AuditHook;
}

/** The reply goes by mail and into the shopper's panel. The same words again, with none from the shopper since, do not. */
export async function replyToCase(
  desk: Desk,
  reference: string,
  written: string,
  options: ActionOptions = {},
): Promise<ReplyResult> {
  const text = validateReply(written);
  const replied = await desk.state.durableTransaction(async (db): Promise<ReplyResult> => {
    const row = await lockCaseAndConversation(db, reference);
    if (!row) return "no_case";
    const messages = await readMessages(db, reference);
    const sinceShopper = messages.slice(messages.findLastIndex(({ author }) => author === "shopper") + 1);
    if (sinceShopper.some((message) => message.text === text)) return "repeat";
    if (row.state === "closed") return "closed";
    assertAllRead(row, messages, options);
    await writeReply(desk, db, row, messages.length + 1, text);
    await options.audit?.(db);
    return "sent";
  });
  desk.outbox.wake();
  return replied;
}

/** Otherwise a message that came while the founder wrote would leave the list of those that wait, unread. */
function assertAllRead(row: CaseRow, messages: CaseMessageRow[], { readMark }: ActionOptions): void {
  if (readMark === undefined || readMark === buildReadMark(row, messages)) return;
  const advice = "Read what they added, and then try again.";
  throw new InputError("unread", `The shopper has written again, so nothing was sent or closed. ${advice}`);
}

function validateReply(written: string): string {
  const text = printable(written.replaceAll("\r\n", "\n"));
  if (!text) throw new InputError("empty_reply", "The reply is empty, so nothing was sent.");
  if (text.length <= MAX_REPLY_LENGTH) return text;
  throw new InputError("long_reply", `The reply is over ${MAX_REPLY_LENGTH} characters, so it was not sent.`);
}

async function writeReply(desk: Desk, db: StateDb, row: CaseRow, position: number, text: string): Promise<void> {
  const { reference, conversation_id } = row;
  const now = desk.now();
  await saveMessage(desk, db, { case_reference: reference, position, author: "store", text });
  await setState(db, reference, "answered", now);
  await queueReplyMail(desk, db, row, { position, text });
  await renewBrowserTokens(db, reference, now);
  const reply: Part = { type: "reply", reference, text, at: new Date(now).toISOString() };
  if (conversation_id) await addToTranscript(desk, db, conversation_id, replyKey(reference, position), reply);
}

/** Keeps what the founder has typed while they attend to something else on the case. */
export function saveDraft(db: StateDb, reference: string, draft: string): Promise<void> {
  return updateCase(db, reference, { draft });
}

/** False if it was not open. The conversation can then open another. */
export function closeCase({ state, now }: Desk, reference: string, options: ActionOptions = {}): Promise<boolean> {
  return state.durableTransaction(async (db) => {
    const row = await lockCaseAndConversation(db, reference);
    if (!row || row.state === "closed") return false;
    assertAllRead(row, await readMessages(db, reference), options);
    await setState(db, reference, "closed", now());
    await db.updateTable("conversations").set({ case_reference: null }).where("id", "=", row.conversation_id).execute();
    await options.audit?.(db);
    return true;
  });
}

/** The founder has now seen the case, so a notice of it that has not gone out is no longer news. */
async function setState(db: StateDb, reference: string, state: CaseRow["state"], now: number): Promise<void> {
  await updateCase(db, reference, { state, draft: null, updated_at: now });
  await dropUnsent(db).where("case_reference", "=", reference).where("person", "is", null).execute();
}
