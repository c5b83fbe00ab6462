// A local Messages API that answers by keywords, and reports the usage that the real one would be likely to.

import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";

/** The usual four bytes a token, less the third more tokens that current models make of the same text. */
export const BYTES_PER_TOKEN = 3;
export const THINKING_TOKENS = 150;
const HIDDEN_TOOL_PROMPT_TOKENS = 286;

interface Block {
  type: string;
  text?: string;
  content?: string;
  name?: string;
  input?: object;
}

export interface Request {
  model: string;
  system: unknown;
  tools: unknown;
  output_config?: { format?: { schema: Record<string, unknown> } };
  messages: { content: string | Block[] }[];
}

export interface Model {
  url: string;
  /** Filled only when asked for. */
  requests: Request[];
  calls: number;
}

export async function startModel({ delayMs = 0, isRecording = false } = {}): Promise<Model> {
  const model: Model = { url: "", requests: [], calls: 0 };
  const cached = new Set<string>();
  const server = createServer(async (incoming, response) => {
    const request = (await json(incoming)) as Request;
    model.calls++;
    if (isRecording) model.requests.push(request);
    if (delayMs > 0) await pause(delayMs);
    const block = replyTo(request);
    stream(response, request.model, block, usageOf(request, block, cached));
  });
  // Node's own five seconds are less than a busy caller may take to read a reply and send its next call.
  server.keepAliveTimeout = 60_000;
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
  model.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return model;
}

/** It answers from what code has looked up, and calls a tool only when that has neither a product nor a passage. */
function replyTo({ messages }: Request): Block {
  const blocks = messages.at(-1)?.content as Block[];
  const [context = "", message = ""] = blocks.map(({ text, content }) => text ?? content);
  const passageId = /^\[(\S+)\] /m.exec(context)?.[1];
  const productIds = Array.from(
    context.matchAll(/^ - id: (.+)$|"id":"(.+?)"/gm),
    ([, supplied, found]) => supplied ?? found,
  );
  if (message && !passageId && productIds.length === 0) {
    return { type: "tool_use", name: "search_catalog", input: { query: message } };
  }
  const isPolicy = passageId && /return|ship/.test(message);
  const answer = {
    lead: isPolicy ? "none" : "found",
    products: isPolicy ? [] : productIds.slice(0, 3).map((id) => ({ id, mark: "match", lines: [1, 2] })),
    passages: isPolicy ? [passageId] : [],
    ask: "none",
    offerPerson: false,
    language: "en",
    sentence: "These are the ones that the listing describes in the way that you asked for.",
  };
  return { type: "text", text: JSON.stringify(answer) };
}

function usageOf({ tools, system, output_config, messages }: Request, reply: Block, cached: Set<string>): object {
  const tokensOf = (text: string): number => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
  const prefix = JSON.stringify([tools, system, output_config?.format]);
  const use = cached.has(prefix) ? "cache_read_input_tokens" : "cache_creation_input_tokens";
  cached.add(prefix);
  return {
    [use]: tokensOf(prefix) + HIDDEN_TOOL_PROMPT_TOKENS,
    input_tokens: tokensOf(JSON.stringify(messages)),
    output_tokens: tokensOf(JSON.stringify(reply)) + THINKING_TOKENS,
  };
}

function stream(response: ServerResponse, model: string, block: Block, usage: object): void {
  const isCall = block.type === "tool_use";
  const opening = isCall
    ? { ...block, id: `toolu_${Math.random().toString(36).slice(2)}`, input: {} }
    : { ...block, text: "" };
  const delta = isCall
    ? { type: "input_json_delta", partial_json: JSON.stringify(block.input) }
    : { ...block, type: "text_delta" };
  const events = [
    { type: "message_start", message: { id: "msg", type: "message", role: "assistant", model, content: [], usage } },
    { type: "content_block_start", index: 0, content_block: opening },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: isCall ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}
