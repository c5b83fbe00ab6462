import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { errorMessage, InputError } from "../errors.ts";

const DRAIN_MS = 45_000;
/** Connections that may wait to be accepted. Past Node's 511, a rush of shoppers would each wait a second to try again. */
const BACKLOG = 4096;
/** Longer than a load balancer keeps an idle connection, up to 600 seconds, or it may reuse one just as we close it. */
const KEEP_ALIVE_MS = 620_000;
const LINGER_MS = 10_000;

interface Listener {
  url: string;
  /** Lets the requests in flight finish. */
  close(): Promise<void>;
}

export async function listen(app: Hono, host: string, port: number): Promise<Listener> {
  // The name is for a request with no Host, which is how HAProxy checks health.
  const handle = getRequestListener(app.fetch, { hostname: "localhost", autoCleanupIncoming: false });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, handle);
  const inFlight = new Set<ServerResponse>();
  server.on("request", (request, response) => {
    inFlight.add(response);
    response.prependOnceListener("finish", () => discardRest(request));
    response.on("close", () => inFlight.delete(response));
  });
  try {
    await once(server.listen({ port, host, backlog: BACKLOG }), "listening");
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const cause = isTaken ? "another program is using it. Choose another with --port" : errorMessage(error);
    throw new InputError("cannot_listen", `Port ${port} on ${host} cannot be used: ${cause}.`, { cause: error });
  }
  const reachableHost = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  const name = reachableHost.includes(":") ? `[${reachableHost}]` : reachableHost;
  return { url: `http://${name}:${(server.address() as AddressInfo).port}`, close: () => drain(server, inFlight) };
}

/**
 * A request may be refused while its body is still arriving. Closing then would reset the connection, and a proxy would
 * answer 502 in place of our reply. So the rest is read and dropped first, for a while (RFC 9112, section 9.6).
 */
function discardRest(request: IncomingMessage): void {
  request.removeAllListeners("data").resume();
  if (request.complete) return;
  const { socket } = request;
  const deadline = setTimeout(() => socket.destroy(), LINGER_MS).unref();
  // Node calls this next, if the connection is not to be kept.
  socket.destroySoon = () => socket.end();
  request.once("end", () => {
    clearTimeout(deadline);
    Reflect.deleteProperty(socket, "destroySoon");
    if (socket.writableEnded) socket.destroySoon();
  });
}

/** A browser keeps connections open that carry nothing, so it is the requests that are waited for. */
async function drain(server: Server, inFlight: Set<ServerResponse>): Promise<void> {
  const closed = once(server.close(), "close");
  const deadline = Date.now() + DRAIN_MS;
  while (inFlight.size > 0 && Date.now() < deadline) {
    // Otherwise a proxy goes on sending new requests over the connections that it has.
    server.closeIdleConnections();
    await pause(20);
  }
  server.closeAllConnections();
  await closed;
}
