// A local Messages API for the real SDK to talk to. It refuses what the real one refuses, and keeps its own bill.
//
// A `model` is a function from the request's body to a step, or a list of steps to play in order:
//   { say, call: [name, input], calls: [[name, input]], stop, usage }    a reply
//   { answer }                                                           a reply that is this Answer, its other fields empty
//   { status, error, headers }                                           an HTTP error
//   { fault: "cut" | "close" | "error_event" | "hang" | "no_final_usage" }   a reply that breaks off
// Any step may also have `until`, a promise to wait for, and `bareDelta`, to close with only the output count.
// The `account` may have a `workspace`, which an organization's key must name, and may be one that `requiresGeo`.

import { text as readBody } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { accountError, billMicros, breachOf, MODELS, signatureOf, thinksTooLong } from "./api-rules.ts";
import { serveOnLoopback } from "./ports.ts";

export const KEY = "sk-ant-stand-in";
const HIDDEN_TOOL_PROMPT = 286;
const THINKING = "Let me work out which tool fits.";

export async function startStandIn(model, { bytesPerToken = 4, account = {} } = {}) {
  const script = Array.isArray(model) ? [...model] : null;
  const cache = new Set();
  const standIn = { requests: [], refusals: [], billedMicros: 0, billedCalls: 0, environment: {} };
  const tokensOf = (value) => Math.ceil(Buffer.byteLength(JSON.stringify(value ?? "")) / bytesPerToken);

  function usageOf(body, content) {
    const prefix = JSON.stringify([body.model, body.tools, body.system]);
    const prefixTokens = tokensOf(body.tools) + tokensOf(body.system) + HIDDEN_TOOL_PROMPT;
    const isCached = Boolean(body.system?.at?.(-1).cache_control) && prefixTokens >= MODELS[body.model].leastCached;
    const isWarm = cache.has(prefix);
    if (isCached) cache.add(prefix);
    return {
      input_tokens: tokensOf(body.messages) + (isCached ? 0 : prefixTokens),
      cache_creation_input_tokens: isCached && !isWarm ? prefixTokens : 0,
      cache_read_input_tokens: isCached && isWarm ? prefixTokens : 0,
      output_tokens: Math.min(tokensOf(content), body.max_tokens),
    };
  }

  const server = await serveOnLoopback(async (request, response) => {
    const raw = await readBody(request);
    const body = JSON.parse(raw);
    const isCount = request.url === "/v1/messages/count_tokens";
    const number = isCount ? 0 : standIn.requests.push(body);
    if (request.headers.authorization !== `Bearer ${KEY}`) return fail(response, { status: 401 });
    if (!MODELS[body.model]) return fail(response, { status: 404 });
    const error = accountError(account, request.headers, body);
    if (error) return fail(response, { status: 400, error });
    const isMessages = request.url === "/v1/messages" && request.headers["anthropic-version"] && body.stream;
    const breach = isMessages || isCount ? breachOf(body, raw, isCount) : "not a streamed request to /v1/messages";
    if (breach) {
      standIn.refusals.push(breach);
      return fail(response, { status: 400, error: { message: breach } });
    }

    if (isCount) {
      response.writeHead(200, { "content-type": "application/json" });
      return response.end(JSON.stringify({ input_tokens: tokensOf(body) }));
    }

    const step = script ? (script.shift() ?? { say: "" }) : await model(body);
    await step.until;
    if (step.status) return fail(response, step);
    const content = contentOf(thinksTooLong(body) ? {} : step, body, number);
    const usage = { ...usageOf(body, content), ...step.usage };
    standIn.billedMicros += billMicros(body.model, usage);
    standIn.billedCalls++;
    const ending = thinksTooLong(body) ? { stop: "max_tokens" } : step;
    stream(response, { id: `msg_${number}`, model: body.model, content, usage }, ending);
  });

  onTestFinished(server.close);
  standIn.environment = { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: server.url };
  return standIn;
}

/** A step's `until`, and the function that lets the step go. */
export function heldBack() {
  let release = () => {};
  const until = new Promise((resolve) => {
    release = resolve;
  });
  return { until, release };
}

function fail(response, { status, error, headers }) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ type: "error", error: { type: "api_error", message: "Refused.", ...error } }));
}

const EMPTY_ANSWER = { lead: "none", products: [], passages: [], ask: "none", offerPerson: false, language: "panel" };

function contentOf({ answer, call, calls = call ? [call] : [], ...step }, body, number) {
  const say = answer ? JSON.stringify({ ...EMPTY_ANSWER, sentence: "", ...answer }) : step.say;
  const signature = signatureOf(body, body.messages.length, THINKING);
  return [
    ...(MODELS[body.model].thinks ? [{ type: "thinking", thinking: THINKING, signature }] : []),
    ...(say === undefined ? [] : [{ type: "text", text: say }]),
    ...calls.map(([name, input], index) => ({ type: "tool_use", id: `toolu_${number}_${index}`, name, input })),
  ];
}

function stream(response, { content, usage, ...message }, { fault, stop, bareDelta }) {
  const send = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  const opening = { ...message, type: "message", role: "assistant", content: [], stop_reason: null };
  send("message_start", { message: { ...opening, usage: { ...usage, output_tokens: 1 } } });
  send("ping");
  for (const [index, block] of content.entries()) {
    const [content_block, ...deltas] = eventsOf(block);
    send("content_block_start", { index, content_block });
    for (const delta of deltas) send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  }
  if (fault === "hang") return;
  if (fault === "cut") return response.write("", () => response.destroy());
  if (fault === "error_event") send("error", { error: { type: "overloaded_error", message: "Overloaded" } });
  if (!fault) {
    const { inference_geo: _, cache_creation: __, ...totals } = usage;
    const stop_reason = stop ?? (content.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn");
    send("message_delta", {
      delta: { stop_reason },
      usage: bareDelta ? { output_tokens: usage.output_tokens } : totals,
    });
  }
  if (!fault || fault === "no_final_usage") send("message_stop");
  response.end();
}

/** A block's empty opening, then its deltas. */
function eventsOf(block) {
  if (block.type === "text")
    return [
      { ...block, text: "" },
      { type: "text_delta", text: block.text },
    ];
  if (block.type === "thinking") {
    return [
      { ...block, thinking: "", signature: "" },
      { type: "thinking_delta", thinking: block.thinking },
      { type: "signature_delta", signature: block.signature },
    ];
  }
  const json = JSON.stringify(block.input);
  const halves = [json.slice(0, 5), json.slice(5)];
  return [{ ...block, input: {} }, ...halves.map((partial_json) => ({ type: "input_json_delta", partial_json }))];
}
