// One turn, from request to `done`. It knows nothing of HTTP, so the route and the terminal share it.

import type { NoticeCode } from "../../tools/notices.ts";
import type { Part } from "../../tools/parts.ts";
import { errorMessage } from "../input-error.ts";
import type { Meter } from "../meter/meter.ts";
import type { Shop } from "../shop/open.ts";
import { claimTurn, createTurnId, openConversation, saveTurn } from "./conversations.ts";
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
import type { Turn } from "./turn.ts";

export interface Asker {
  shop: Shop;
  /** Null when there is no API key. */
  meter: Meter | null;
  /** How long a shopper waits for Claude before direct mode answers, if not the usual time. */
  deadlineMs?: number;
}

/** The notices that mean "the records had no answer", which the founder may want to mend. */
const GAPS: NoticeCode[] = ["no_products", "not_listed", "not_covered"];

/** Never throws. It starts with `conversation`, ends with `done`, and always has something in between. */
export async function* answer(asker: Asker, request: AskRequest, visitor: string): AsyncGenerator<Part> {
  const { shop } = asker;
  let sent = 0;
  try {
    for await (const part of answerOnRecord(asker, request, visitor)) {
      sent++;
      yield part;
    }
  } catch (error) {
    shop.log.error({ cause: errorMessage(error) }, "A turn failed, and was answered without the model and not kept");
    if (sent === 0) yield { type: "conversation", id: request.conversation ?? "" };
    // Past the `conversation` part, the shopper has some of their answer already.
    yield* sent > 1 ? apology(shop, request) : answerOffRecord(shop, request, visitor);
    yield { type: "done", mode: "direct" };
  }
}

/** For a caller with nobody to stream to. */
export async function wholeAnswer(asker: Asker, request: AskRequest, visitor: string): Promise<Part[]> {
  const parts: Part[] = [];
  for await (const part of answer(asker, request, visitor)) parts.push(part);
  return parts;
}

async function* answerOnRecord(asker: Asker, request: AskRequest, visitor: string): AsyncGenerator<Part> {
  const { shop } = asker;
  const { verdict, emailHash } = await readIdentity(shop, request.identity);
  const conversation = await openConversation(shop, request, visitor, emailHash ?? null);
  const id = createTurnId(conversation, request.requestId);
  yield { type: "conversation", id: conversation.token, turn: request.requestId ? id : undefined, identity: verdict };

  const { turn, question } = startTurn(shop, request, { id, visitor, emailHash, conversation });
  const isFirstAttempt = await claimTurn(shop, conversation.id, id, question.message);
  const replayed = isFirstAttempt ? null : await replayTurn(shop, conversation.id, id);
  if (replayed) return yield* replayed;

  // A first attempt that died may already have paid for its calls, so the second makes none.
  const response = yield* respond(turn, question, isFirstAttempt ? asker : { ...asker, meter: null });
  const done: Part = { type: "done", mode: response.mode };
  await save(turn, question, response, done).catch((error: unknown) => {
    shop.log.error({ cause: errorMessage(error) }, "A turn was answered, but could not be kept");
  });
  shop.log.debug(
    { mode: response.mode, fallback: response.fallback, tools: turn.trace.map(({ name }) => name) },
    "A turn was answered",
  );
  yield done;
}

async function save(turn: Turn, question: Question, response: Response, done: Part): Promise<void> {
  const { reply } = turn;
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
  await saveTurn(turn.shop, turn.conversationId, turn.id, outcome, memory);
  await countRefusals(turn, response);
}
