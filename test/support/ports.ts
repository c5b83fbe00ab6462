import { once } from "node:events";
import { createServer } from "node:http";

/** A loopback server on a port of the system's choosing. */
export async function serveOnLoopback(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

export async function freePort() {
  const server = await serveOnLoopback(() => {});
  await server.close();
  return server.port;
}
