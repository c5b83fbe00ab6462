import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { errorMessage, InputError } from "../errors.ts";

const DRAIN_MS = 45_000;
/** Connections that may wait to be accepted. Past Node's 511, a rush of shoppers would each wait a second to try again. */
const BACKLOG = 4096;

interface Listener {
  url: string;
  /** Lets the requests in flight finish. */
  close(): Promise<void>;
}

export async function listen(app: Hono, host: string, port: number): Promise<Listener> {
  // The name is for a request with no Host, which is how HAProxy checks health.
  const server = createServer(getRequestListener(app.fetch, { hostname: "localhost" }));
  const inFlight = new Set<ServerResponse>();
  server.on("request", (_, response) => {
    inFlight.add(response);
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
