// The agent loop. The model picks tools, the tools draw the answer, and its own words are only ever a proposal.

import type { Part } from "../../tools/parts.ts";
import type { ToolCall } from "../../tools/registry.ts";
import type { ToolResult } from "../../tools/tool.ts";
import type { PastTurn } from "../conversations/conversations.ts";
import type { Meter, ModelMessage, ModelReply, Unavailable } from "../meter/meter.ts";
import { openingMessages, prefixOf } from "./prompt.ts";
import { hasRoute } from "./router.ts";
import { callTool, type Turn } from "./turn.ts";

const MAX_MODEL_CALLS = 4;
/** After this long, direct mode answers. A call still running then is left to finish, so that its real cost is known. */
const DEADLINE_MS = 15_000;

export type Fallback = Unavailable | "paused" | "out_of_calls" | "too_slow" | "cut_short" | "unanswered";
export type Ending = { kind: "answered"; prose?: string } | { kind: "fall_back"; reason: Fallback };

type Block = Exclude<ModelMessage["content"], string>[number];
type IdentifiedCall = ToolCall & { id: string };

export async function* runAgent(
  turn: Turn,
  history: PastTurn[],
  meter: Meter,
  deadlineMs = DEADLINE_MS,
): AsyncGenerator<Part, Ending> {
  const wantedUntil = turn.deps.now() + deadlineMs;
  const call = { ...prefixOf(turn.deps.config()), visitor: turn.visitor, turnId: turn.id, wantedUntil };
  const messages = [...openingMessages(turn, history), ...policyReadAhead(turn)];
  let thinkingTokens = 0;

  for (let calls = 0; calls < MAX_MODEL_CALLS; calls++) {
    const leftMs = wantedUntil - turn.deps.now();
    const step = leftMs > 0 && (await within(leftMs, meter.send({ ...call, messages, thinkingTokens })));
    if (!step) return { kind: "fall_back", reason: "too_slow" };
    if (step.kind === "unavailable") return { kind: "fall_back", reason: step.reason };
    const { content, stop_reason, usage } = step.reply;
    if (stop_reason === "end_turn") return { kind: "answered", prose: proseOf(step.reply) };
    // A refusal or a reply that ran out of tokens may hold half a call, so only `tool_use` runs anything.
    const toolCalls = stop_reason === "tool_use" ? content.filter((block) => block.type === "tool_use") : [];
    if (toolCalls.length === 0) return { kind: "fall_back", reason: "cut_short" };

    const results = toolCalls.map((toolCall) => callTool(turn, toolCall, "claude"));
    yield* turn.reply.showStep(results);
    if (results.some(endsTheTurn)) return { kind: "answered" };
    messages.push({ role: "assistant", content: content.flatMap(passBack) }, resultsMessage(toolCalls, results));
    if (content.some((block) => block.type.endsWith("thinking"))) thinkingTokens += usage.output_tokens;
  }
  return { kind: "fall_back", reason: "out_of_calls" };
}

/** Undefined if the work takes longer. It is not stopped. */
function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A quote, the news that there is none, or a form. Cards and orders may still get a sentence. */
function endsTheTurn({ parts }: ToolResult): boolean {
  return parts.some(({ type }) => type === "quote" || type === "notice" || type === "order_form");
}

function proseOf({ content }: ModelReply): string {
  return content.flatMap((block) => (block.type === "text" ? block.text : [])).join("");
}

/** Thinking goes back unchanged, as the API requires. It refuses an empty text block. */
function passBack(block: ModelReply["content"][number]): Block[] {
  if (block.type === "thinking" || block.type === "redacted_thinking") return [block];
  if (block.type === "tool_use") return [{ type: "tool_use", id: block.id, name: block.name, input: block.input }];
  return block.type === "text" && block.text.trim() ? [{ type: "text", text: block.text }] : [];
}

function resultsMessage(calls: IdentifiedCall[], results: ToolResult[]): ModelMessage {
  const content = calls.map((call, index): Block => {
    const { view, isError } = results[index] as ToolResult;
    return { type: "tool_result", tool_use_id: call.id, content: JSON.stringify(view), is_error: isError };
  });
  return { role: "user", content };
}

/** Where the router is sure that the question is about policy, code takes the model's first step and saves a call. */
function policyReadAhead(turn: Turn): ModelMessage[] {
  if (!hasRoute(turn.reading.clauses, "policy", "action") || turn.deps.config().verbs.quote_policy === 0) return [];
  const call = { id: "toolu_read_ahead", name: "quote_policy", input: { query: turn.message } };
  const result = callTool(turn, call, "code");
  return [{ role: "assistant", content: [{ type: "tool_use", ...call }] }, resultsMessage([call], [result])];
}
