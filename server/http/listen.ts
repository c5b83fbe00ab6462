import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { InputError, messageOf } from "../input-error.ts";

export interface Listener {
  url: string;
  /** Lets the requests in flight finish. */
  close(): Promise<void>;
}

export async function listen(app: Hono, host: string, port: number): Promise<Listener> {
  const server = createServer(getRequestListener(app.fetch));
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const cause = isTaken ? "another program is using it. Choose another with --port" : messageOf(error);
    throw new InputError("cannot_listen", `Port ${port} on ${host} cannot be used: ${cause}.`, { cause: error });
  }
  const reachableHost = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  const name = reachableHost.includes(":") ? `[${reachableHost}]` : reachableHost;
  return { url: `http://${name}:${(server.address() as AddressInfo).port}`, close: () => drain(server) };
}

async function drain(server: Server): Promise<void> {
  // A connection that is kept alive goes idle only after its last reply, so look for idle ones until none is left.
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), 45_000);
  await once(server.close(), "close");
  clearInterval(sweep);
  clearTimeout(deadline);
}
