import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { floorwalker } from "../support/cli.ts";
import { helpfulModel } from "../support/models.ts";
import { modeOf, openShop, tempFolder } from "../support/shop.ts";
import { startStandIn } from "../support/stand-in.ts";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return server.address().port;
}

function pipeTo(port, socket) {
  const upstream = connect(port, "127.0.0.1");
  for (const side of [socket, upstream]) side.on("error", () => side.destroy());
  socket.pipe(upstream).pipe(socket);
}

/** It leads every tunnel to one port on this machine, or refuses them all. */
async function startForwardProxy(port) {
  const asked = [];
  const server = createServer().on("connect", (request, socket) => {
    asked.push(request.url);
    if (!port) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeTo(port, socket);
  });
  return { asked, url: `http://127.0.0.1:${await listen(server)}` };
}

test("Claude is reached through HTTPS_PROXY", async () => {
  const standIn = await startStandIn([{ answer: { ask: "order" } }]);
  const folder = tempFolder();
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(folder, name));
  const selfSigned = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...selfSigned, "-out", cert, "-keyout", key], { stdio: "ignore" });
  const standInPort = Number(new URL(standIn.environment.ANTHROPIC_BASE_URL).port);
  const tls = createTlsServer({ cert: readFileSync(cert), key: readFileSync(key) }, (one) => pipeTo(standInPort, one));
  const port = await listen(tls);
  const proxy = await startForwardProxy(port);
  const variables = { ANTHROPIC_BASE_URL: `https://localhost:${port}`, HTTPS_PROXY: proxy.url, NO_PROXY: "x.invalid" };

  await floorwalker(["ask", "where is my order", "--dir", folder], {
    ...standIn.environment,
    ...variables,
    NODE_EXTRA_CA_CERTS: cert,
  });

  expect(proxy.asked).toEqual([`localhost:${port}`]);
  expect(standIn.billedCalls).toBe(1);
});

test("a call that the proxy refuses costs nothing", async () => {
  const proxy = await startForwardProxy();
  const environment = { ANTHROPIC_BASE_URL: proxy.url.replace("http:", "https:"), HTTPS_PROXY: proxy.url };
  const shop = await openShop({ claude: helpfulModel, environment });

  expect(modeOf(await shop.ask("mugs"))).toBe("direct");

  expect(proxy.asked).toHaveLength(2);
  expect(await shop.rows("ledger")).toMatchObject([{ outcome: "free" }, { outcome: "free" }]);
});
