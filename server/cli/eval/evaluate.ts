// Runs a question file against a store, and leaves nothing behind but what it spent.

import type { Part } from "../../../tools/parts.ts";
import { buildToolContext, type TurnDeps } from "../../ask/context.ts";
import { askRequest } from "../../ask/request.ts";
import { runTurn } from "../../ask/turn.ts";
import { findConversationIn } from "../../conversations/conversations.ts";
import { type StateDb, withTempState } from "../../db/state.ts";
import { checkAnswer, summarizeShown } from "./check-answer.ts";
import type { Question } from "./questions.ts";
import { buildReport, type EvalReport, type EvalTurn, type QuestionResult } from "./report.ts";

export async function evaluate(deps: TurnDeps, questions: Question[], threshold: number): Promise<EvalReport> {
  const results: QuestionResult[] = [];
  await withTempState(async (state) => {
    const evalDeps = { ...deps, state, ledgerDb: deps.state.db };
    for (const question of questions) results.push(await runQuestion(evalDeps, question));
  });
  return buildReport(results, deps.meter?.hasKey() ? deps.config().model : null, threshold);
}

/** A page that is no product's would be ignored in silence, and its question would miss for no visible reason. */
export function findUnknownPages(deps: TurnDeps, questions: Question[]): Question[] {
  const { catalog } = buildToolContext(deps);
  return questions.filter(({ page }) => page && !catalog.atPage(page));
}

/** Its state database is thrown away. Its meter is the real store's, and writes to `ledgerDb`. */
interface EvalDeps extends TurnDeps {
  ledgerDb: StateDb;
}

async function runQuestion(deps: EvalDeps, question: Question): Promise<QuestionResult> {
  const { line, ask, page, lang } = question;
  // Each question is one shopper, with a shopper's own cap and tries at a proof.
  const visitor = { id: deps.hash("visitor", `eval ${line} ${ask}`) };
  const turns: EvalTurn[] = [];
  let parts: Part[] = [];
  for (const message of [...(question.after ?? []), ask]) {
    const conversation = parts.find((part) => part.type === "conversation")?.id;
    const request = askRequest.parse({ message, page, lang, conversation });
    const { received, ...times } = await collectWithTimes(runTurn(deps, request, visitor));
    parts = received;
    turns.push({ message, ...(await readTurnOutcome(deps, parts)), ...times });
  }
  const shown = summarizeShown(parts);
  const checks = checkAnswer(question, shown);
  // A turn that failed offers a person and shows nothing, which some questions would take for the right answer.
  if (shown.notices.includes("failed")) checks[0]?.faults.push("the turn failed");
  return { line, ask, isRight: checks.every(({ faults }) => faults.length === 0), checks, shown, turns };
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

async function readTurnOutcome(deps: EvalDeps, parts: Part[]): Promise<Omit<EvalTurn, "message" | keyof Times>> {
  const conversation = await findConversationIn(deps.state.db, parts);
  const turn = await deps.state.db
    .selectFrom("turns")
    .select(["id", "mode", "fallback"])
    .where("conversation_id", "=", conversation?.id ?? "")
    .orderBy("position", "desc")
    .executeTakeFirst();
  const calls = await deps.ledgerDb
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
