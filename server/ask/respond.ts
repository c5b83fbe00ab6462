// Who answers a turn: code where it must, Claude where it can, and direct mode for whatever is left.

import type { Part } from "../../tools/parts.ts";
import { notice } from "../../tools/parts.ts";
import type { Fallback } from "./agent.ts";
import { answerDirectly } from "./direct/answer.ts";
import { openOrders } from "./orders.ts";
import type { Question } from "./question.ts";
import { type Clause, hasRoute } from "./router.ts";
import { settledAnswer } from "./settled.ts";
import type { TurnDeps } from "./turn.ts";
import { runDirectly, type Turn } from "./turn.ts";
import { withClaude } from "./with-claude.ts";

export interface Response {
  mode: "direct" | "claude";
  fallback?: Fallback;
  heldProse?: string;
}

export async function* respond(
  turn: Turn,
  question: Question,
  { meter, deadlineMs }: TurnDeps,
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
  else if (wantsModel && !turn.deps.isPaused()) response = yield* withClaude(turn, open, meter, deadlineMs);
  else yield* answerDirectly(turn, open);
  if (wantsModel && turn.deps.isPaused()) response.fallback ??= "paused";

  if (reply.isEmpty) yield* reply.show(notice("help"));
  yield* reply.finish();
  return response;
}

/** A request to act or for a person gets the same answer in every mode, before anything else is tried. */
export function showStandingAnswers({ reply, reading }: Turn): Part[] {
  if (hasRoute(reading.clauses, "action")) return reply.show(notice("cannot_change"), { type: "handoff" });
  return hasRoute(reading.clauses, "person") ? reply.show({ type: "handoff" }) : [];
}

/** Not once code has answered the question itself: an order by its proof, a person, or the same answer again. */
function needsAModel({ reading }: Turn, open: Clause[]): boolean {
  if (hasRoute(open, "confirm") || open.some(({ route, text }) => route === "action" && !text)) return false;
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
