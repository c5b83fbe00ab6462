// Past conversations with what they cost, for the founder to read.

import { sql } from "kysely";
import type { Part } from "../../tools/parts.ts";
import type { StateDb } from "../db/state.ts";
import type { TurnRow } from "../db/state-tables/conversations.ts";
import { chargedMicros } from "../meter/spend.ts";
import type { StoredAnswer, TracedCall } from "./conversations.ts";

export const TURN_FLAGS = ["unanswered", "rated-down", "held"] as const;
export type TurnFlag = (typeof TURN_FLAGS)[number];

interface Filter {
  day?: string;
  flag?: TurnFlag;
}

export interface ListedConversation {
  id: string;
  startedAt: number;
  caseReference: string | null;
  firstMessage: string;
  turns: number;
  flags: TurnFlag[];
  costMicros: number;
}

export interface TurnWithCost extends Omit<TurnRow, "parts" | "trace" | "answer"> {
  /** Null for a turn that was never finished. */
  parts: Part[] | null;
  trace: TracedCall[];
  answer: StoredAnswer | null;
  costMicros: number;
  calls: number;
}

type FlagColumns = Pick<TurnRow, "gap" | "rating">;

/** Nearly every turn of Claude's has a sentence that was not shown, so that is a filter and marks no row. */
const IS_MARKED: Partial<Record<TurnFlag, (turn: FlagColumns) => boolean>> = {
  unanswered: (turn) => turn.gap !== null,
  "rated-down": (turn) => turn.rating === "down",
};

/** Newest first. */
export async function listConversations(
  db: StateDb,
  now: number,
  { day, flag }: Filter,
  limit: number,
  offset: number,
): Promise<ListedConversation[]> {
  const conversations = await db
    .selectFrom("conversations")
    .select(["id", "started_at", "case_reference"])
    .where(({ eb, exists, selectFrom }) => {
      let turns = selectFrom("turns").select("conversation_id");
      if (!day && !flag) return exists(turns.whereRef("conversation_id", "=", "conversations.id"));
      // A filter starts from its own index, so one that few turns match does not read them all.
      if (day) turns = turns.where("day", "=", day);
      if (flag === "unanswered") turns = turns.where("gap", "is not", null);
      if (flag === "rated-down") turns = turns.where("rating", "=", sql.lit("down"));
      if (flag === "held") turns = turns.where("held_prose", "is not", null);
      return eb("id", "in", turns);
    })
    .orderBy("started_at", "desc")
    .orderBy("id", "desc")
    .limit(limit)
    .offset(offset)
    .execute();
  if (conversations.length === 0) return [];

  const ids = conversations.map(({ id }) => id);
  const allTurns = await selectTurnsWithCost(db, now, ids)
    .select(["conversation_id", "message", "gap", "rating"])
    .execute();
  return conversations.map(({ id, started_at, case_reference }) => {
    const turns = allTurns.filter((turn) => turn.conversation_id === id);
    const asked = turns.filter(({ message }) => message);
    return {
      id,
      startedAt: started_at,
      caseReference: case_reference,
      firstMessage: asked[0]?.message ?? "",
      turns: asked.length,
      flags: TURN_FLAGS.filter((one) => turns.some((turn) => IS_MARKED[one]?.(turn))),
      costMicros: turns.reduce((sum, turn) => sum + (turn.costMicros ?? 0), 0),
    };
  });
}

/** Oldest first. */
export async function readTurnsWithCost(
  db: StateDb,
  now: number,
  id: string,
  limit: number,
  offset: number,
): Promise<TurnWithCost[]> {
  const turns = await selectTurnsWithCost(db, now, [id])
    .selectAll("turns")
    .select(({ selectFrom }) =>
      selectFrom("ledger")
        .select(({ fn }) => fn.countAll<number>().as("calls"))
        .whereRef("turn_id", "=", "turns.id")
        .as("calls"),
    )
    .limit(limit)
    .offset(offset)
    .execute();
  return turns.map((turn) => ({
    ...turn,
    parts: turn.parts === null ? null : JSON.parse(turn.parts),
    trace: JSON.parse(turn.trace ?? "[]"),
    answer: JSON.parse(turn.answer ?? "null"),
    costMicros: turn.costMicros ?? 0,
    calls: turn.calls ?? 0,
  }));
}

function selectTurnsWithCost(db: StateDb, now: number, conversationIds: string[]) {
  return db
    .selectFrom("turns")
    .select(({ selectFrom }) =>
      selectFrom("ledger")
        .select(({ fn }) => fn.sum<number>(chargedMicros(now)).as("cost"))
        .whereRef("turn_id", "=", "turns.id")
        .as("costMicros"),
    )
    .where("conversation_id", "in", conversationIds)
    .orderBy("position")
    .orderBy("started_at");
}
