// A turn's parts as server-sent events. Hono's `streamSSE` passes each through three streams, where one or none will do.

import { setImmediate as nextTurnOfTheLoop } from "node:timers/promises";
import type { Context } from "hono";
import type { Part } from "../../tools/parts.ts";
import type { Shop } from "../shop/open.ts";

const HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache",
  // Otherwise nginx holds the cards back until the whole turn is over.
  "x-accel-buffering": "no",
};

/** The parts are read to their end even if the shopper leaves, so that the turn is paid for and kept. */
export async function streamParts(c: Context, shop: Shop, parts: AsyncIterable<Part>): Promise<Response> {
  let ready = "";
  let write = (event: string): void => {
    ready += event;
  };
  async function writeAll(): Promise<true> {
    for await (const part of parts) write(`data: ${JSON.stringify(part)}\n\n`);
    return true;
  }
  const written = shop.finishing(writeAll());
  // A turn that waits for nothing, as in direct mode on SQLite, is whole by now and leaves in one packet.
  if (await Promise.race([written, nextTurnOfTheLoop(false)])) return c.body(ready, 200, HEADERS);

  let hasLeft = false;
  const events = new ReadableStream<Uint8Array>({
    start(stream) {
      write = (event) => {
        if (!hasLeft) stream.enqueue(Buffer.from(event));
      };
      if (ready) write(ready);
      written.then(
        () => hasLeft || stream.close(),
        (error: unknown) => stream.error(error),
      );
    },
    cancel() {
      hasLeft = true;
    },
  });
  return c.body(events, 200, { ...HEADERS, "transfer-encoding": "chunked" });
}
