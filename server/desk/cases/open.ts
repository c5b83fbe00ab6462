// The shopper's button opens a case. Nothing is sent to the address that they give: it may be anyone's.

import { randomInt } from "node:crypto";
import { sql } from "kysely";
import { notice } from "../../../tools/notices.ts";
import { appendTurn } from "../../ask/conversations.ts";
import { fillPlaceholders, wordingFor } from "../../languages/wording.ts";
import { dayOf } from "../../shop/calendar.ts";
import { emailHashes } from "../../shop/contacts.ts";
import type { Shop } from "../../shop/open.ts";
import { consume } from "../../state/counters.ts";
import type { StateDb } from "../../state/open.ts";
import type { ConversationRow } from "../../state/schema.ts";
import type { Desk } from "../desk.ts";
import { notifyOfCase } from "./announce.ts";
import { type GatheredEvidence, gatherEvidence, saveCaseOrders } from "./evidence.ts";
import { lockCase, readMessages } from "./messages.ts";

export const CASE_WINDOW_MS = 60 * 60_000;
/** No vowels, so that it spells nothing, and no two signs that look alike. */
const REFERENCE_ALPHABET = "34679CDFHJKMNPRTWX";

interface CaseRequest {
  conversationId: string;
  visitor: string;
  email: string;
  message: string;
  lang?: string;
}

export type OpenResult = { reference: string } | "no_conversation" | "rate_limited";

/** While a conversation's case is open, a message is added to it. The same one again, with no reply since, is not. */
export async function openCase(desk: Desk, request: CaseRequest): Promise<OpenResult> {
  const { shop } = desk;
  const gathered = await gatherEvidence(shop, request, request.message);
  const opened = await shop.state.durableTransaction(async (db): Promise<OpenResult> => {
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
  desk.wake();
  return opened;
}

async function startCase(
  desk: Desk,
  db: StateDb,
  conversation: ConversationRow,
  request: CaseRequest,
  { evidence, orders, isUrgent }: GatheredEvidence,
): Promise<OpenResult> {
  const { shop } = desk;
  if (!(await consumeCaseLimit(shop, db, request.visitor))) return "rate_limited";
  const reference = newReference();
  const now = shop.now();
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
  await addMessage(shop, db, reference, 1, request);
  await notifyOfCase(desk, db, reference, "opened");
  return { reference };
}

async function addToCase(desk: Desk, db: StateDb, reference: string, request: CaseRequest): Promise<OpenResult> {
  const { shop } = desk;
  const before = await lockCase(db, reference);
  const messages = await readMessages(db, reference);
  const last = messages.at(-1);
  if (last?.text === request.message && last.email === request.email) return { reference };
  if (!(await consumeCaseLimit(shop, db, request.visitor))) return "rate_limited";
  await addMessage(shop, db, reference, messages.length + 1, request);
  // A case that is still waiting has been announced already, and asking again does not shorten its wait.
  if (before?.state === "waiting") return { reference };
  await db
    .updateTable("cases")
    .set({ state: "waiting", updated_at: shop.now() })
    .where("reference", "=", reference)
    .execute();
  await notifyOfCase(desk, db, reference, "written");
  return { reference };
}

function consumeCaseLimit(shop: Shop, db: StateDb, visitor: string): Promise<boolean> {
  return consume(db, { key: `case:${visitor}`, max: shop.config.cases.perHour, windowMs: CASE_WINDOW_MS }, shop.now());
}

/** Keeps the message, and says so in the shopper's transcript. */
async function addMessage(
  shop: Shop,
  db: StateDb,
  reference: string,
  position: number,
  request: CaseRequest,
): Promise<void> {
  const now = shop.now();
  await db
    .insertInto("case_messages")
    .values({
      case_reference: reference,
      position,
      author: "shopper",
      text: request.message,
      email: request.email,
      person: emailHashes(request.email, shop.hash)[0],
      written_at: now,
    })
    .execute();
  await db
    .updateTable("conversations")
    .set({ case_reference: reference, updated_at: now })
    .where("id", "=", request.conversationId)
    .execute();
  const text = fillPlaceholders(wordingFor(shop.config, request.lang).case_opened, { reference });
  await appendTurn(db, {
    id: `case:${reference}:${position}`,
    conversation_id: request.conversationId,
    day: dayOf(now, shop.config.store.timezone),
    message: "",
    parts: [{ ...notice("case_opened"), text, reference }],
    started_at: now,
  });
}

/** "K7M3-9XRD". It is random so that it does not tell how many cases the store has, and it opens nothing. */
function newReference(): string {
  const half = (): string =>
    Array.from({ length: 4 }, () => REFERENCE_ALPHABET[randomInt(REFERENCE_ALPHABET.length)]).join("");
  return `${half()}-${half()}`;
}
