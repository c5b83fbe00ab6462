// Past conversations with what they cost, for the founder to read.

import { sql } from "kysely";
import type { Part } from "../../tools/parts.ts";
import type { State, StateDb } from "../db/state.ts";
import type { TurnRow } from "../db/state-tables/conversations.ts";
import { chargedMicros } from "../meter/spend.ts";
import { DAY_MS } from "../time.ts";
import { findBestSentence, hasAllWords, listShownText, readCaseMessages } from "./search.ts";
import { onScreen, type StoredAnswer, type TracedCall } from "./turns.ts";

export const TURN_FLAGS = ["unanswered", "rated-down", "held"] as const;
export type TurnFlag = (typeof TURN_FLAGS)[number];

export interface Filter {
  /** Words that must all be somewhere in the conversation. */
  query?: string;
  /** The shopper wrote on a day from this one to that. */
  from?: string;
  to?: string;
  flag?: TurnFlag;
}

export interface ListedConversation {
  id: string;
  startedAt: number;
  caseReference: string | null;
  firstMessage: string;
  /** Where the search found it, if not in the first message. */
  excerpt?: string;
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
  /** As on the Spend page, a call that was refused at no cost is not counted. */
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
  state: State,
  now: number,
  filter: Filter,
  limit: number,
  offset: number,
): Promise<ListedConversation[]> {
  const { db } = state;
  const { query } = filter;
  const ids = await findConversationIds(state, filter, limit, offset);
  if (ids.length === 0) return [];
  const conversations = await db
    .selectFrom("conversations")
    .select(["id", "started_at", "case_reference"])
    .where("id", "in", ids)
    .orderBy("started_at", "desc")
    .orderBy("id", "desc")
    .execute();
  const allTurns = await selectTurnsWithCost(db, now, ids)
    .select(["conversation_id", "message", "gap", "rating"])
    .$if(query !== undefined, (turns) => turns.select("parts"))
    .execute();
  const caseMessages = query ? await readCaseMessages(db, ids) : [];
  return conversations.map(({ id, started_at, case_reference }) => {
    const turns = allTurns.filter((turn) => turn.conversation_id === id);
    const asked = turns.filter(({ message }) => message);
    const firstMessage = asked[0]?.message ?? "";
    const texts = turns.flatMap(({ message, parts }) => [
      message,
      ...listShownText(onScreen(JSON.parse(parts ?? "[]"))),
    ]);
    const written = caseMessages.filter((message) => message.conversation_id === id).map(({ text }) => text);
    const excerpt = query && findBestSentence(query, [...texts, ...written]);
    return {
      id,
      startedAt: started_at,
      caseReference: case_reference,
      firstMessage,
      excerpt: firstMessage.includes(excerpt ?? "") ? undefined : excerpt,
      turns: asked.length,
      flags: TURN_FLAGS.filter((one) => turns.some((turn) => IS_MARKED[one]?.(turn))),
      costMicros: turns.reduce((sum, turn) => sum + (turn.costMicros ?? 0), 0),
    };
  });
}

const FLAG_CONDITIONS: Record<TurnFlag, string> = {
  unanswered: "gap IS NOT NULL",
  "rated-down": "rating = 'down'",
  held: "held_prose IS NOT NULL",
};

/** It walks an index from the newest, and stops at a full page. Each condition is one look into another index. */
async function findConversationIds(state: State, filter: Filter, limit: number, offset: number): Promise<string[]> {
  const { query, flag, from = "0", to = "9" } = filter;
  const isIndexed = Boolean(query || filter.from);
  const table = sql.table(isIndexed ? "conversation_words" : "conversations");
  const id = sql.ref(isIndexed ? "conversation_words.conversation_id" : "conversations.id");
  const isInDays = sql`conversation_id = ${id} AND day BETWEEN ${from} AND ${to}`;
  const conditions = [
    isIndexed ? sql`last_day >= ${from}` : sql`EXISTS (SELECT 1 FROM turns WHERE conversation_id = ${id})`,
    query && hasAllWords(query, state.isShared),
    (filter.from || filter.to) && sql`EXISTS (SELECT 1 FROM tallies WHERE ${isInDays} AND name = 'turns')`,
    // In no time zone does a day end later than this.
    filter.to && sql`started_at < ${Date.parse(to) + 2 * DAY_MS}`,
    flag && sql`EXISTS (SELECT 1 FROM turns WHERE ${isInDays} AND ${sql.raw(FLAG_CONDITIONS[flag])})`,
  ];
  const { rows } = await sql<{ id: string }>`
    SELECT ${id} AS id FROM ${table} WHERE ${sql.join(conditions.filter(Boolean), sql` AND `)}
    ORDER BY started_at DESC, ${id} DESC LIMIT ${limit} OFFSET ${offset}`.execute(state.db);
  return rows.map((row) => row.id);
}

/** Of the whole conversation, however many pages it takes. */
export async function readTotalCost(db: StateDb, now: number, id: string): Promise<{ calls: number; micros: number }> {
  const { calls, micros } = await db
    .selectFrom("ledger")
    .select(({ fn }) => [fn.countAll<number>().as("calls"), fn.sum<number | null>(chargedMicros(now)).as("micros")])
    .where("outcome", "<>", "free")
    .where("turn_id", "in", db.selectFrom("turns").select("id").where("conversation_id", "=", id))
    .executeTakeFirstOrThrow();
  return { calls, micros: micros ?? 0 };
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
        .where("outcome", "<>", "free")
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
