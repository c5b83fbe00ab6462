// One turn, from request to `done`. It knows nothing of HTTP, so the route and the terminal share it.

import { type NoticeCode, notice } from "../../tools/notices.ts";
import type { Part } from "../../tools/parts.ts";
import { messageOf } from "../input-error.ts";
import { wordingFor } from "../languages/wording.ts";
import type { Meter } from "../meter/meter.ts";
import type { Shop } from "../shop/open.ts";
import { type Conversation, claimTurn, openConversation, saveTurn, turnIdOf } from "./conversations.ts";
import { memoryAfter, withoutExpired } from "./memory.ts";
import { waitingAfter } from "./orders.ts";
import { type Question, readQuestion } from "./question.ts";
import { replayTurn } from "./replay.ts";
import { inWords, Reply } from "./reply.ts";
import type { AskRequest } from "./request.ts";
import { type Response, respond } from "./respond.ts";
import { publicContext, type Turn } from "./turn.ts";

export interface Asker {
  shop: Shop;
  /** Null when there is no API key. */
  meter: Meter | null;
}

/** The notices that mean "the records had no answer", which the founder may want to mend. */
const GAPS: NoticeCode[] = ["no_products", "not_listed", "not_covered"];

/** Never throws. It starts with `conversation`, ends with `done`, and always has something in between. */
export async function* answer(asker: Asker, request: AskRequest, visitor: string): AsyncGenerator<Part> {
  const { shop } = asker;
  let conversation: Conversation | undefined;
  try {
    conversation = await openConversation(shop, request, visitor);
    yield { type: "conversation", id: conversation.token };
    yield* answerOnce(asker, request, visitor, conversation);
  } catch (error) {
    shop.log.error({ cause: messageOf(error) }, "A turn failed");
    if (!conversation) yield { type: "conversation", id: request.conversation ?? "" };
    yield inWords(notice("failed"), wordingFor(shop.config, request.lang));
    yield { type: "handoff", contact: shop.config.store.contact };
    yield { type: "done", mode: "direct" };
  }
}

async function* answerOnce(
  { shop, meter }: Asker,
  request: AskRequest,
  visitor: string,
  conversation: Conversation,
): AsyncGenerator<Part> {
  const context = publicContext(shop);
  const memory = withoutExpired(conversation.memory, shop.now());
  const question = readQuestion(shop, request, memory, context.catalog);
  const id = turnIdOf(conversation, request.requestId);
  const isFirstAttempt = await claimTurn(shop, conversation.id, id, question.message);
  const replayed = isFirstAttempt ? null : await replayTurn(shop, conversation.id, id);
  if (replayed) return yield* replayed;

  const turn: Turn = {
    shop,
    id,
    conversationId: conversation.id,
    visitor,
    message: question.message,
    reading: question.reading,
    memory,
    pageProductId: request.page ? context.catalog.atPage(request.page)?.id : memory.pageProductId,
    orderNumber: question.orderNumber ?? memory.waiting?.number,
    context,
    reply: new Reply(shop.config.store.contact, wordingFor(shop.config, request.lang)),
    trace: [],
  };
  // A first attempt that died may already have paid for its calls, so the second makes none.
  const response = yield* respond(turn, question, isFirstAttempt ? meter : null);
  const done: Part = { type: "done", mode: response.mode };
  await save(turn, question, response, done);
  yield done;
}

function save(turn: Turn, question: Question, response: Response, done: Part): Promise<void> {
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
  return saveTurn(turn.shop, turn.conversationId, turn.id, outcome, memory);
}
