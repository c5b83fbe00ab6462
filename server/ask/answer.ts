// One turn, from request to `done`. It knows nothing of HTTP, so the route and the terminal share it.

import type { NoticeCode, Part } from "../../tools/parts.ts";
import { claimTurn, createTurnId, openConversation, saveTurn } from "../conversations/conversations.ts";
import { errorMessage } from "../errors.ts";
import { dayOf } from "../time.ts";
import { readIdentity } from "./identity.ts";
import { memoryAfter } from "./memory.ts";
import { answerOffRecord, apology } from "./off-record.ts";
import { keepShownOrders, waitingAfter } from "./orders.ts";
import type { Question } from "./question.ts";
import { countRefusals } from "./refusals.ts";
import { replayTurn } from "./replay.ts";
import type { AskRequest } from "./request.ts";
import { type Response, respond } from "./respond.ts";
import { startTurn } from "./start.ts";
import type { Turn, TurnDeps } from "./turn.ts";

/** The notices that mean "the records had no answer", which the founder may want to fix. */
const GAPS: NoticeCode[] = ["no_products", "not_listed", "not_covered"];

/** Never throws. It starts with `conversation`, ends with `done`, and always has something in between. */
export async function* answer(deps: TurnDeps, request: AskRequest, visitor: string): AsyncGenerator<Part> {
  let sent = 0;
  try {
    for await (const part of answerOnRecord(deps, request, visitor)) {
      sent++;
      yield part;
    }
  } catch (error) {
    deps.log.error({ cause: errorMessage(error) }, "A turn failed, and was answered without the model and not kept");
    if (sent === 0) yield { type: "conversation", id: request.conversation ?? "" };
    // Past the `conversation` part, the shopper has some of their answer already.
    yield* sent > 1 ? apology(deps, request) : answerOffRecord(deps, request, visitor);
    yield { type: "done", mode: "direct" };
  }
}

/** For a caller with nobody to stream to. */
export async function wholeAnswer(deps: TurnDeps, request: AskRequest, visitor: string): Promise<Part[]> {
  const parts: Part[] = [];
  for await (const part of answer(deps, request, visitor)) parts.push(part);
  return parts;
}

async function* answerOnRecord(deps: TurnDeps, request: AskRequest, visitor: string): AsyncGenerator<Part> {
  const { verdict, emailHash } = await readIdentity(deps, request.identity);
  const conversation = await openConversation(deps, {
    token: request.conversation,
    requestId: request.requestId,
    visitor,
    identity: emailHash ?? null,
  });
  const id = createTurnId(conversation, request.requestId);
  yield { type: "conversation", id: conversation.token, turn: request.requestId ? id : undefined, identity: verdict };

  const { turn, question } = startTurn(deps, request, { id, visitor, emailHash, conversation });
  const now = deps.now();
  const day = dayOf(now, deps.config().store.timezone);
  const isFirstAttempt = await claimTurn(deps.state.db, {
    id,
    conversation_id: conversation.id,
    day,
    message: question.message,
    started_at: now,
  });
  const replayed = isFirstAttempt ? null : await replayTurn(deps, conversation.id, id);
  if (replayed) return yield* replayed;

  // A first attempt that died may already have paid for its calls, so the second makes none.
  const response = yield* respond(turn, question, isFirstAttempt ? deps : { ...deps, meter: null });
  const done: Part = { type: "done", mode: response.mode };
  await save(turn, question, response, done).catch((error: unknown) => {
    deps.log.error({ cause: errorMessage(error) }, "A turn was answered, but could not be kept");
  });
  deps.log.debug(
    { mode: response.mode, fallback: response.fallback, tools: turn.trace.map(({ name }) => name) },
    "A turn was answered",
  );
  yield done;
}

async function save(turn: Turn, question: Question, response: Response, done: Part): Promise<void> {
  const { id, conversationId, reply, deps } = turn;
  const outcome = {
    parts: JSON.stringify([...reply.parts, done]),
    mode: response.mode,
    fallback: response.fallback ?? null,
    gap: reply.ofType("notice").find(({ code }) => GAPS.includes(code))?.code ?? null,
    held_prose: response.heldProse ?? null,
    trace: JSON.stringify(turn.trace),
  };
  const memory = memoryAfter(turn, waitingAfter(turn, question.pieces));
  await keepShownOrders(turn);
  await saveTurn(deps.state.db, { id, conversationId, outcome, memory }, deps.now());
  await countRefusals(turn, response);
}
