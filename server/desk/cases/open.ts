// The shopper's button opens a case. Nothing is sent to the address that they give: it may be anyone's.

import { randomInt } from "node:crypto";
import { sql } from "kysely";
import { emailHashes } from "../../config/secret.ts";
import { appendTurn } from "../../conversations/conversations.ts";
import type { StateDb } from "../../db/state.ts";
import type { ConversationRow } from "../../db/state-tables/conversations.ts";
import { consumeAll, type Visitor, visitorLimits } from "../../guards/counters.ts";
import { fillPlaceholders, wordingFor } from "../../languages/wording.ts";
import { dayOf } from "../../time.ts";
import type { Desk } from "../desk.ts";
import type { GatheredEvidence } from "./evidence.ts";
import { gatherEvidence, saveCaseOrders } from "./evidence.ts";
import { notifyOfCase } from "./notify.ts";
import { lockCase, readMessages } from "./records.ts";

export const CASE_WINDOW_MS = 60 * 60_000;
/** No vowels, so that it spells nothing, and no two signs that look alike. */
const REFERENCE_ALPHABET = "34679CDFHJKMNPRTWX";

interface CaseRequest {
  conversationId: string;
  visitor: Visitor;
  email: string;
  message: string;
  lang?: string;
}

type OpenResult = { reference: string } | "no_conversation" | "rate_limited";

/** While a conversation's case is open, a message is added to it. The same one again, with no reply since, is not. */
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
    if (!conversation) return "no_conversation";
    const reference = conversation.case_reference;
    return reference ? addToCase(desk, db, reference, request) : startCase(desk, db, conversation, request, gathered);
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
  if (!(await consumeCaseLimit(desk, db, request.visitor))) return "rate_limited";
  const reference = newReference();
  const now = desk.now();
  await db
    .insertInto("cases")
    .values({
      reference,
      conversation_id: conversation.id,
      identity: conversation.identity,
      email: request.email,
      state: "waiting",
      is_urgent: isUrgent ? 1 : 0,
      evidence: JSON.stringify(evidence),
      evidence_at: conversation.updated_at,
      opened_at: now,
      updated_at: now,
    })
    .execute();
  await saveCaseOrders(db, reference, orders);
  await addMessage(desk, db, reference, 1, request);
  await notifyOfCase(desk, db, reference, "opened");
  return { reference };
}

async function addToCase(desk: Desk, db: StateDb, reference: string, request: CaseRequest): Promise<OpenResult> {
  const before = await lockCase(db, reference);
  const messages = await readMessages(db, reference);
  const last = messages.at(-1);
  if (last?.text === request.message && last.email === request.email) return { reference };
  if (!(await consumeCaseLimit(desk, db, request.visitor))) return "rate_limited";
  await addMessage(desk, db, reference, messages.length + 1, request);
  // A case that is still waiting has been announced already, and asking again does not shorten its wait.
  if (before?.state === "waiting") return { reference };
  await db
    .updateTable("cases")
    .set({ state: "waiting", updated_at: desk.now() })
    .where("reference", "=", reference)
    .execute();
  await notifyOfCase(desk, db, reference, "written");
  return { reference };
}

function consumeCaseLimit(desk: Desk, db: StateDb, visitor: Visitor): Promise<boolean> {
  const limit = { key: "case", max: desk.config().cases.perHour, windowMs: CASE_WINDOW_MS };
  return consumeAll(db, visitorLimits(visitor, limit), desk.now());
}

/** Keeps the message, and says so in the shopper's transcript. */
async function addMessage(
  desk: Desk,
  db: StateDb,
  reference: string,
  position: number,
  request: CaseRequest,
): Promise<void> {
  const now = desk.now();
  await db
    .insertInto("case_messages")
    .values({
      case_reference: reference,
      position,
      author: "shopper",
      text: request.message,
      email: request.email,
      person: emailHashes(request.email, desk.hash)[0],
      written_at: now,
    })
    .execute();
  await db
    .updateTable("conversations")
    .set({ case_reference: reference, updated_at: now })
    .where("id", "=", request.conversationId)
    .execute();
  const text = fillPlaceholders(wordingFor(desk.config(), request.lang).case_opened, { reference });
  await appendTurn(db, {
    id: `case:${reference}:${position}`,
    conversation_id: request.conversationId,
    day: dayOf(now, desk.config().store.timezone),
    message: "",
    parts: [{ type: "notice", code: "case_opened", text, reference }],
    started_at: now,
  });
}

/** "K7M3-9XRD". It is random so that it does not tell how many cases the store has, and it opens nothing. */
function newReference(): string {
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
      const isNewlyUrgent = isUrgent && row.is_urgent === 0;
      await db
        .updateTable("cases")
        .set({ identity, evidence: JSON.stringify(evidence), evidence_at: updated_at })
        .set(isNewlyUrgent ? { is_urgent: 1 } : {})
        .set(isNewlyUrgent && row.state === "answered" ? { state: "waiting", updated_at: desk.now() } : {})
        .where("reference", "=", reference)
        .execute();
      await saveCaseOrders(db, reference, orders);
      if (isNewlyUrgent) await notifyOfCase(desk, db, reference, "urgent");
    });
  }
}
