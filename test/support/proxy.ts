import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { freePort } from "./ports.ts";
import { findProgram } from "./programs.ts";
import { tempFolder } from "./shop.ts";

/** nginx in front of a server, with its default buffering. */
export async function startProxy(upstream, context) {
  const nginx = findProgram("nginx", context);
  const port = await freePort();
  const tempPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path .;`);
  const folder = tempFolder({
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; events {}
      http { access_log off; ${tempPaths.join(" ")}
        server { listen 127.0.0.1:${port}; location / { proxy_pass ${upstream}; } } }`,
  });
  const child = spawn(nginx, ["-p", folder, "-c", join(folder, "nginx.conf"), "-e", "stderr"], { stdio: "ignore" });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
  });
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(`${url}/healthz`)).status, { timeout: 10_000 }).toBe(200);
  return url;
}
