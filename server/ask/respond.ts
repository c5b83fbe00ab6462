// Who answers a turn: code where it must, Claude where it can, and direct mode for whatever is left.

import { notice } from "../../tools/notices.ts";
import type { Part } from "../../tools/parts.ts";
import type { Meter } from "../meter/meter.ts";
import { type Fallback, runAgent } from "./agent.ts";
import type { Asker } from "./answer.ts";
import { readTurns } from "./conversations.ts";
import { answerDirectly } from "./direct/answer.ts";
import { openOrders } from "./orders.ts";
import { judgeProse } from "./prose/gate.ts";
import type { Question } from "./question.ts";
import type { Reply } from "./reply.ts";
import { type Clause, hasRoute } from "./router.ts";
import { settledAnswer } from "./settled.ts";
import { runDirectly, type TracedCall, type Turn } from "./turn.ts";

const TURNS_IN_HISTORY = 6;

export interface Response {
  mode: "direct" | "claude";
  fallback?: Fallback;
  heldProse?: string;
}

export async function* respond(
  turn: Turn,
  question: Question,
  { meter, deadlineMs }: Asker,
): AsyncGenerator<Part, Response> {
  const { reply, reading } = turn;
  yield* showStandingAnswers(turn);
  const proofParts = await openOrders(turn, question.pieces);
  const settled = question.picked ? undefined : settledAnswer(turn);
  yield* reply.show(...proofParts, ...(settled?.parts ?? []));

  const isAnswered = ({ route }: Clause): boolean =>
    route === "person" || (route === "order" && proofParts.length > 0) || settled?.routes.includes(route) === true;
  const open = reading.clauses.filter((clause) => !isAnswered(clause));
  let response: Response = { mode: "direct" };
  const wantsModel = meter && !question.isForCode && needsAModel(turn, open);
  if (question.picked) yield* showPicked(turn, question.picked);
  else if (wantsModel && !turn.shop.isPaused) response = yield* withClaude(turn, open, meter, deadlineMs);
  else yield* answerDirectly(turn, open);
  if (wantsModel && turn.shop.isPaused) response.fallback ??= "paused";

  if (reply.isEmpty) yield* reply.show(notice("help"));
  yield* reply.finish();
  return response;
}

/** A request to act or for a person gets the same answer in every mode, before anything else is tried. */
export function showStandingAnswers({ reply, reading }: Turn): Part[] {
  if (hasRoute(reading.clauses, "action")) return reply.show(notice("cannot_change"), { type: "handoff" });
  return hasRoute(reading.clauses, "person") ? reply.show({ type: "handoff" }) : [];
}

/** Not once code has answered the question itself: an order by its proof, a person, or the same quote again. */
function needsAModel({ reading }: Turn, open: Clause[]): boolean {
  if (hasRoute(open, "confirm")) return false;
  const isPartlyAnswered = open.length < reading.clauses.length;
  return isPartlyAnswered ? open.some(({ route }) => route !== "unsure") : true;
}

export function showPicked(turn: Turn, picked: NonNullable<Question["picked"]>): Part[] {
  const { reply, memory, context } = turn;
  const ids = [picked.id];
  if (picked.type === "passage") {
    const isStillThere = context.policies.byIds(ids).length > 0;
    return reply.showStep([runDirectly(turn, { name: "quote_policy", input: { ids: isStillThere ? ids : [] } })]);
  }
  if (context.catalog.byIds(ids).length === 0) return reply.show(notice("no_products"));
  const earlier = memory.cardIds?.includes(picked.id) ? memory.wish : {};
  const wish = {
    ...earlier,
    options: picked.options ?? earlier?.options,
    quantity: picked.quantity ?? earlier?.quantity,
  };
  return reply.showStep([runDirectly(turn, { name: "get_products", input: { ids, ...wish } })]);
}

async function* withClaude(
  turn: Turn,
  open: Clause[],
  meter: Meter,
  deadlineMs?: number,
): AsyncGenerator<Part, Response> {
  const { reply } = turn;
  const history = await readTurns(turn.shop, turn.conversationId, TURNS_IN_HISTORY);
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
function isMissed({ reply, reading, trace }: Turn, { route }: Clause, wasCutOff: boolean): boolean {
  if (route === "policy") return !hasPolicyAnswer(reply);
  if (route === "order") return reply.ofType("order").length + reply.ofType("order_form").length === 0;
  if ((route !== "product" && route !== "unsure") || reply.cards.length > 0) return false;
  // An empty search is the model's answer only if it had the chance to try again.
  if (wasCutOff) return true;
  const hasSearched = trace.some(({ name }) => name === "search_catalog");
  return route === "product" && !hasSearched && hasRoute(reading.clauses, "order", "policy");
}
