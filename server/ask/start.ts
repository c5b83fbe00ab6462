// Reads a request into a turn, with what its conversation remembers.

import type { Conversation } from "../conversations/conversations.ts";
import { withoutExpired } from "./memory.ts";
import { type Question, readQuestion } from "./question.ts";
import { Reply } from "./reply.ts";
import type { AskRequest } from "./request.ts";
import { settingOf } from "./setting.ts";
import type { TurnDeps } from "./turn.ts";
import { publicContext, type Turn } from "./turn.ts";

interface Opening extends Pick<Turn, "id" | "visitor" | "emailHash"> {
  conversation: Pick<Conversation, "id" | "memory" | "caseReference">;
}

export function startTurn(
  deps: TurnDeps,
  request: AskRequest,
  { id, visitor, emailHash, conversation }: Opening,
): { turn: Turn; question: Question } {
  const context = publicContext(deps.store, deps.config());
  const memory = withoutExpired(conversation.memory, deps.now());
  const setting = settingOf(deps.config(), request.lang, conversation.caseReference);
  const question = readQuestion(request, { deps, memory, context, wording: setting.wording });
  const turn: Turn = {
    id,
    visitor,
    emailHash,
    deps,
    conversationId: conversation.id,
    message: question.message,
    reading: question.reading,
    memory,
    pageProductId: request.page ? context.catalog.atPage(request.page)?.id : memory.pageProductId,
    orderNumber: question.orderNumber ?? memory.waiting?.number,
    context: { ...context, isComparing: question.reading.compares },
    reply: new Reply(setting),
    trace: [],
  };
  return { turn, question };
}
