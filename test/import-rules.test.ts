import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { findBreaches, LAYERS, readModules, readSources } from "./support/import-rules.ts";

const sources = readSources(fileURLToPath(new URL("..", import.meta.url)));
const modules = readModules(sources);

/** The breaches once each of these files has this line added. */
function breachesWith(lines) {
  const planted = Object.entries(lines).map(([path, line]) => [path, `${sources[path] ?? ""}\n${line}`]);
  return findBreaches(new Map([...modules, ...readModules(Object.fromEntries(planted))]));
}

test("imports run one way", () => {
  expect(Object.keys(sources)).toEqual(
    expect.arrayContaining(["tools/registry.ts", "widget/loader.ts", "server/ask/claude/plan.ts"]),
  );
  expect(findBreaches(modules)).toEqual([]);
});

test("the manual lists the folders in the order in which they import", () => {
  const manual = readFileSync(new URL("../docs/architecture.md", import.meta.url), "utf8");

  expect([...manual.matchAll(/^\| `([\w/]+\/)` +\|/gm)].map(([, folder]) => folder)).toEqual(LAYERS);
});

test.each([
  ["tools/registry.ts", 'import "node:fs";', "tools/registry.ts imports node:fs"],
  [
    "tools/registry.ts",
    'export type { State } from "../server/db/state.ts";',
    "tools/registry.ts imports server/db/state.ts",
  ],
  ["tools/registry.ts", 'await import("node:child_process");', "tools/registry.ts imports node:child_process"],
  ["tools/registry.ts", 'await import("node:" + "fs");', "tools/registry.ts imports a computed address"],
  ["tools/registry.ts", 'fetch("/refund");', "tools/registry.ts uses fetch"],
  ["tools/registry.ts", "const { env } = process;", "tools/registry.ts uses process"],
  ["widget/loader.ts", 'import "../tools/parts.ts";', "widget/loader.ts takes more than types from tools/parts.ts"],
  ["server/http/app.ts", 'import Sdk from "@anthropic-ai/sdk";', "server/http/app.ts imports the SDK"],
  ["server/cli/ask.ts", "process.env.ANTHROPIC_API_KEY;", "server/cli/ask.ts reads the API key"],
  [
    "server/cli/ask.ts",
    'import { unseal as open } from "../config/sealing.ts";',
    "server/cli/ask.ts decrypts a stored secret",
  ],
  ["server/guards/counters.ts", 'import "../desk/desk.ts";', "server/ask/turn.ts reaches server/desk/desk.ts"],
  [
    "server/guards/counters.ts",
    'import "../sources/writer.ts";',
    "server/ask/turn.ts reaches server/sources/writer.ts",
  ],
  [
    "server/ask/turn.ts",
    'import "../guards/counters";',
    "server/ask/turn.ts imports server/guards/counters without its real extension",
  ],
  ["server/time.ts", 'import "./db/state.ts";', "server/time.ts imports server/db/state.ts, which is above it"],
  [
    "server/meter/cost.ts",
    'import "../sources/words.ts";',
    "server/meter/cost.ts imports server/sources/words.ts, which is above it",
  ],
  ["server/misc/thing.ts", "", "server/misc/thing.ts is in a folder that has no place in the order"],
])("a violation planted in %s is found: %s", (path, line, breach) => {
  expect(breachesWith({ [path]: line })).toContain(breach);
});

const WAYS_TO_IMPORT = [
  'import { x } from "TARGET";',
  'import type { X } from "TARGET";',
  'export * from "TARGET";',
  'const lazily = () => import("TARGET");',
  'type X = import("TARGET").X;',
];

test.each(WAYS_TO_IMPORT)("an import from a folder above is found when it is written %s", (line) => {
  expect(breachesWith({ "server/outbox/queue.ts": line.replace("TARGET", "../desk/desk.ts") })).toContain(
    "server/outbox/queue.ts imports server/desk/desk.ts, which is above it",
  );
});

test.each(WAYS_TO_IMPORT)("a circle of three subfolders is found when it is closed by %s", (line) => {
  const chain = { "server/desk/a/one.ts": 'import "../b/two.ts";', "server/desk/b/two.ts": 'import "../c/three.ts";' };

  expect(breachesWith({ ...chain, "server/desk/c/three.ts": "" })).toEqual([]);
  expect(breachesWith({ ...chain, "server/desk/c/three.ts": line.replace("TARGET", "../a/other.ts") })).toContain(
    "server/desk/c/three.ts imports server/desk/a/other.ts, which closes a circle of folders",
  );
});
