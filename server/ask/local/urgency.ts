// Whether a message to the store asks for a refund, a cancellation or a change, by the chat's own reading of intent.

import { setImmediate as nextTurnOfLoop } from "node:timers/promises";
import { sentencesOf } from "../../../tools/text/cut.ts";
import { buildToolContext, type Turn, type TurnDeps } from "../context.ts";
import { readQuestion } from "../question.ts";
import { LIKELY } from "./handler.ts";
import { type Clause, readMessage } from "./intent.ts";

const MAX_SENTENCES = 16;

/** The chat reads only the two ends of a long message. In a letter the request may be anywhere, so each sentence is read. */
export async function asksForChange(deps: TurnDeps, message: string): Promise<boolean> {
  const sentences = sentencesOf(message);
  const texts = [message, ...sentences.slice(0, MAX_SENTENCES / 2), ...sentences.slice(-MAX_SENTENCES / 2)];
  for (const text of new Set(texts.filter(Boolean))) {
    if ((await readMessage(startReading(deps, text))).some(wantsChange)) return true;
    await nextTurnOfLoop();
  }
  return false;
}

function wantsChange({ intent, odds }: Clause): boolean {
  return intent === "action" || odds.action >= LIKELY;
}

/** A turn that is only read: it belongs to no conversation, and is neither answered nor stored. */
function startReading(deps: TurnDeps, message: string): Turn {
  const request = { message, conversation: undefined, page: undefined, lang: undefined };
  const question = readQuestion(request, deps, {}, buildToolContext(deps));
  const nobody = {
    id: "",
    token: "",
    conversationId: "",
    caseReference: null,
    visitor: { id: "" },
    emailHash: undefined,
  };
  const context = buildToolContext(deps, question.language);
  return { ...nobody, ...question, deps, context, lang: undefined, memory: {}, calls: [] };
}
