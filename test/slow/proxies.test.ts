// The proxy examples, behind real nginx and Caddy, with only their port, certificate and upstream changed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createSignInLink } from "../../server/console/auth/sessions.ts";
import { signCertificate } from "../support/certificate.ts";
import { helpfulModel } from "../support/models.ts";
import { freePort } from "../support/ports.ts";
import { openShop, tempFolder } from "../support/shop.ts";
import { heldBack } from "../support/stand-in.ts";

const HOST = "ask.example.com";

function readExample(name, shop) {
  const example = readFileSync(new URL(`../../deploy/${name}`, import.meta.url), "utf8");
  return example.replace("127.0.0.1:8787", new URL(shop.url).host);
}

function startNginx(program, shop, folder, port) {
  const { certificate } = signCertificate(folder, HOST);
  const site = readExample("nginx.conf", shop)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll(`/etc/letsencrypt/live/${HOST}`, folder);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
  const main = `daemon off; master_process off; pid ${folder}/pid; error_log stderr; events {}`;
  writeFileSync(join(folder, "nginx.conf"), `${main} http { access_log off; ${paths.join(" ")}\n${site} }`);
  const child = spawn(program, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  return { child, authority: certificate };
}

/** On loopback alone, with a certificate from its own authority, which is installed nowhere. */
function startCaddy(program, shop, folder, port) {
  const options = [
    "admin off",
    "local_certs",
    "skip_install_trust",
    "ocsp_stapling off",
    "auto_https disable_redirects",
  ];
  options.push("default_bind 127.0.0.1", `https_port ${port}`, `storage file_system ${folder}`);
  writeFileSync(join(folder, "Caddyfile"), `{\n${options.join("\n")}\n}\n${readExample("Caddyfile", shop)}`);
  const child = spawn(program, ["run"], { cwd: folder, env: { HOME: folder }, stdio: "ignore" });
  return { child, authority: join(folder, "pki/authorities/local/root.crt") };
}

describe.each([
  ["/usr/sbin/nginx", startNginx],
  ["/usr/bin/caddy", startCaddy],
])("behind %s", (program, start) => {
  if (!existsSync(program) && !process.env.FLOORWALKER_NO_SKIP) return void test.skip("it is not installed");

  async function behindProxy(shop) {
    const port = await freePort();
    const { child, authority } = start(program, shop, tempFolder(), port);
    onTestFinished(() => child.kill("SIGKILL"));

    async function send(path, { body, headers, from = "127.0.0.1" } = {}) {
      const tls = { ca: readFileSync(authority), servername: HOST, agent: false };
      const options = { host: "127.0.0.1", port, path, method: body ? "POST" : "GET", localAddress: from, ...tls };
      const usual = { host: HOST, "content-type": "application/json", connection: "keep-alive" };
      const sent = request({ ...options, headers: { ...usual, ...headers } });
      // The proxy may cut off the rest of a refused body. Once the reply has ended, only the socket hears of that.
      sent.on("error", () => {}).on("socket", (socket) => socket.on("error", () => {}));
      const [response] = await once(sent.end(typeof body === "object" ? JSON.stringify(body) : body), "response");
      return response;
    }
    await vi.waitFor(async () => expect((await send("/healthz")).statusCode).toBe(200), 20_000);
    return send;
  }

  test("the status arrives while the model is still thinking", async () => {
    const { until, release } = heldBack();
    const shop = await openShop({
      claude: (body) => ({ ...helpfulModel(body), until }),
    });
    const send = await behindProxy(shop);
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

  test.each([
    ["trustProxy unset", undefined, {}],
    ["trustProxy 1 and a forged address", 1, { "x-forwarded-for": "192.0.2.77" }],
  ])("each shopper has one rate limit of their own, with %s", async (_, trustProxy, forged) => {
    const send = await behindProxy(await openShop({ config: { trustProxy, limits: { messagesPerMinute: 1 } } }));
    const statusFor = async (from, headers) => {
      const response = await send("/v1/ask", { body: { message: "mugs" }, from, headers });
      await text(response);
      return response.statusCode;
    };

    const statuses = [await statusFor("127.0.0.2"), await statusFor("127.0.0.2", forged), await statusFor("127.0.0.3")];

    expect(statuses).toEqual([200, 429, 200]);
  });

  test("the server's own https origin is let in, and the console's cookie is Secure", async () => {
    const shop = await openShop({ config: { publicUrl: `https://${HOST}` } });
    const send = await behindProxy(shop);
    const headers = { origin: `https://${HOST}`, "content-type": "application/x-www-form-urlencoded" };
    const link = new URL(await createSignInLink(shop, `https://${HOST}`));

    const own = await send("/v1/products?q=mug", { headers });
    const signedIn = await send(link.pathname, { headers, body: link.searchParams.toString() });

    expect([own.statusCode, signedIn.statusCode]).toEqual([200, 303]);
    expect(own.headers["strict-transport-security"]).toBeDefined();
    expect(signedIn.headers["set-cookie"][0]).toMatch(/; Secure/);
  });

  test("a body past the limit is refused by name every time, whatever its size and with or without a length", async () => {
    const send = await behindProxy(await openShop({ files: {} }));

    for (let round = 0; round < 5; round++) {
      for (const size of [40_000, 400_000, 8_000_000]) {
        for (const headers of [{}, { "transfer-encoding": "chunked" }]) {
          const response = await send("/v1/ask", { body: "x".repeat(size), headers });
          expect([response.statusCode, await text(response)]).toEqual([413, expect.stringContaining("body_too_large")]);
        }
      }
    }
  });
});
