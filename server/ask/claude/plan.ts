// Claude as the planner. It reads through the four tools, and its last message is an Answer.

import { type Answer, answerSchema, mergeAnswers } from "../../../tools/answer.ts";
import type { Part } from "../../../tools/parts.ts";
import type { ToolResult } from "../../../tools/tool.ts";
import type { Meter, ModelMessage, ModelReply, Unavailable } from "../../meter/call.ts";
import { callTool, type Turn } from "../context.ts";
import { canDraw, type Plan } from "../draw.ts";
import type { Reading } from "../local/intent.ts";
import { buildBriefing } from "./briefing.ts";
import { buildPrefix } from "./prompt.ts";

const MAX_MODEL_CALLS = 4;
const MAX_TOOL_CALLS_A_STEP = 12;
/** After this long the turn goes on without Claude. A call still running is left to finish, so that its cost is known. */
const DEADLINE_MS = 15_000;

export type Fallback = Unavailable | "paused" | "out_of_calls" | "too_slow" | "cut_short" | "unanswered";
type Block = Exclude<ModelMessage["content"], string>[number];

interface Ending {
  /** Undefined when there is nothing of Claude's to draw. */
  plan?: Plan;
  fallback?: Fallback;
  /** What it wrote in place of an Answer. No shopper sees it. */
  strayText?: string;
}

export async function planWithClaude(turn: Turn, reading: Reading, meter: Meter, proofParts: Part[]): Promise<Ending> {
  const briefing = await buildBriefing(turn, reading, proofParts);
  const steps: ToolResult[][] = [];
  const { text, fallback } = await converse(turn, meter, briefing.messages, steps);
  const shown = [...briefing.shown, ...steps.flat().map((result) => result.shown)];
  const found = mergeFindings(steps, fallback !== undefined);

  const answer = parseAnswer(text);
  if (answer) {
    const plan: Plan = { by: "claude", shown, answer: withOrders(answer, found) };
    if (proofParts.length > 0 || canDraw(turn, plan, proofParts)) return { plan };
  }
  // With no Answer to draw, what its own calls found stands.
  const plan: Plan = { by: "claude", shown, answer: { ...found, language: turn.language ?? "panel" } };
  const strayText = answer ? answer.sentence : text;
  return canDraw(turn, plan, proofParts)
    ? { plan, fallback, strayText }
    : { fallback: fallback ?? "unanswered", strayText };
}

/** Runs the model until it ends its turn, and adds each step's results to `steps`. */
async function converse(
  turn: Turn,
  meter: Meter,
  opening: ModelMessage[],
  steps: ToolResult[][],
): Promise<{ text?: string; fallback?: Fallback }> {
  const { deps, id, context } = turn;
  const visitor = turn.visitor.id;
  const wantedUntil = deps.now() + (deps.deadlineMs ?? DEADLINE_MS);
  const call = { ...buildPrefix(deps.config(), context.catalog.overview()), visitor, turnId: id, wantedUntil };
  const messages = [...opening];
  let thinkingTokens = 0;

  while (steps.length < MAX_MODEL_CALLS) {
    const leftMs = wantedUntil - deps.now();
    const sent = leftMs > 0 && (await within(leftMs, meter.send({ ...call, messages, thinkingTokens })));
    if (!sent) return { fallback: "too_slow" };
    if (sent.kind === "unavailable") return { fallback: sent.reason };
    const { content, stop_reason, usage } = sent.reply;
    if (stop_reason === "end_turn")
      return { text: content.map((block) => (block.type === "text" ? block.text : "")).join("") };
    // A refusal or a reply that ran out of tokens may hold half a call, so only `tool_use` runs anything.
    const toolCalls = stop_reason === "tool_use" ? content.filter((block) => block.type === "tool_use") : [];
    if (toolCalls.length === 0 || toolCalls.length > MAX_TOOL_CALLS_A_STEP) return { fallback: "cut_short" };

    const results: ToolResult[] = [];
    for (const toolCall of toolCalls) results.push(await callTool(turn, toolCall, "claude"));
    steps.push(results);
    const replies = toolCalls.map(({ id: tool_use_id }, index): Block => {
      const { view, isError } = results[index] as ToolResult;
      return { type: "tool_result", tool_use_id, content: JSON.stringify(view), is_error: isError };
    });
    messages.push({ role: "assistant", content: content.flatMap(passBack) }, { role: "user", content: replies });
    if (content.some((block) => block.type.endsWith("thinking"))) thinkingTokens += usage.output_tokens;
  }
  return { fallback: "out_of_calls" };
}

function parseAnswer(text: string | undefined): Answer | undefined {
  try {
    return answerSchema.parse(JSON.parse(text ?? ""));
  } catch {
    return undefined;
  }
}

/** To look an order up is to show it, or the form. */
function withOrders(answer: Answer, found: Answer): Answer {
  if (answer.orders?.length) return answer;
  return { ...answer, orders: found.orders, ask: found.ask === "order" ? "order" : answer.ask };
}

/**
 * A later step's products replace an earlier one's, and so do its passages. Finding nothing is the model's answer
 * only if it had the chance to try again.
 */
function mergeFindings(steps: ToolResult[][], wasCutOff: boolean): Answer {
  const isEmpty = ({ lead }: Partial<Answer>): boolean => lead === "no_products" || lead === "not_covered";
  const answers = steps.map((results) =>
    results.map(({ answer }) => answer).filter((one) => !(wasCutOff && isEmpty(one))),
  );
  const findLatest = (isOfTheKind: (answer: Partial<Answer>) => boolean): Partial<Answer>[] =>
    answers.map((step) => step.filter(isOfTheKind)).findLast((step) => step.length > 0) ?? [];
  return mergeAnswers([
    ...findLatest(({ products, lead }) => products !== undefined || lead === "no_products"),
    ...findLatest(({ passages, lead }) => passages !== undefined || lead === "not_covered"),
    ...answers.flat().filter(({ orders, ask }) => orders !== undefined || ask === "order"),
  ]);
}

/** Undefined if the work takes longer. It is not stopped. */
function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Thinking goes back unchanged, as the API requires. It refuses an empty text block. */
function passBack(block: ModelReply["content"][number]): Block[] {
  if (block.type === "thinking" || block.type === "redacted_thinking") return [block];
  if (block.type === "tool_use") return [{ type: "tool_use", id: block.id, name: block.name, input: block.input }];
  return block.type === "text" && block.text.trim() ? [{ type: "text", text: block.text }] : [];
}
