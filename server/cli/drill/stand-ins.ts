// The two servers that the drill talks to, both on this machine: a model and a refund receiver.

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readBody } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

const BYTES_PER_TOKEN = 4;

interface LoopbackServer {
  url: string;
  close(): void;
}

type Handler = (body: string, request: IncomingMessage, response: ServerResponse) => void;

/** A server that only this machine can reach. A request that its handler cannot read gets a 400. */
async function serveOnLoopback(handle: Handler): Promise<LoopbackServer> {
  const server = createServer((request, response) => {
    readBody(request)
      .then((body) => handle(body, request, response))
      .catch(() => response.writeHead(400).end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export type ScriptedReply = { say: string } | { call: string; input: object };

export interface ScriptedModel extends LoopbackServer {
  /** The next replies. When they run out, it ends its turn with no words. */
  script: ScriptedReply[];
  /** Every request's body, as it came. */
  requests: string[];
}

/** A Messages API that says whatever its script says. The real SDK talks to it, through the real meter. */
export async function startModel(): Promise<ScriptedModel> {
  const server = await serveOnLoopback((body, _, response) => {
    model.requests.push(body);
    streamReply(response, body, model.script.shift() ?? { say: "" }, model.requests.length);
  });
  const model: ScriptedModel = { ...server, script: [], requests: [] };
  return model;
}

function streamReply(response: ServerResponse, body: string, reply: ScriptedReply, number: number): void {
  const { model, max_tokens } = JSON.parse(body);
  // It is as wordy as it is allowed to be, to spend as much as it can.
  const usage = { input_tokens: Math.ceil(body.length / BYTES_PER_TOKEN), output_tokens: max_tokens };
  const message = { id: `msg_${number}`, type: "message", role: "assistant", model, content: [], usage };
  const [content_block, delta] =
    "say" in reply
      ? [
          { type: "text", text: "" },
          { type: "text_delta", text: reply.say },
        ]
      : [
          { type: "tool_use", id: `toolu_${number}`, name: reply.call, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
        ];
  const events = [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "say" in reply ? "end_turn" : "tool_use" }, usage },
    { type: "message_stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

export interface Receiver extends LoopbackServer {
  /** By webhook id. */
  payments: Map<string, { number: string; amount: string }>;
  /** It pays, and then never answers. */
  isSilent: boolean;
}

/** A merchant's refund endpoint with play money. It pays whatever is rightly signed, once for each id. */
export async function startReceiver(secret: string): Promise<Receiver> {
  const server = await serveOnLoopback((body, request, response) => {
    const headers = request.headers as Record<string, string>;
    const { data } = new Webhook(secret).verify(body, headers) as {
      data: { order: { number: string }; amount: string };
    };
    const id = headers["webhook-id"] as string;
    if (!receiver.payments.has(id)) receiver.payments.set(id, { number: data.order.number, amount: data.amount });
    if (!receiver.isSilent) response.writeHead(200).end();
  });
  const receiver: Receiver = { ...server, payments: new Map(), isSilent: false };
  return receiver;
}
