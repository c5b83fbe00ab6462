// The proxy example, behind real nginx, with only its port, certificate and upstream changed.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { helpfulModel } from "../support/models.ts";
import { freePort } from "../support/ports.ts";
import { openShop, tempFolder } from "../support/shop.ts";
import { heldBack } from "../support/stand-in.ts";

const NGINX = "/usr/sbin/nginx";
const HOST = "ask.example.com";
const EXAMPLE = readFileSync(new URL("../../deploy/nginx.conf", import.meta.url), "utf8");

async function behindNginx(shop) {
  const folder = tempFolder();
  const port = await freePort();
  const [certificate, key] = ["fullchain.pem", "privkey.pem"].map((name) => join(folder, name));
  const selfSigned = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", `/CN=${HOST}`];
  execFileSync("openssl", [...selfSigned, "-out", certificate, "-keyout", key], { stdio: "ignore" });
  const site = EXAMPLE.replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll(`/etc/letsencrypt/live/${HOST}`, folder)
    .replace("http://127.0.0.1:8787", shop.url);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
  const main = `daemon off; master_process off; pid ${folder}/pid; error_log stderr; events {}`;
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${paths.join(" ")}\n${site} }`);
  const nginx = spawn(NGINX, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  onTestFinished(() => nginx.kill());

  async function send(path, { body, headers, from = "127.0.0.1" } = {}) {
    const tls = { ca: readFileSync(certificate), servername: HOST, agent: false };
    const options = { host: "127.0.0.1", port, path, method: body ? "POST" : "GET", localAddress: from, ...tls };
    const sent = request({ ...options, headers: { host: HOST, "content-type": "application/json", ...headers } });
    const [response] = await once(sent.end(body && JSON.stringify(body)), "response");
    return response;
  }
  await vi.waitFor(async () => expect((await send("/healthz")).statusCode).toBe(200), 20_000);
  return send;
}

describe.skipIf(!existsSync(NGINX) && !process.env.FLOORWALKER_NO_SKIP)("behind nginx", () => {
  test("the status arrives while the model is still thinking", async () => {
    const { until, release } = heldBack();
    const shop = await openShop({
      claude: (body) => ({ ...helpfulModel(body), until }),
    });
    const send = await behindNginx(shop);
    let received = "";

    const response = await send("/v1/ask", {
      body: { message: "mugs" },
      headers: { origin: "https://shop.example.com" },
    });
    response.on("data", (chunk) => {
      received += chunk;
    });

    await vi.waitFor(() => expect(received).toContain('"status"'), 10_000);
    expect(received).not.toContain('"done"');
    release();
    await once(response, "end");
    expect(received).toMatch(/"products".*"mode":"claude"/s);
  });

  test("each shopper has their own rate limit, and a forged address does not get another", async () => {
    const shop = await openShop({ config: { trustProxy: 1, limits: { messagesPerMinute: 1 } } });
    const send = await behindNginx(shop);
    const statusFor = async (from, headers) => {
      const response = await send("/v1/ask", { body: { message: "mugs" }, from, headers });
      await text(response);
      return response.statusCode;
    };

    const statuses = [
      await statusFor("127.0.0.1"),
      await statusFor("127.0.0.1", { "x-forwarded-for": "192.0.2.77" }),
      await statusFor("127.0.0.2"),
    ];

    expect(statuses).toEqual([200, 429, 200]);
  });

  test("the server's own https origin is let in, and a body past the limit is refused by name", async () => {
    const send = await behindNginx(await openShop());

    const own = await send("/v1/products?q=mug", { headers: { origin: `https://${HOST}` } });
    const large = await send("/v1/ask", { body: { message: "x".repeat(400_000) } });

    expect([own.statusCode, large.statusCode]).toEqual([200, 413]);
    expect(await text(large)).toContain("body_too_large");
  });
});
