// A Messages API that says whatever its script says. The real SDK talks to it, through the real meter.

import type { ServerResponse } from "node:http";
import { type LoopbackServer, serveOnLoopback } from "./loopback.ts";

const BYTES_A_TOKEN = 4;

export type ScriptedReply = { say: string } | { call: string; input: object };

export interface ScriptedModel extends LoopbackServer {
  /** The next replies. When they run out, it ends its turn with no words. */
  script: ScriptedReply[];
  /** Every request's body, as it came. */
  requests: string[];
}

export async function startModel(): Promise<ScriptedModel> {
  const server = await serveOnLoopback((body, _, response) => {
    model.requests.push(body);
    streamReply(response, body, model.script.shift() ?? { say: "" }, model.requests.length);
  });
  const model: ScriptedModel = { ...server, script: [], requests: [] };
  return model;
}

function streamReply(response: ServerResponse, body: string, move: ScriptedReply, number: number): void {
  const { model, max_tokens } = JSON.parse(body);
  // It is as wordy as it is allowed to be, to spend as much as it can.
  const usage = { input_tokens: Math.ceil(body.length / BYTES_A_TOKEN), output_tokens: max_tokens };
  const message = { id: `msg_${number}`, type: "message", role: "assistant", model, content: [], usage };
  const [content_block, delta] =
    "say" in move
      ? [
          { type: "text", text: "" },
          { type: "text_delta", text: move.say },
        ]
      : [
          { type: "tool_use", id: `toolu_${number}`, name: move.call, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(move.input) },
        ];
  const events = [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "say" in move ? "end_turn" : "tool_use" }, usage },
    { type: "message_stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}
