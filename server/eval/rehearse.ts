// Asks one question through the code that answers shoppers.

import type { Part } from "../../tools/parts.ts";
import { type Asker, answer } from "../ask/answer.ts";
import { findConversation } from "../ask/conversations.ts";
import { askRequest } from "../ask/request.ts";
import type { StateDb } from "../state/open.ts";
import { type Check, checkAnswer, type Shown, summarizeShown } from "./judge.ts";
import type { Question } from "./questions.ts";

/** Its shop has a state database that is thrown away. Its meter is the real shop's, and writes to `ledgerDb`. */
export interface EvalDeps extends Asker {
  ledgerDb: StateDb;
}

export interface EvalTurn {
  message: string;
  mode: "direct" | "claude";
  /** Why Claude did not answer, when it was meant to. */
  fallback: string | null;
  calls: number;
  costMicros: number;
  /** Until the shopper has something to read. */
  firstPartMs: number;
  doneMs: number;
}

export interface QuestionResult {
  line: number;
  ask: string;
  isRight: boolean;
  checks: Check[];
  shown: Shown;
  /** The earlier turns, then the one that was judged. */
  turns: EvalTurn[];
}

export async function runQuestion(stage: EvalDeps, question: Question): Promise<QuestionResult> {
  const { line, ask, page, lang } = question;
  // Each question is one shopper, with a shopper's own cap and tries at a proof.
  const visitor = stage.shop.hash("visitor", `eval ${line} ${ask}`);
  const turns: EvalTurn[] = [];
  let parts: Part[] = [];
  for (const message of [...(question.after ?? []), ask]) {
    const request = askRequest.parse({ message, page, lang, conversation: tokenIn(parts) });
    const { received, ...times } = await collectWithTimes(answer(stage, request, visitor));
    parts = received;
    turns.push({ message, ...(await readTurnOutcome(stage, parts)), ...times });
  }
  const shown = summarizeShown(parts);
  const checks = checkAnswer(question, shown);
  // A turn that failed offers a person and shows nothing, which some questions would take for the right answer.
  if (shown.notices.includes("failed")) checks[0]?.faults.push("the turn failed");
  return { line, ask, isRight: checks.every(({ faults }) => faults.length === 0), checks, shown, turns };
}

function tokenIn(parts: Part[]): string | undefined {
  return parts.find((part) => part.type === "conversation")?.id;
}

type Times = Pick<EvalTurn, "firstPartMs" | "doneMs">;

async function collectWithTimes(stream: AsyncIterable<Part>): Promise<Times & { received: Part[] }> {
  const startedAt = performance.now();
  const received: Part[] = [];
  let firstPartMs: number | undefined;
  let doneMs = 0;
  for await (const part of stream) {
    received.push(part);
    doneMs = Math.round(performance.now() - startedAt);
    if (part.type !== "conversation" && part.type !== "status") firstPartMs ??= doneMs;
  }
  return { received, firstPartMs: firstPartMs ?? doneMs, doneMs };
}

async function readTurnOutcome(stage: EvalDeps, parts: Part[]): Promise<Omit<EvalTurn, "message" | keyof Times>> {
  const conversation = await findConversation(stage.shop, tokenIn(parts) ?? "");
  const turn = await stage.shop.state.db
    .selectFrom("turns")
    .select(["id", "mode", "fallback"])
    .where("conversation_id", "=", conversation?.id ?? "")
    .orderBy("position", "desc")
    .executeTakeFirst();
  const calls = await stage.ledgerDb
    .selectFrom("ledger")
    .select("cost_micros")
    .where("turn_id", "=", turn?.id ?? "")
    .where("outcome", "<>", "free")
    .execute();
  return {
    mode: turn?.mode ?? "direct",
    fallback: turn?.fallback ?? null,
    calls: calls.length,
    costMicros: calls.reduce((sum, call) => sum + call.cost_micros, 0),
  };
}
