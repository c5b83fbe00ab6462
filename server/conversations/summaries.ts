// Works out each conversation's figures, topics and search words. A trigger marks a conversation whenever one of its
// turns changes, so no shopper waits for this, and conversations from before it existed are taken the same way.

import { setImmediate as nextRound } from "node:timers/promises";
import { sql } from "kysely";
import { MARK_PROPERTY } from "../../tools/orders/records.ts";
import type { Card, NoticeCode, Part } from "../../tools/parts.ts";
import { cut, printable } from "../../tools/text/cut.ts";
import type { State, StateDb } from "../db/state.ts";
import type { TurnRow } from "../db/state-tables/conversations.ts";
import type { CountName, EarningsTables, Lack, Outcome, TallyRow } from "../db/state-tables/earnings.ts";
import { CLICK_NAMES, toMark } from "./clicks.ts";
import { TRIAL_IDENTITY } from "./conversations.ts";
import { listShownText, readCaseMessages, toIndexedWords } from "./search.ts";
import { onScreen } from "./turns.ts";

/** Small enough that a shopper's turn never waits long for the database. */
const BATCH_SIZE = 25;
const MAX_ROWS_A_STATEMENT = 1000;
const MAX_LABEL_LENGTH = 200;

const NOTICE_TOPICS: Partial<Record<NoticeCode, string>> = {
  cannot_change: "Changing, cancelling or refunding an order",
  sorry: "A problem with a purchase",
  found: "Finding a product",
  closest: "Finding a product",
  no_products: "Finding a product",
  compared: "Comparing products",
  listing: "A product's details",
  not_listed: "A product's details",
};

type Turn = Pick<TurnRow, "conversation_id" | "day" | "message" | "mode" | "gap" | "rating" | "held_prose"> & {
  parts: Part[];
  isQuestion: boolean;
};

/** Newest first. False when some are left after `budgetMs`. */
export async function summarizeConversations(state: State, budgetMs = Number.POSITIVE_INFINITY): Promise<boolean> {
  const deadline = performance.now() + budgetMs;
  while (await selectStale(state.db).limit(1).executeTakeFirst()) {
    if (performance.now() > deadline) return false;
    const count = await state.db.transaction().execute((db) => summarizeBatch(db, state.isShared));
    // Another instance has the rest in hand.
    if (count === 0) break;
    await nextRound();
  }
  return true;
}

function selectStale(db: StateDb) {
  return db.selectFrom("conversations").select("id").where("is_summarized", "=", sql.lit(0));
}

/** The conversations are locked before their turns are read, so a turn that is saved meanwhile marks them again. */
async function summarizeBatch(db: StateDb, isShared: boolean): Promise<number> {
  const newest = selectStale(db).select(["started_at", "identity"]).orderBy("started_at", "desc").limit(BATCH_SIZE);
  const conversations = await (isShared ? newest.forNoKeyUpdate().skipLocked() : newest).execute();
  const ids = conversations.map(({ id }) => id);
  if (ids.length === 0) return 0;
  await db.updateTable("conversations").set({ is_summarized: 1 }).where("id", "in", ids).execute();
  await db.deleteFrom("tallies").where("conversation_id", "in", ids).where("name", "not in", CLICK_NAMES).execute();
  await db.deleteFrom("wanted_options").where("conversation_id", "in", ids).execute();
  await db.deleteFrom("conversation_words").where("conversation_id", "in", ids).execute();

  const allTurns = await readTurns(db, ids);
  const caseMessages = await readCaseMessages(db, ids);
  const summaries = conversations.map(({ id, started_at, identity }) => {
    const turns = allTurns.filter((turn) => turn.conversation_id === id);
    const written = caseMessages.filter((message) => message.conversation_id === id).map(({ text }) => text);
    const summary = summarize(id, started_at, turns, written);
    return identity === TRIAL_IDENTITY ? { ...summary, tallies: [], wanted_options: [] } : summary;
  });
  for (const table of ["tallies", "wanted_options", "conversation_words", "order_claims"] as const) {
    const rows = summaries.flatMap<Summary[typeof table][number]>((summary) => summary[table]);
    for (let from = 0; from < rows.length; from += MAX_ROWS_A_STATEMENT) {
      const insert = db.insertInto(table).values(rows.slice(from, from + MAX_ROWS_A_STATEMENT));
      await insert.onConflict((conflict) => conflict.doNothing()).execute();
    }
  }
  return ids.length;
}

async function readTurns(db: StateDb, conversationIds: string[]): Promise<Turn[]> {
  const rows = await db
    .selectFrom("turns")
    .select(["conversation_id", "day", "message", "mode", "gap", "rating", "held_prose", "parts"])
    .where("conversation_id", "in", conversationIds)
    .orderBy("position")
    .execute();
  // A turn that the desk added has parts and no mode.
  return rows.map((row) => ({
    ...row,
    parts: onScreen(JSON.parse(row.parts ?? "[]")),
    isQuestion: row.mode !== null || row.parts === null,
  }));
}

interface Summary {
  tallies: TallyRow[];
  wanted_options: EarningsTables["wanted_options"][];
  conversation_words: EarningsTables["conversation_words"][];
  order_claims: { mark: string; conversation_id: string; chatted_at: number }[];
}

function summarize(conversation_id: string, started_at: number, turns: Turn[], caseMessages: string[]): Summary {
  const texts = turns.flatMap(({ message, parts, held_prose }) => [message, ...listShownText(parts), held_prose ?? ""]);
  const hasMarkedLink = turns.flatMap(listCards).some(({ cartUrl }) => cartUrl?.includes(MARK_PROPERTY));
  const days = [...groupByDay(turns)];
  const last_day = turns
    .map(({ day }) => day)
    .sort()
    .at(-1);
  const words = toIndexedWords([...texts, ...caseMessages]);
  return {
    tallies: days.flatMap(([day, some]) => tallyDay(some).map((tally) => ({ conversation_id, day, ...tally }))),
    wanted_options: days.flatMap(([day, some]) => listWanted(some).map((one) => ({ conversation_id, day, ...one }))),
    conversation_words: last_day ? [{ conversation_id, started_at, last_day, words }] : [],
    order_claims: hasMarkedLink ? [{ mark: toMark(conversation_id), conversation_id, chatted_at: started_at }] : [],
  };
}

/** What the desk adds, such as a case that was opened after midnight, goes with the question before it. */
function groupByDay(turns: Turn[]): Map<string, Turn[]> {
  const days = new Map<string, Turn[]>();
  let current: Turn[] = [];
  for (const turn of turns) {
    if (turn.isQuestion) {
      current = days.get(turn.day) ?? [];
      days.set(turn.day, current);
    }
    current.push(turn);
  }
  return days;
}

function tallyDay(turns: Turn[]): Pick<TallyRow, "name" | "detail" | "count">[] {
  const questions = turns.filter(({ isQuestion }) => isQuestion);
  const counts: [CountName, number][] = [
    [judgeOutcome(turns, questions), 1],
    ["turns", questions.length],
    ["claude_turns", questions.filter(({ mode }) => mode === "claude").length],
    ["direct_turns", questions.filter(({ mode }) => mode === "direct").length],
    ["rated_up", questions.filter(({ rating }) => rating === "up").length],
    ["rated_down", questions.filter(({ rating }) => rating === "down").length],
  ];
  return [
    ...counts.filter(([, count]) => count > 0).map(([name, count]) => ({ name, detail: "", count })),
    ...[...new Set(questions.flatMap(listTopics))].map((detail) => ({ name: "topic" as const, detail, count: 1 })),
  ];
}

/** A shopper who was left with only the offer of a person, and did not take it, got no answer. */
function judgeOutcome(turns: Turn[], questions: Turn[]): Outcome {
  const isCase = (part: Part): boolean => part.type === "notice" && part.code === "case_opened";
  if (turns.some(({ parts }) => parts.some(isCase))) return "handed";
  const last = new Set(questions.at(-1)?.parts.map(({ type }) => type));
  const hasRecords = last.has("products") || last.has("quote") || last.has("order");
  const isLeftWaiting = last.size === 0 || (!hasRecords && (last.has("handoff") || last.has("order_form")));
  return isLeftWaiting || questions.some(({ gap }) => gap) ? "unanswered" : "answered";
}

/** A topic is a fixed name or one of the store's headings. A passage that was only the closest says little of it. */
function listTopics({ parts, gap }: Turn): string[] {
  const named = parts.flatMap((part) => (part.type === "notice" && NOTICE_TOPICS[part.code]) || []);
  const quote = gap ? undefined : parts.find((part) => part.type === "quote");
  const cards = listCards({ parts });
  const topics = [
    ...named,
    quote?.heading || quote?.page,
    parts.some(({ type }) => type === "order" || type === "order_form") && "An order's status",
    cards.length > 0 && named.length === 0 && "A product's details",
    cards.some(({ estimate }) => estimate) && "Prices for a quantity",
  ];
  return topics.flatMap((topic) => (topic ? toLabel(topic) : []));
}

/** Among several cards, one that is sold out is not what the shopper wanted, unless they all are. */
function listWanted(turns: Turn[]): Pick<EarningsTables["wanted_options"], "label" | "stock">[] {
  const wanted = new Map<string, Lack>();
  for (const cards of turns.map(listCards)) {
    const [card] = cards;
    const lack = card && cards.every(findLack) && findLack(card);
    if (lack) wanted.set(toLabel([card.title, card.choice?.label].filter(Boolean).join(", ")), lack);
  }
  return [...wanted].map(([label, stock]) => ({ label, stock }));
}

function findLack({ choice, available }: Card): Lack | undefined {
  if (choice?.stock === "sold_out" || choice?.stock === "not_made") return choice.stock;
  return available === false ? "sold_out" : undefined;
}

/** One value that PostgreSQL refused would stop every summary behind it. */
function toLabel(text: string): string {
  return cut(printable(text), MAX_LABEL_LENGTH);
}

function listCards({ parts }: Pick<Turn, "parts">): Card[] {
  return parts.find((part) => part.type === "products")?.products ?? [];
}
