// Serves the demo, and builds and restarts it on each change. Open demo pages then reload by themselves.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { lastChangeMs, ROOT } from "./sources.js";

const POLL_MS = 300;
const SERVE = ["dist/server/cli.js", "serve", "--demo", "--dir", ".demo", "--reload-pages", ...process.argv.slice(2)];

function serve() {
  const child = spawn(process.execPath, SERVE, { cwd: ROOT, stdio: "inherit" });
  return { child, exited: once(child, "exit") };
}

let server = serve();
let builtMs = lastChangeMs();
let isStopping = false;
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => (isStopping = true));

while (!isStopping) {
  await pause(POLL_MS);
  const changedMs = lastChangeMs();
  if (changedMs === builtMs) continue;
  builtMs = changedMs;
  // After a failed build, the last good server keeps running.
  if (spawnSync("npm run --silent build", { cwd: ROOT, stdio: "inherit", shell: true }).status !== 0) continue;
  server.child.kill();
  await server.exited;
  server = serve();
}
server.child.kill();
