// One turn, from request to `done`. It knows nothing of HTTP, so the route and the terminal share it.
//
//   mask, prove -> a planner reads through the four tools and returns an Answer -> draw -> store

import type { Part } from "../../tools/parts.ts";
import type { Conversation } from "../conversations/conversations.ts";
import { createUnstoredToken, openConversation } from "../conversations/conversations.ts";
import { createTurnId } from "../conversations/turns.ts";
import { errorMessage } from "../errors.ts";
import { letOthersRun } from "../event-loop.ts";
import type { Visitor } from "../guards/counters.ts";
import { mayStore } from "../guards/storage.ts";
import { planWithClaude } from "./claude/plan.ts";
import { buildToolContext, type Turn, type TurnDeps } from "./context.ts";
import { drawAnswer, drawFailure, drawStatus } from "./draw.ts";
import { isAboutProducts, readMessage } from "./local/intent.ts";
import { answerClick, planLocally } from "./local/plan.ts";
import { recall, unsealMemory } from "./memory.ts";
import { readIdentity } from "./proof/identity.ts";
import { openOrders } from "./proof/orders.ts";
import { readQuestion } from "./question.ts";
import { claim, type Outcome, replay, save } from "./record.ts";
import type { AskRequest } from "./request.ts";

/** Never throws. It starts with `conversation`, ends with `done`, and always has something in between. */
export async function* runTurn(deps: TurnDeps, request: AskRequest, visitor: Visitor): AsyncGenerator<Part> {
  const sent: Part["type"][] = [];
  try {
    if (await mayStore(deps, visitor)) {
      for await (const part of runRecordedTurn(deps, request, visitor)) {
        if (part.type !== "status") sent.push(part.type);
        yield part;
      }
      return;
    }
  } catch (error) {
    deps.log.error({ cause: errorMessage(error) }, "A turn failed, and was answered without the model and not kept");
  }
  if (sent.length === 0) yield { type: "conversation", id: request.conversation ?? createUnstoredToken(deps.hash) };
  // Past the `conversation` part, the shopper has some of their answer already.
  yield* sent.length > 1 ? drawFailure(deps, request.lang) : await runUnrecordedTurn(deps, request, visitor);
  yield { type: "done", mode: "direct" };
}

/** For a caller with nobody to stream to. */
export async function collectTurn(deps: TurnDeps, request: AskRequest, visitor: Visitor): Promise<Part[]> {
  const parts: Part[] = [];
  for await (const part of runTurn(deps, request, visitor)) if (part.type !== "status") parts.push(part);
  return parts;
}

async function* runRecordedTurn(deps: TurnDeps, request: AskRequest, visitor: Visitor): AsyncGenerator<Part> {
  const { requestId } = request;
  const { verdict, emailHash } = await readIdentity(deps, request.identity);
  const opening = { token: request.conversation, requestId, visitor, identity: emailHash ?? null };
  const conversation = await openConversation(deps, opening);
  const id = createTurnId(conversation, requestId);
  yield { type: "conversation", id: conversation.token, turn: requestId ? id : undefined, identity: verdict };

  await letOthersRun();
  const turn = startTurn(deps, request, conversation, { id, visitor, emailHash });
  const isFirstAttempt = await claim(turn);
  const replayed = isFirstAttempt ? null : await replay(turn);
  if (replayed) return yield* replayed;

  const proofParts = await openOrders(turn);
  yield* proofParts;

  // Code alone handles a click and a proof. A first attempt that died may have paid for its calls, so a second makes none.
  const meter = isFirstAttempt && !turn.click && !turn.isOnlyProof && deps.meter?.hasKey() ? deps.meter : null;
  if (meter && !deps.isPaused()) yield drawStatus(turn);
  const outcome = await plan(turn, meter, proofParts);
  const parts = drawAnswer(turn, outcome, proofParts);
  yield* parts;

  const done: Part = { type: "done", mode: outcome.by === "claude" ? "claude" : "direct" };
  await save(turn, outcome, [...proofParts, ...parts, done]).catch((error: unknown) => {
    deps.log.error({ cause: errorMessage(error) }, "A turn was answered, but could not be kept");
  });
  yield done;
}

/** One planner answers, and its answer stands. Claude gives none when it is off, capped, failing or late. */
async function plan(turn: Turn, meter: TurnDeps["meter"], proofParts: Part[]): Promise<Outcome> {
  const clicked = await answerClick(turn, proofParts);
  if (clicked) return clicked;
  const reading = await readMessage(turn);
  if (!meter) return planLocally(turn, reading);
  if (turn.deps.isPaused()) return { ...(await planLocally(turn, reading)), fallback: "paused" };

  const { plan: claudes, ...ending } = await planWithClaude(turn, reading, meter, proofParts);
  if (claudes) return { ...claudes, ...ending, mayShowSentence: isAboutProducts(reading) };
  return { ...(await planLocally(turn, reading)), ...ending };
}

/**
 * While the state database is away, or the visitor may store no more, products and policy still answer. No hold is
 * recorded and no attempt counted, so there is no model call and no proof.
 */
async function runUnrecordedTurn(deps: TurnDeps, request: AskRequest, visitor: Visitor): Promise<Part[]> {
  try {
    const conversation = { id: "", token: "", memory: {}, caseReference: null };
    const turn = startTurn(deps, request, conversation, { id: "", visitor, emailHash: undefined });
    const parts = drawAnswer(turn, await plan(turn, null, []), []);
    if (!parts.some(({ type }) => type === "order_form")) return parts;
  } catch (error) {
    deps.log.error({ cause: errorMessage(error) }, "The store's records could not answer either");
  }
  return drawFailure(deps, request.lang);
}

function startTurn(
  deps: TurnDeps,
  request: AskRequest,
  conversation: Pick<Conversation, "id" | "token" | "memory" | "caseReference">,
  asker: Pick<Turn, "id" | "visitor" | "emailHash">,
): Turn {
  const records = buildToolContext(deps);
  const stored = unsealMemory(conversation.memory, conversation.token);
  const pageProductId = request.page ? records.catalog.atPage(request.page)?.id : stored.pageProductId;
  const memory = recall(stored, pageProductId, deps.now());
  const question = readQuestion(request, deps, memory, records);
  return {
    ...asker,
    ...question,
    deps,
    memory,
    conversationId: conversation.id,
    token: conversation.token,
    caseReference: conversation.caseReference,
    lang: request.lang,
    orderNumber: question.orderNumber ?? memory.waiting?.number,
    context: buildToolContext(deps, question.language),
    calls: [],
  };
}
