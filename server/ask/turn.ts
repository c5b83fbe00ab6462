// One turn, from request to `done`. It knows nothing of HTTP, so the route and the terminal share it.
//
//   mask, prove -> a planner reads through the four tools and returns an Answer -> draw -> store

import type { NoticeCode, Part } from "../../tools/parts.ts";
import { offeredTools } from "../../tools/registry.ts";
import type { Conversation, StoredAnswer } from "../conversations/conversations.ts";
import {
  claimTurn,
  createTurnId,
  createUnstoredToken,
  openConversation,
  saveTurn,
} from "../conversations/conversations.ts";
import { scan } from "../conversations/masking.ts";
import { errorMessage } from "../errors.ts";
import type { Visitor } from "../guards/counters.ts";
import { countRefusal, type Guard } from "../guards/refusals.ts";
import { countStored, mayStore } from "../guards/storage.ts";
import { dayOf } from "../time.ts";
import { type Fallback, planWithClaude } from "./claude/plan.ts";
import { buildToolContext, letOthersRun, type Turn, type TurnDeps } from "./context.ts";
import { cleanSentence, drawAnswer, drawFailure, drawStatus, isShownAtLevel3, type Plan } from "./draw.ts";
import { isAboutProducts, readMessage } from "./local/intent.ts";
import { answerClick, planLocally } from "./local/plan.ts";
import { recall, remember, sealMemory, unsealMemory } from "./memory.ts";
import { readIdentity } from "./proof/identity.ts";
import { keepShownOrders, openOrders, stillWaiting } from "./proof/orders.ts";
import { readQuestion } from "./question.ts";
import { replayTurn } from "./replay.ts";
import type { AskRequest } from "./request.ts";

/** The notices that mean "the records had no answer", which the founder may want to fix. */
const GAPS: NoticeCode[] = ["no_products", "not_listed", "not_covered", "unsure"];

interface Outcome extends Plan {
  fallback?: Fallback;
  /** What Claude wrote in place of an Answer. */
  strayText?: string;
}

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
  const replayed = isFirstAttempt ? null : await replayTurn(deps, conversation.id, id);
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

function claim({ deps, id, conversationId, message, kept = message }: Turn): Promise<boolean> {
  const now = deps.now();
  const day = dayOf(now, deps.config().store.timezone);
  return claimTurn(deps.state.db, { id, conversation_id: conversationId, day, message: kept, started_at: now });
}

async function save(turn: Turn, outcome: Outcome, parts: Part[]): Promise<void> {
  const { id, conversationId, deps, calls } = turn;
  const { answer, by, fallback = null } = outcome;
  const mode = by === "claude" ? "claude" : "direct";
  const row = {
    parts: JSON.stringify(parts.map(withoutPossiblePhone)),
    mode,
    fallback,
    gap: findGap(parts),
    trace: JSON.stringify(calls.map(({ result: _, ...call }) => call)),
    ...describeForFounder(turn, outcome, parts),
  } as const;
  const memory = sealMemory({ ...remember(turn, answer, parts), waiting: stillWaiting(turn, parts) }, turn.token);
  await keepShownOrders(turn, parts);
  await saveTurn(deps.state.db, { id, conversationId, outcome: row, memory }, deps.now());
  // The message is there twice, since its words are also kept for the console's search.
  await countStored(
    deps,
    turn.visitor,
    [turn.message, turn.message, JSON.stringify(memory), ...Object.values(row)].join(""),
  );
  for (const guard of listRefusals(turn, outcome)) await countRefusal(deps, guard);
  deps.log.debug({ mode, fallback, tools: calls.map(({ name }) => name) }, "A turn was answered");
}

/** The form shows the shopper the digits that they typed, which may be their phone and no order's number. */
function withoutPossiblePhone(part: Part): Part {
  const isUnsafe = part.type === "order_form" && part.number && scan(part.number).masked !== part.number;
  return isUnsafe ? { type: "order_form" } : part;
}

export function findGap(parts: Part[]): NoticeCode | null {
  return parts.flatMap((part) => (part.type === "notice" && GAPS.includes(part.code) ? part.code : []))[0] ?? null;
}

/** The Answer, and any words of the model's that the shopper did not get. Level 0 keeps none of its words. */
function describeForFounder(
  { deps }: Turn,
  outcome: Outcome,
  parts: Part[],
): { answer: string | null; held_prose: string | null } {
  const keepsWords = deps.config().verbs.tell_shopper > 0;
  const sentence = keepsWords ? cleanSentence(outcome.answer.sentence || (outcome.strayText ?? "")) : "";
  const stored: StoredAnswer = { ...outcome.answer, sentence, isShownAtLevel3: isShownAtLevel3(outcome, parts) };
  const wasShown = parts.some(({ type }) => type === "text");
  return { answer: outcome.by === "code" ? null : JSON.stringify(stored), held_prose: (!wasShown && sentence) || null };
}

function listRefusals({ deps, calls }: Turn, { fallback }: Outcome): Guard[] {
  const offered = new Set<string>(offeredTools(deps.config().verbs).map(({ name }) => name));
  const guards = calls.filter(({ name, by }) => by === "claude" && !offered.has(name)).map((): Guard => "verb");
  if (fallback === "out_of_calls") guards.push("step_limit");
  if (fallback?.endsWith("_cap")) guards.push("cap");
  return guards;
}
