// Bundles one benchmark, so that it can import the TypeScript source, and runs it with the remaining arguments.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { ROOT } from "./sources.js";

const [name, ...rest] = process.argv.slice(2);
const names = readdirSync(new URL("bench", ROOT)).flatMap((file) => /^(.+)\.ts$/.exec(file)?.[1] ?? []);
if (!name || !names.includes(name)) {
  console.error(`Name a benchmark: ${names.join(", ")}.`);
  process.exit(1);
}

const root = fileURLToPath(ROOT);
const outDir = `dist/bench/${name}`;
await build({
  root,
  configFile: false,
  logLevel: "warn",
  build: { ssr: `bench/${name}.ts`, outDir, target: "node20" },
});
const { status } = spawnSync(process.execPath, [`${outDir}/${name}.js`, ...rest], { cwd: root, stdio: "inherit" });
process.exit(status ?? 1);
