// One turn, from request to `done`. It knows nothing of HTTP, so the route and the terminal share it.

import { type NoticeCode, notice } from "../../tools/notices.ts";
import type { Part } from "../../tools/parts.ts";
import { messageOf } from "../input-error.ts";
import type { Meter } from "../meter/meter.ts";
import type { Shop } from "../shop/open.ts";
import { type Conversation, claimTurn, openConversation, saveTurn, turnIdOf } from "./conversations.ts";
import { readIdentity } from "./identity.ts";
import { memoryAfter, withoutExpired } from "./memory.ts";
import { keepShownOrders, waitingAfter } from "./orders.ts";
import { type Question, readQuestion } from "./question.ts";
import { countRefusals } from "./refusals.ts";
import { replayTurn } from "./replay.ts";
import { Reply } from "./reply.ts";
import type { AskRequest } from "./request.ts";
import { type Response, respond } from "./respond.ts";
import { handoffFor, inWords, settingOf } from "./setting.ts";
import { publicContext, type Turn } from "./turn.ts";

export interface Asker {
  shop: Shop;
  /** Null when there is no API key. */
  meter: Meter | null;
  /** How long a shopper waits for Claude before direct mode answers, if not the usual time. */
  deadlineMs?: number;
}

interface Opening {
  /** The turn's. */
  id: string;
  visitor: string;
  emailHash: string | undefined;
  conversation: Conversation;
}

/** The notices that mean "the records had no answer", which the founder may want to mend. */
const GAPS: NoticeCode[] = ["no_products", "not_listed", "not_covered"];

/** Never throws. It starts with `conversation`, ends with `done`, and always has something in between. */
export async function* answer(asker: Asker, request: AskRequest, visitor: string): AsyncGenerator<Part> {
  const { shop } = asker;
  let conversation: Conversation | undefined;
  try {
    const { verdict, emailHash } = await readIdentity(shop, request.identity);
    conversation = await openConversation(shop, request, visitor, emailHash ?? null);
    const id = turnIdOf(conversation, request.requestId);
    yield { type: "conversation", id: conversation.token, turn: request.requestId ? id : undefined, identity: verdict };
    yield* answerOnce(asker, request, { id, visitor, emailHash, conversation });
  } catch (error) {
    shop.log.error({ cause: messageOf(error) }, "A turn failed");
    const setting = settingOf(shop.config, request.lang);
    if (!conversation) yield { type: "conversation", id: request.conversation ?? "" };
    yield inWords(notice("failed"), setting);
    yield handoffFor(setting);
    yield { type: "done", mode: "direct" };
  }
}

async function* answerOnce(
  asker: Asker,
  request: AskRequest,
  { id, visitor, emailHash, conversation }: Opening,
): AsyncGenerator<Part> {
  const { shop } = asker;
  const context = publicContext(shop);
  const memory = withoutExpired(conversation.memory, shop.now());
  const setting = settingOf(shop.config, request.lang, conversation.caseReference);
  const question = readQuestion(request, { shop, memory, context, wording: setting.wording });
  const isFirstAttempt = await claimTurn(shop, conversation.id, id, question.message);
  const replayed = isFirstAttempt ? null : await replayTurn(shop, conversation.id, id);
  if (replayed) return yield* replayed;

  const turn: Turn = {
    shop,
    id,
    conversationId: conversation.id,
    visitor,
    emailHash,
    message: question.message,
    reading: question.reading,
    memory,
    pageProductId: request.page ? context.catalog.atPage(request.page)?.id : memory.pageProductId,
    orderNumber: question.orderNumber ?? memory.waiting?.number,
    context: { ...context, isComparing: question.reading.compares },
    reply: new Reply(setting),
    trace: [],
  };
  // A first attempt that died may already have paid for its calls, so the second makes none.
  const response = yield* respond(turn, question, isFirstAttempt ? asker : { ...asker, meter: null });
  const done: Part = { type: "done", mode: response.mode };
  await save(turn, question, response, done);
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
