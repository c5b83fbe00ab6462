// Conversations and their turns, in the state database.

import { createHash, randomBytes, randomUUID } from "node:crypto";
import { sql } from "kysely";
import { orderId } from "../../tools/orders/records.ts";
import type { Part } from "../../tools/parts.ts";
import { dayOf } from "../shop/calendar.ts";
import type { Shop } from "../shop/open.ts";
import type { StateDb } from "../state/open.ts";
import type { TurnRow } from "../state/schema.ts";
import type { Memory } from "./memory.ts";
import { closeOthersProofs, readProvenOrders } from "./proof.ts";
import type { AskRequest } from "./request.ts";
import type { PastTurn } from "./turn.ts";

export interface Conversation {
  /** The bearer secret that the shopper holds. It is never stored. */
  token: string;
  id: string;
  memory: Memory;
  /** The hash of the signed-in shopper's email. */
  identity: string | null;
  caseReference: string | null;
}

type NewTurn = Pick<TurnRow, "id" | "conversation_id" | "day" | "message" | "started_at" | "parts">;
type AppendedTurn = Omit<NewTurn, "parts"> & { parts: Part[] };

function sha256(secret: string): string {
  return createHash("sha256").update(secret).digest("base64url");
}

export async function findConversation(shop: Shop, token: string): Promise<Conversation | undefined> {
  const id = sha256(token);
  const row = await shop.state.db.selectFrom("conversations").selectAll().where("id", "=", id).executeTakeFirst();
  return (
    row && { token, id, memory: JSON.parse(row.memory), identity: row.identity, caseReference: row.case_reference }
  );
}

/** An unknown token, or another signed-in shopper's, starts a new conversation under a token of our own making. */
export async function openConversation(
  shop: Shop,
  request: AskRequest,
  visitor: string,
  identity: string | null,
): Promise<Conversation> {
  const known = request.conversation && (await findConversation(shop, request.conversation));
  if (known && (!identity || known.identity === identity)) return known;
  if (known && identity && !known.identity) {
    await closeOthersProofs(shop, known.id, identity);
    await shop.state.db.updateTable("conversations").set({ identity }).where("id", "=", known.id).execute();
    return { ...known, identity };
  }
  // A first turn that is sent again derives the same token, which we could not otherwise give back.
  const token = request.requestId
    ? shop.hash("conversation", `${visitor}:${request.requestId}${identity ?? ""}`)
    : randomBytes(32).toString("base64url");
  const id = sha256(token);
  const now = shop.now();
  await shop.state.db
    .insertInto("conversations")
    .values({ id, memory: "{}", identity, started_at: now, updated_at: now })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return { token, id, memory: {}, identity, caseReference: null };
}

export function createTurnId(conversation: Conversation, requestId: string | null | undefined): string {
  return requestId ? sha256(`${conversation.token}:${requestId}`) : randomUUID();
}

/** False when a turn with this id already exists. */
async function insertTurn(db: StateDb, turn: NewTurn): Promise<boolean> {
  const position = sql<number>`(SELECT coalesce(max(position), 0) + 1 FROM turns WHERE conversation_id = ${turn.conversation_id})`;
  const { numInsertedOrUpdatedRows } = await db
    .insertInto("turns")
    .values({ ...turn, position })
    .onConflict((conflict) => conflict.column("id").doNothing())
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

/** False when this turn has been started before. */
export async function claimTurn(shop: Shop, conversationId: string, id: string, message: string): Promise<boolean> {
  const now = shop.now();
  const day = dayOf(now, shop.config.store.timezone);
  const turn = { id, conversation_id: conversationId, day, message, started_at: now, parts: null };
  return insertTurn(shop.state.db, turn);
}

export type TurnOutcome = Pick<TurnRow, "parts" | "mode" | "fallback" | "gap" | "held_prose" | "trace">;

export async function saveTurn(
  shop: Shop,
  conversationId: string,
  id: string,
  outcome: TurnOutcome,
  memory: Memory,
): Promise<void> {
  await shop.state.db.transaction().execute(async (transaction) => {
    await transaction.updateTable("turns").set(outcome).where("id", "=", id).execute();
    await transaction
      .updateTable("conversations")
      .set({ memory: JSON.stringify(memory), updated_at: shop.now() })
      .where("id", "=", conversationId)
      .execute();
  });
}

/** Adds to the transcript what no question asked for, such as the store's reply to a case. */
export async function appendTurn(db: StateDb, turn: AppendedTurn): Promise<void> {
  const parts = JSON.stringify([...turn.parts, { type: "done", mode: "direct" }]);
  await insertTurn(db, { ...turn, parts });
}

/** The latest answered turns, oldest first. Each ends with its `done`. */
export async function readTurns(shop: Shop, conversationId: string, limit: number): Promise<PastTurn[]> {
  const rows = await shop.state.db
    .selectFrom("turns")
    .select(["id", "message", "parts", "rating"])
    .where("conversation_id", "=", conversationId)
    .where("parts", "is not", null)
    .orderBy("position", "desc")
    .orderBy("started_at", "desc")
    .limit(limit)
    .execute();
  return rows.reverse().map(({ id, message, parts, rating }) => ({
    id,
    message,
    parts: JSON.parse(parts ?? "[]"),
    rating: rating ?? undefined,
  }));
}

/** Stored parts may be shown again only through this: an order whose proof has expired goes back to being a form. */
export async function createProofFilter(shop: Shop, conversationId: string): Promise<(parts: Part[]) => Part[]> {
  const proven = new Set((await readProvenOrders(shop, conversationId)).map(({ number }) => orderId(number)));
  const isClosed = (part: Part): boolean => part.type === "order" && !proven.has(orderId(part.order.number));
  return (parts) => parts.map((part) => (isClosed(part) ? { type: "order_form" } : part));
}
