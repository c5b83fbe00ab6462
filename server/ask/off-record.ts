// A turn while the state database is away. Products and policy are in the store database, so they still answer. No
// hold can be recorded and no attempt counted, so there is no model call and no proof.

import type { Part } from "../../tools/parts.ts";
import { notice } from "../../tools/parts.ts";
import { errorMessage } from "../errors.ts";
import { answerDirectly } from "./direct/answer.ts";
import type { AskRequest } from "./request.ts";
import { showPicked, showStandingAnswers } from "./respond.ts";
import { hasRoute } from "./router.ts";
import { handoffFor, inWords, settingOf } from "./setting.ts";
import { startTurn } from "./start.ts";
import type { TurnDeps } from "./turn.ts";

const NO_CONVERSATION = { id: "", memory: {}, caseReference: null };

export function answerOffRecord(deps: TurnDeps, request: AskRequest, visitor: string): Part[] {
  try {
    const { turn, question } = startTurn(deps, request, {
      id: "",
      visitor,
      emailHash: undefined,
      conversation: NO_CONVERSATION,
    });
    const { reply, reading } = turn;
    if (hasRoute(reading.clauses, "order")) return apology(deps, request);
    showStandingAnswers(turn);
    if (question.picked) showPicked(turn, question.picked);
    else answerDirectly(turn, reading.clauses);
    if (reply.isEmpty) reply.show(notice("help"));
    reply.finish();
    return reply.parts;
  } catch (error) {
    deps.log.error({ cause: errorMessage(error) }, "The store's records could not answer either");
    return apology(deps, request);
  }
}

export function apology({ config }: TurnDeps, { lang }: AskRequest): Part[] {
  const setting = settingOf(config(), lang);
  return [inWords(notice("failed"), setting), handoffFor(setting)];
}
