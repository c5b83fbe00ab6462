// A turn that Claude takes. Code then checks it against the question, and direct mode answers what was left out.

import { readFilters } from "../../tools/catalog/filters.ts";
import type { Part } from "../../tools/parts.ts";
import { notice } from "../../tools/parts.ts";
import { contentTermsOf } from "../../tools/text/terms.ts";
import type { TracedCall } from "../conversations/conversations.ts";
import { readTurns } from "../conversations/conversations.ts";
import type { Meter } from "../meter/meter.ts";
import { runAgent } from "./agent.ts";
import { plainOf } from "./cue.ts";
import { OPENS_A_QUESTION } from "./cues.ts";
import { answerDirectly } from "./direct/answer.ts";
import { pointsAtAProduct } from "./direct/subjects.ts";
import { judgeProse } from "./prose/gate.ts";
import type { Reply } from "./reply.ts";
import type { Response } from "./respond.ts";
import { type Clause, hasRoute } from "./router.ts";
import type { Turn } from "./turn.ts";

const TURNS_IN_HISTORY = 6;

export async function* withClaude(
  turn: Turn,
  open: Clause[],
  meter: Meter,
  deadlineMs?: number,
): AsyncGenerator<Part, Response> {
  const { reply } = turn;
  const history = await readTurns(turn.deps.state.db, turn.conversationId, TURNS_IN_HISTORY);
  const ending = yield* runAgent(turn, history, meter, deadlineMs);
  const prose = ending.kind === "answered" ? ending.prose : undefined;
  const reason = ending.kind === "fall_back" ? ending.reason : undefined;

  const missed = open.filter((clause) => isMissed(turn, clause, reason !== undefined));
  const { shown, held } = judgeProse(turn, prose, missed.length > 0);
  if (shown) yield* reply.show({ type: "text", text: shown });
  const hasDrawn = turn.trace.some((call) => call.by === "claude" && drewSomething(reply, call));
  if ((shown || hasDrawn) && missed.length === 0) {
    if (hasRoute(open, "help")) yield* reply.show(notice("help"));
    return { mode: "claude", fallback: reason, heldProse: held };
  }
  yield* answerDirectly(turn, hasDrawn ? missed : open);
  return { mode: "direct", fallback: reason ?? "unanswered", heldProse: held };
}

/** Reading the passages shows the shopper nothing, and neither does a call that failed. */
function drewSomething(reply: Reply, call: TracedCall): boolean {
  return !call.isError && (call.name !== "quote_policy" || hasPolicyAnswer(reply));
}

function hasPolicyAnswer(reply: Reply): boolean {
  return reply.ofType("quote").length > 0 || reply.ofType("notice").some(({ code }) => code === "not_covered");
}

/** A clause that the model left without its quote, order, form or cards. */
function isMissed(turn: Turn, { route, text }: Clause, wasCutOff: boolean): boolean {
  const { reply, reading, trace } = turn;
  if (route === "policy") return !hasPolicyAnswer(reply);
  if (route === "order") return reply.ofType("order").length + reply.ofType("order_form").length === 0;
  if ((route !== "product" && route !== "unsure") || reply.cards.length > 0) return false;
  // An empty search is the model's answer only if it had the chance to try again, and a search was what was wanted.
  if (wasCutOff || (reply.hasClosingNotice && pointsAtAProduct(turn, text))) return true;
  const hasSearched = trace.some(({ name }) => name === "search_catalog");
  // A quote or a form ends the turn, so the model gets no later step for the other half of a question.
  if (hasSearched || !hasRoute(reading.clauses, "order", "policy")) return false;
  return route === "product" || (!hasRoute(reading.clauses, "order", "action") && asksOfAProduct(turn, text));
}

/** A question or a quantity, with a product in it. "The mug was a gift" is only a remark. */
function asksOfAProduct(turn: Turn, text: string): boolean {
  const asks = OPENS_A_QUESTION.test(plainOf(text)) || readFilters(text).quantity !== undefined;
  return asks && (turn.context.catalog.anyInATitle(contentTermsOf(text)) || pointsAtAProduct(turn, text));
}
