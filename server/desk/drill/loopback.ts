import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readBody } from "node:stream/consumers";

export interface LoopbackServer {
  url: string;
  close(): void;
}

type Handler = (body: string, request: IncomingMessage, response: ServerResponse) => void;

/** A server that only this machine can reach. A request that its handler cannot read gets a 400. */
export async function serveOnLoopback(handle: Handler): Promise<LoopbackServer> {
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
