// The shopper's button opens a case. Nothing is sent to the address that they give: it may be anyone's.

import { randomInt, randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { StateDb } from "../../db/state.ts";
import type { ConversationRow } from "../../db/state-tables/conversations.ts";
import { fillPlaceholders, resolveLanguage, resolveWording } from "../../languages/wording.ts";
import { canMail } from "../../outbox/mail.ts";
import type { Desk } from "../desk.ts";
import { type GatheredEvidence, gatherEvidence, saveCaseOrders } from "./evidence.ts";
import { notifyOfCase } from "./notify.ts";
import { addToTranscript, lockCase, readMessages, saveMessage, updateCase } from "./records.ts";
import { addToCase, consumeCaseLimit, type ShopperMessage, startWaiting } from "./thread.ts";

/** No vowels, so that it spells nothing, and no two signs that look alike. */
const REFERENCE_ALPHABET = "34679CDFHJKMNPRTWX";

interface CaseRequest extends ShopperMessage {
  conversationId: string;
  email: string;
  lang?: string;
}

type OpenResult = { reference: string } | "no_case" | "rate_limited";

/** While a conversation's case is open, a message is added to it, and the address that comes with it gets the replies. */
export async function openCase(desk: Desk, request: CaseRequest): Promise<OpenResult> {
  const gathered = await gatherEvidence(desk, request, request.message);
  const opened = await desk.state.durableTransaction(async (db): Promise<OpenResult> => {
    // A write, so that two presses at once take turns and the second finds the first one's case.
    const conversation = await db
      .updateTable("conversations")
      .set({ updated_at: sql`updated_at` })
      .where("id", "=", request.conversationId)
      .returningAll()
      .executeTakeFirst();
    const row = conversation?.case_reference && (await lockCase(db, conversation.case_reference));
    if (!row) return conversation && request.message ? startCase(desk, db, conversation, request, gathered) : "no_case";
    const added = await addToCase(desk, db, row, request);
    if (added === "added") await writeReceipt(desk, db, row.reference, request);
    return added === "rate_limited" ? added : { reference: row.reference };
  });
  desk.outbox.wake();
  return opened;
}

async function startCase(
  desk: Desk,
  db: StateDb,
  conversation: ConversationRow,
  request: CaseRequest,
  { evidence, orders, isUrgent }: GatheredEvidence,
): Promise<OpenResult> {
  const { message: text, email } = request;
  const reference = createReference();
  if (!(await consumeCaseLimit(desk, db, request.visitor, reference))) return "rate_limited";
  const now = desk.now();
  await db
    .insertInto("cases")
    .values({
      reference,
      conversation_id: conversation.id,
      identity: conversation.identity,
      email,
      state: "waiting",
      language: resolveLanguage(desk.config(), request.lang),
      is_urgent: isUrgent || request.isUrgent ? 1 : 0,
      evidence: JSON.stringify(evidence),
      evidence_at: conversation.updated_at,
      opened_at: now,
      updated_at: now,
    })
    .execute();
  await saveCaseOrders(db, reference, orders);
  await saveMessage(desk, db, { case_reference: reference, position: 1, author: "shopper", text, email });
  await writeReceipt(desk, db, reference, request);
  await notifyOfCase(desk, db, reference, "opened");
  return { reference };
}

/** Ties the case to the conversation, and says so in its transcript. */
async function writeReceipt(desk: Desk, db: StateDb, reference: string, request: CaseRequest): Promise<void> {
  const { conversationId, lang } = request;
  await db.updateTable("conversations").set({ case_reference: reference }).where("id", "=", conversationId).execute();
  const line = resolveWording(desk.config(), lang)[canMail(desk.outbox) ? "case_opened" : "case_opened_no_mail"];
  const text = fillPlaceholders(line, { reference });
  await addToTranscript(desk, db, conversationId, randomUUID(), {
    type: "notice",
    code: "case_opened",
    text,
    reference,
  });
}

/** "K7M3-9XRD". It is random so that it does not tell how many cases the store has, and it opens nothing. */
function createReference(): string {
  const half = (): string =>
    Array.from({ length: 4 }, () => REFERENCE_ALPHABET[randomInt(REFERENCE_ALPHABET.length)]).join("");
  return `${half()}-${half()}`;
}

/** Brings each open case's evidence up to date. The shopper may prove an order or ask to cancel it only later. */
export async function refreshOpenCases(desk: Desk): Promise<void> {
  const changed = await desk.state.db
    .selectFrom("cases")
    .innerJoin("conversations", "conversations.id", "conversation_id")
    .select(["reference", "email", "conversations.id", "conversations.identity", "conversations.updated_at"])
    .where("state", "in", ["waiting", "answered"])
    .whereRef("conversations.updated_at", ">", "evidence_at")
    .execute();
  for (const { reference, email, id, identity, updated_at } of changed) {
    const [first] = await readMessages(desk.state.db, reference);
    const { evidence, orders, isUrgent } = await gatherEvidence(desk, { conversationId: id, email }, first?.text ?? "");
    await desk.state.db.transaction().execute(async (db) => {
      const row = await lockCase(db, reference);
      if (!row?.conversation_id || row.state === "closed" || row.evidence_at >= updated_at) return;
      await updateCase(db, reference, { identity, evidence: JSON.stringify(evidence), evidence_at: updated_at });
      await saveCaseOrders(db, reference, orders);
      if (!isUrgent || row.is_urgent) return;
      await updateCase(db, reference, { is_urgent: 1, ...startWaiting(row, desk.now()) });
      await notifyOfCase(desk, db, reference, "urgent");
    });
  }
}
