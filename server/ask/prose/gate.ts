// Decides whether the model's own words reach the shopper. They go whole or not at all.

import { cut, printable } from "../../../tools/text/cut.ts";
import type { Turn } from "../turn.ts";
import { isAccountedFor } from "./check.ts";

const MAX_LENGTH = 1000;

export interface Verdict {
  shown?: string;
  /** Kept for the founder. */
  held?: string;
}

export function judgeProse(turn: Turn, prose: string | undefined, isAnsweredByCode: boolean): Verdict {
  const text = cut(printable(prose ?? ""), MAX_LENGTH);
  const level = turn.deps.config().verbs.tell_shopper;
  if (text === "" || level === 0) return {};
  // These turns have no prose at any level.
  const isSilent = isAnsweredByCode || turn.reading.bansProse || turn.trace.some(({ name }) => name === "quote_policy");
  if (isSilent || level === 1) return { held: text };
  return level === 3 || passesCheck(turn, text) ? { shown: text } : { held: text };
}

function passesCheck({ reply, memory, context, message }: Turn, text: string): boolean {
  const hasSearched = reply.ofType("products").length > 0;
  const ids = hasSearched ? reply.cards.map(({ id }) => id) : (memory.cardIds ?? []);
  const scene = {
    products: context.catalog.byIds(ids),
    showsAnOrder: reply.ofType("order").length > 0,
    question: message,
  };
  // A notice is about to say that the records have no answer, and prose could only contradict it.
  return !reply.hasClosingNotice && isAccountedFor(text, scene);
}
