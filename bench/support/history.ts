import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Insertable } from "kysely";
import { askRequest } from "../../server/ask/request.ts";
import { collectTurn } from "../../server/ask/turn.ts";
import { summarizeConversations } from "../../server/conversations/summaries.ts";
import { withTempState } from "../../server/db/state.ts";
import type { LedgerRow } from "../../server/db/state-tables/limits.ts";
import { DEMO_FOLDER } from "../../server/package.ts";
import type { Resources } from "../../server/setup/services.ts";
import { DAY_MS, toStoreDay } from "../../server/time.ts";
import { millisecondsFor } from "./report.ts";
import { shopWith } from "./stage.ts";

const BATCH_SIZE = 900;
const QUESTIONS = [
  "insulated bottles",
  "Can I return printed items?",
  "250 Market Totes",
  "Do you ship to Canada?",
  "hoodies",
];

/** As long and as scattered as the real ones. */
export function toId(kind: string, number: number): string {
  return createHash("sha256").update(`${kind}${number}`).digest("base64url");
}

/**
 * The demo's store, with three turns a conversation and one call a turn, over 30 days. Each message has its own words,
 * each answer is one that the demo really gives, and one turn in seven is unanswered.
 */
export async function shopWithHistory(turns: number, databaseUrl?: string): Promise<Resources> {
  const shop = await shopWith([join(DEMO_FOLDER, "exports")], {}, databaseUrl);
  const answers = await collectAnswers(shop);
  const end = shop.now();
  for (let first = 0; first < turns; first += BATCH_SIZE) {
    const numbers = Array.from({ length: Math.min(BATCH_SIZE, turns - first) }, (_, index) => first + index);
    const times = numbers.map((n) => end - (29 - Math.floor((n * 30) / turns)) * DAY_MS - turns + n);
    await insertTurns(shop, numbers, times, answers);
  }
  const indexingMs = await millisecondsFor(() => summarizeConversations(shop.state));
  console.log(
    `${turns} turns were indexed on ${databaseUrl ? "PostgreSQL" : "SQLite"} in ${(indexingMs / 1000).toFixed(0)} s`,
  );
  return shop;
}

function collectAnswers(shop: Resources): Promise<string[]> {
  return withTempState(async (state) => {
    const answers: string[] = [];
    for (const message of QUESTIONS) {
      const parts = await collectTurn({ ...shop, state, meter: null }, askRequest.parse({ message }), { id: "bench" });
      answers.push(JSON.stringify(parts.slice(1)));
    }
    return answers;
  });
}

async function insertTurns({ state }: Resources, numbers: number[], times: number[], answers: string[]): Promise<void> {
  const turns = numbers.map((n, index) => ({
    id: toId("turn", n),
    conversation_id: toId("conversation", Math.floor(n / 3)),
    position: 1 + (n % 3),
    day: toStoreDay(times[index] ?? 0, "UTC"),
    message: `do you have model ${n} in size ${n % 11}${n % 20 ? "" : " 赤いマグカップ"}`,
    parts: answers[n % answers.length],
    mode: "claude" as const,
    gap: n % 7 ? null : "no_products",
    rating: n % 50 ? null : ("down" as const),
    started_at: times[index] ?? 0,
  }));
  const conversations = turns
    .filter(({ position }) => position === 1)
    .map(({ conversation_id: id, started_at }) => ({ id, memory: "{}", started_at, updated_at: started_at }));
  const call = { visitor: "v", model: "m", hold_micros: 2000, outcome: "usage", cost_micros: 400 } as const;
  const calls = turns.map(({ id, day, started_at }): Insertable<LedgerRow> => {
    return { ...call, id, day, turn_id: id, reserved_at: started_at, expires_at: started_at };
  });
  await state.db.insertInto("conversations").values(conversations).execute();
  await state.db.insertInto("turns").values(turns).execute();
  await state.db.insertInto("ledger").values(calls).execute();
}
