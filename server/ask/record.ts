// Stores a turn: claimed before it runs, and saved once it is answered. So a repeated request gets the first one's
// answer, and costs nothing.

import { setTimeout as pause } from "node:timers/promises";
import type { NoticeCode, Part } from "../../tools/parts.ts";
import { offeredTools } from "../../tools/registry.ts";
import { scan } from "../conversations/masking.ts";
import { createProofFilter } from "../conversations/proofs.ts";
import { claimTurn, type StoredAnswer, saveTurn } from "../conversations/turns.ts";
import type { TurnRow } from "../db/state-tables/conversations.ts";
import { countRefusal, type Guard } from "../guards/refusals.ts";
import { countStored } from "../guards/storage.ts";
import { toStoreDay } from "../time.ts";
import type { Fallback } from "./claude/plan.ts";
import type { Turn } from "./context.ts";
import { cleanSentence, isShownAtLevel3, type Plan } from "./draw.ts";
import { remember, sealMemory } from "./memory.ts";
import { keepShownOrders, stillWaiting } from "./proof/orders.ts";

/** Longer than any turn can run. */
const TURN_LIFETIME_MS = 60_000;
const POLL_MS = 100;
/** The notices that mean "the records had no answer", which the founder may want to fix. */
const GAPS: NoticeCode[] = ["no_products", "not_listed", "not_covered", "unsure"];

export interface Outcome extends Plan {
  fallback?: Fallback;
  /** What Claude wrote in place of an Answer. */
  strayText?: string;
}

/** False when this turn has been started before. */
export function claim({ deps, id, conversationId, message, kept = message }: Turn): Promise<boolean> {
  const now = deps.now();
  const day = toStoreDay(now, deps.config().store.timezone);
  return claimTurn(deps.state.db, { id, conversation_id: conversationId, day, message: kept, started_at: now });
}

/** Waits for the first attempt, which another process may be running. Null if that one died. */
export async function replay({ deps, id, conversationId }: Turn): Promise<Part[] | null> {
  while (true) {
    const first = await deps.state.db
      .selectFrom("turns")
      .select(["parts", "started_at"])
      .where("id", "=", id)
      .executeTakeFirstOrThrow();
    if (first.parts) return (await createProofFilter(deps, conversationId))(JSON.parse(first.parts));
    if (deps.now() > first.started_at + TURN_LIFETIME_MS) return null;
    await pause(POLL_MS);
  }
}

export async function save(turn: Turn, outcome: Outcome, parts: Part[]): Promise<void> {
  const { id, conversationId, deps, calls } = turn;
  const { answer, by, fallback = null } = outcome;
  const mode = by === "claude" ? "claude" : "direct";
  const row = {
    parts: JSON.stringify(parts.map(withoutPossiblePhone)),
    mode,
    fallback,
    gap: findGap(parts),
    trace: JSON.stringify(calls.map(({ result: _, ...call }) => call)),
    ...describeForFounder(turn, outcome, parts),
  } as const;
  const memory = sealMemory({ ...remember(turn, answer, parts), waiting: stillWaiting(turn, parts) }, turn.token);
  await keepShownOrders(turn, parts);
  await saveTurn(deps.state.db, { id, conversationId, outcome: row, memory }, deps.now());
  // The message is there twice, since its words are also kept for the console's search.
  const stored = [turn.message, turn.message, JSON.stringify(memory), ...Object.values(row)];
  await countStored(deps, turn.visitor, stored.join(""));
  for (const guard of listRefusals(turn, outcome)) await countRefusal(deps, guard);
  deps.log.debug({ mode, fallback, tools: calls.map(({ name }) => name) }, "A turn was answered");
}

/** The form shows the shopper the digits that they typed, which may be their phone and no order's number. */
function withoutPossiblePhone(part: Part): Part {
  const isUnsafe = part.type === "order_form" && part.number && scan(part.number).masked !== part.number;
  return isUnsafe ? { type: "order_form" } : part;
}

export function findGap(parts: Part[]): NoticeCode | null {
  return parts.flatMap((part) => (part.type === "notice" && GAPS.includes(part.code) ? part.code : []))[0] ?? null;
}

/** The Answer, and any words of the model's that the shopper did not get. Level 0 keeps none of its words. */
function describeForFounder({ deps }: Turn, outcome: Outcome, parts: Part[]): Pick<TurnRow, "answer" | "held_prose"> {
  const keepsWords = deps.config().verbs.tell_shopper > 0;
  const sentence = keepsWords ? cleanSentence(outcome.answer.sentence || (outcome.strayText ?? "")) : "";
  const stored: StoredAnswer = { ...outcome.answer, sentence, isShownAtLevel3: isShownAtLevel3(outcome, parts) };
  const wasShown = parts.some(({ type }) => type === "text");
  return { answer: outcome.by === "code" ? null : JSON.stringify(stored), held_prose: (!wasShown && sentence) || null };
}

function listRefusals({ deps, calls }: Turn, { fallback }: Outcome): Guard[] {
  const offered = new Set<string>(offeredTools(deps.config().verbs).map(({ name }) => name));
  const guards = calls.filter(({ name, by }) => by === "claude" && !offered.has(name)).map((): Guard => "verb");
  if (fallback === "out_of_calls") guards.push("step_limit");
  if (fallback?.endsWith("_cap")) guards.push("cap");
  return guards;
}
