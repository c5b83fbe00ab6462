// Installs and builds whatever is missing or out of date. It is JavaScript because it runs before anything is built.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { lastChangeMs, ROOT } from "./sources.js";

const OLDEST_NODE = "20.19";

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { cwd: ROOT, stdio: "inherit", shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} path
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(path) {
  const file = new URL(path, ROOT);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {};
}

function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  const wanted = Object.entries(packagesIn("package-lock.json")).filter(([path, { optional }]) => path && !optional);
  return wanted.every(([path, { version }]) => installed[path]?.version === version);
}

function isBuilt() {
  const built = statSync(new URL("dist/server/cli.js", ROOT), { throwIfNoEntry: false });
  return built !== undefined && built.mtimeMs >= lastChangeMs();
}

if (process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0) {
  console.error(`Floorwalker needs Node ${OLDEST_NODE} or later, and this is ${process.versions.node}.`);
  process.exit(1);
}
if (!isInstalled()) {
  console.log("Installing. Where SQLite has to be compiled, this takes about two minutes, once.");
  run("npm ci --include=dev --no-audit");
}
if (!isBuilt()) run("npm run --silent build");
