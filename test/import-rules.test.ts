import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { findBreaches, readModules, readSources } from "./support/import-rules.ts";

const sources = readSources(fileURLToPath(new URL("..", import.meta.url)));
const modules = readModules(sources);

test("imports run one way", () => {
  expect(Object.keys(sources)).toEqual(
    expect.arrayContaining(["tools/registry.ts", "widget/loader.ts", "server/ask/agent.ts"]),
  );
  expect(findBreaches(modules)).toEqual([]);
});

test.each([
  ["tools/registry.ts", 'import "node:fs";', "tools/registry.ts imports node:fs"],
  [
    "tools/registry.ts",
    'export type { Shop } from "../server/shop/open.ts";',
    "tools/registry.ts imports server/shop/open.ts",
  ],
  ["tools/registry.ts", 'await import("node:child_process");', "tools/registry.ts imports node:child_process"],
  ["tools/registry.ts", 'await import("node:" + "fs");', "tools/registry.ts imports a computed address"],
  ["tools/registry.ts", 'fetch("/refund");', "tools/registry.ts uses fetch"],
  ["tools/registry.ts", "const { env } = process;", "tools/registry.ts uses process"],
  ["widget/loader.ts", 'import "../tools/parts.ts";', "widget/loader.ts takes more than types from tools/parts.ts"],
  ["server/http/app.ts", 'import Sdk from "@anthropic-ai/sdk";', "server/http/app.ts imports the SDK"],
  ["server/cli/ask.ts", "process.env.ANTHROPIC_API_KEY;", "server/cli/ask.ts reads the API key"],
  ["server/state/counters.ts", 'import "../desk/refunds.ts";', "server/ask/answer.ts reaches server/desk/refunds.ts"],
  [
    "server/state/counters.ts",
    'import "../sources/writer.ts";',
    "server/ask/answer.ts reaches server/sources/writer.ts",
  ],
  [
    "server/ask/turn.ts",
    'import "../state/counters";',
    "server/ask/turn.ts imports server/state/counters without its real extension",
  ],
])("a violation planted in %s is found: %s", (path, line, breach) => {
  const planted = readModules({ [path]: `${sources[path]}\n${line}` });
  expect(findBreaches(new Map([...modules, ...planted]))).toContain(breach);
});
