// A turn's parts as server-sent events. Hono's `streamSSE` passes each through three streams, where one will do.

import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import type { Part } from "../../tools/parts.ts";
import type { Shop } from "../shop/open.ts";

const HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache",
  "transfer-encoding": "chunked",
  // Otherwise nginx holds the cards back until the whole turn is over.
  "x-accel-buffering": "no",
};

/** The parts are read to their end even if the shopper leaves, so that the turn is paid for and kept. */
export function streamParts(c: Context, shop: Shop, parts: AsyncIterable<Part>): Response {
  let hasLeft = false;
  async function send(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    for await (const part of parts) {
      if (!hasLeft) stream.enqueue(Buffer.from(`data: ${JSON.stringify(part)}\n\n`));
    }
    if (!hasLeft) stream.close();
  }
  const events = new ReadableStream<Uint8Array>({
    start(stream) {
      shop.finishing(send(stream)).catch((error: unknown) => stream.error(error));
    },
    cancel() {
      hasLeft = true;
    },
  });
  sendTogether(c.env);
  return c.body(events, 200, HEADERS);
}

/** The headers and whatever is ready at once, which in direct mode is the whole turn, leave in one packet. */
function sendTogether({ outgoing }: HttpBindings): void {
  outgoing.cork();
  setImmediate(() => outgoing.writableEnded || outgoing.uncork());
}
