// Whether a message to the store asks for a refund, a cancellation or a change, by the chat's own reading of intent.

import { splitSentences } from "../../../tools/text/cut.ts";
import { buildToolContext, type TurnDeps } from "../context.ts";
import { readQuestion } from "../question.ts";
import { type Clause, LIKELY, readMessage } from "./intent.ts";

const MAX_SENTENCES = 16;

/** The chat reads only the two ends of a long message. In a letter the request may be anywhere, so each sentence is read. */
export async function asksForChange(deps: TurnDeps, message: string): Promise<boolean> {
  const sentences = splitSentences(message);
  const texts = [message, ...sentences.slice(0, MAX_SENTENCES / 2), ...sentences.slice(-MAX_SENTENCES / 2)];
  for (const text of new Set(texts.filter(Boolean))) {
    const question = readQuestion({ message: text }, deps, {}, buildToolContext(deps));
    const context = buildToolContext(deps, question.language);
    const reading = await readMessage({ ...question, deps, context, memory: {} });
    if (reading.some(wantsChange)) return true;
  }
  return false;
}

function wantsChange({ intent, odds }: Clause): boolean {
  return intent === "action" || odds.action >= LIKELY;
}
