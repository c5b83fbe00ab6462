// A conversation's turns, as they are stored and read back.

import { randomUUID } from "node:crypto";
import { type RawBuilder, sql } from "kysely";
import type { Answer } from "../../tools/answer.ts";
import type { Part } from "../../tools/parts.ts";
import type { ToolCall } from "../../tools/registry.ts";
import type { StateDb } from "../db/state.ts";
import type { TurnRow } from "../db/state-tables/conversations.ts";
import { type Conversation, sha256, TRIAL_IDENTITY } from "./conversations.ts";
import { createProofFilter, type ProofDeps } from "./proofs.ts";

const TURNS_IN_TRANSCRIPT = 50;

export interface PastTurn {
  id: string;
  /** Empty in a turn that the desk added. */
  message: string;
  parts: Part[];
  rating?: "up" | "down";
}

export interface TracedCall extends ToolCall {
  by: "claude" | "code";
  isError: boolean;
}

/** A planner's Answer as the founder sees it. */
export interface StoredAnswer extends Answer {
  isShownAtLevel3: boolean;
}

type NewTurn = Pick<TurnRow, "id" | "conversation_id" | "day" | "message" | "started_at" | "parts">;
type AppendedTurn = Omit<NewTurn, "parts"> & { parts: Part[] };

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

/** Stores a turn that has no answer yet. False when this turn has been started before. */
export function claimTurn(db: StateDb, turn: Omit<NewTurn, "parts">): Promise<boolean> {
  return insertTurn(db, { ...turn, parts: null });
}

type TurnOutcome = Pick<TurnRow, "parts" | "mode" | "fallback" | "gap" | "held_prose" | "trace" | "answer">;

interface FinishedTurn {
  id: string;
  conversationId: string;
  outcome: TurnOutcome;
  memory: object;
}

export function saveTurn(
  db: StateDb,
  { id, conversationId, outcome, memory }: FinishedTurn,
  now: number,
): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await transaction.updateTable("turns").set(outcome).where("id", "=", id).execute();
    await transaction
      .updateTable("conversations")
      .set({ memory: JSON.stringify(memory), updated_at: now })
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
export async function readTurns(db: StateDb, conversationId: string, limit: number): Promise<PastTurn[]> {
  const rows = await db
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

interface Transcript {
  turns: PastTurn[];
  /** The case that is open on it. */
  case?: { reference: string };
  /** It belongs to a signed-in shopper, which a tab that had it as a guest's needs to learn. */
  signedIn?: true;
}

export async function readTranscript(
  deps: ProofDeps,
  { id, caseReference, identity }: Conversation,
): Promise<Transcript> {
  const turns = await readTurns(deps.state.db, id, TURNS_IN_TRANSCRIPT);
  const hideClosedOrders = await createProofFilter(deps, id);
  return {
    turns: turns.map((turn) => ({ ...turn, parts: hideClosedOrders(turn.parts) })),
    case: caseReference ? { reference: caseReference } : undefined,
    signedIn: identity ? true : undefined,
  };
}

/** False when this conversation has no such turn. A null rating takes the earlier one back. */
export async function rateTurn(
  db: StateDb,
  conversationId: string,
  turnId: string,
  rating: TurnRow["rating"],
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("turns")
    .set({ rating })
    .where("id", "=", turnId)
    .where("conversation_id", "=", conversationId)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

/** A stored turn may have several sets of cards, of which the last replaced the others. */
export function onScreen(parts: Part[]): Part[] {
  const lastCards = parts.findLast((part) => part.type === "products");
  return parts.filter((part) => part.type !== "products" || part === lastCards);
}

/** A condition for a query on `turns`. */
export function isByShopper(): RawBuilder<boolean> {
  return sql`NOT EXISTS (SELECT 1 FROM conversations WHERE id = turns.conversation_id AND identity = ${TRIAL_IDENTITY})`;
}
