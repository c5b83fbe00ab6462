// The connectors behind HTTPS_PROXY. The proxy refuses every tunnel, and the shop's address is a free port on loopback.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { floorwalker, serve } from "../support/cli.ts";
import { freePort } from "../support/ports.ts";
import { tempFolder } from "../support/shop.ts";

test.each([
  ["doctor", (args, environment) => floorwalker(["doctor", ...args], environment)],
  ["the syncs of a running server", serve],
])("HTTPS_PROXY is used by %s", async (_, run) => {
  const tunnels = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close());
  const shop = `127.0.0.1:${await freePort()}`;
  const folder = tempFolder({
    "floorwalker.yaml": `sources: [{ type: woocommerce, url: "https://${shop}", pages: false, orders: false }]`,
    ".env": "WOOCOMMERCE_CONSUMER_KEY=ck_test\nWOOCOMMERCE_CONSUMER_SECRET=cs_test",
  });

  await run(["--dir", folder], { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`, NO_PROXY: "x.invalid" });

  await vi.waitFor(() => expect(tunnels).toContain(shop), 20_000);
});
