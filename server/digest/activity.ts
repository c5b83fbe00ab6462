// A day's turns, summed by the database. Every query starts from the index on the day.

import type { Fallback } from "../ask/claude/plan.ts";
import { isByShopper } from "../conversations/turns.ts";
import type { StateDb } from "../db/state.ts";
import type { Guard } from "../guards/refusals.ts";
import type { Earnings } from "./earnings.ts";

export const LIST_LENGTH = 10;

export interface Activity {
  conversations: { count: number; turns: number; claudeTurns: number; directTurns: number };
  /** The day's latest conversations, newest first, each by its first message of the day. */
  latest: { at: string; question: string; turns: number; conversationId: string }[];
  /** Why Claude did not answer a turn that it was meant to, commonest first. */
  fallbacks: { reason: Fallback; turns: number }[];
  ratings: { up: number; down: number; latestDown: { question: string; conversationId: string }[] };
  /** The model's sentences that shoppers were not shown. */
  heldProse: { count: number; latest: { question: string; text: string }[] };
  /** How often each guard said no, commonest first. */
  refusals: { guard: Guard; count: number }[];
}

type DayTurns = ReturnType<typeof turnsOn>;

/** A turn that the desk added has parts and no mode, and is nobody's question. */
function turnsOn(db: StateDb, day: string) {
  return db
    .selectFrom("turns")
    .where("day", "=", day)
    .where(({ or, eb }) => or([eb("mode", "is not", null), eb("parts", "is", null)]));
}

/** The counts are from `earnings`, which outlive the turns. */
export async function readActivity(db: StateDb, day: string, earnings: Earnings): Promise<Activity> {
  const turns = turnsOn(db, day);
  const { all, claude, direct } = earnings.turns;
  const { held } = await turns
    .select(({ fn }) => fn.countAll<number>().as("held"))
    .where("held_prose", "<>", "")
    .executeTakeFirstOrThrow();
  const newest = turns.orderBy("started_at", "desc").orderBy("position", "desc").limit(LIST_LENGTH);
  const latestDown = await newest
    .select(["message as question", "conversation_id as conversationId"])
    .where("rating", "=", "down")
    .execute();
  const latestHeld = await newest
    .select(["message as question", "held_prose as text"])
    .where("held_prose", "<>", "")
    .$narrowType<{ text: string }>()
    .execute();
  return {
    conversations: { count: earnings.conversations, turns: all, claudeTurns: claude, directTurns: direct },
    latest: await readLatest(turns.where(isByShopper())),
    fallbacks: await readFallbacks(turns),
    ratings: { ...earnings.ratings, latestDown },
    heldProse: { count: held, latest: latestHeld },
    refusals: await readRefusals(db, day),
  };
}

async function readLatest(turns: DayTurns): Promise<Activity["latest"]> {
  const conversations = await turns
    .select(({ fn }) => [
      "conversation_id",
      fn.min("started_at").as("at"),
      fn.min("position").as("first"),
      fn.countAll<number>().as("count"),
    ])
    .groupBy("conversation_id")
    .orderBy("at", "desc")
    .limit(LIST_LENGTH)
    .execute();
  const latest: Activity["latest"] = [];
  for (const { conversation_id, at, first, count } of conversations) {
    const opening = await turns
      .select("message")
      .where("conversation_id", "=", conversation_id)
      .where("position", "=", first)
      .executeTakeFirst();
    const question = opening?.message ?? "";
    latest.push({ at: new Date(at).toISOString(), question, turns: count, conversationId: conversation_id });
  }
  return latest;
}

function readFallbacks(turns: DayTurns): Promise<Activity["fallbacks"]> {
  return turns
    .select(({ fn }) => ["fallback as reason", fn.countAll<number>().as("turns")])
    .where("fallback", "is not", null)
    .groupBy("fallback")
    .orderBy(({ fn }) => fn.countAll(), "desc")
    .orderBy("fallback")
    .$narrowType<{ reason: Fallback }>()
    .execute();
}

function readRefusals(db: StateDb, day: string): Promise<Activity["refusals"]> {
  return db
    .selectFrom("refusals")
    .select(["guard", "count"])
    .where("day", "=", day)
    .orderBy("count", "desc")
    .orderBy("guard")
    .$narrowType<{ guard: Guard }>()
    .execute();
}
