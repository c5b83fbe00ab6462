// What a shopper may do with their past turns: read them again, and rate them.

import type { Part } from "../../tools/parts.ts";
import type { Shop } from "../shop/open.ts";
import type { TurnRow } from "../state/schema.ts";
import { type Conversation, createProofFilter, readTurns } from "./conversations.ts";

const TURNS_IN_TRANSCRIPT = 50;

export interface Transcript {
  turns: { id: string; message: string; parts: Part[]; rating?: "up" | "down" }[];
  /** The case that is open on it. */
  case?: { reference: string };
}

export async function readTranscript(shop: Shop, { id, caseReference }: Conversation): Promise<Transcript> {
  const turns = await readTurns(shop, id, TURNS_IN_TRANSCRIPT);
  const live = await createProofFilter(shop, id);
  return {
    turns: turns.map((turn) => ({ ...turn, parts: live(turn.parts) })),
    case: caseReference ? { reference: caseReference } : undefined,
  };
}

/** False when this conversation has no such turn. A null rating takes the earlier one back. */
export async function rateTurn(
  shop: Shop,
  conversationId: string,
  turnId: string,
  rating: TurnRow["rating"],
): Promise<boolean> {
  const { numUpdatedRows } = await shop.state.db
    .updateTable("turns")
    .set({ rating })
    .where("id", "=", turnId)
    .where("conversation_id", "=", conversationId)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}
