// The manual against the code: what it names exists, and what exists is named.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { marked } from "marked";
import { expect, test } from "vitest";
import { z } from "zod";
import { askRequest } from "../server/ask/request.ts";
import { configSchema } from "../server/config/schema.ts";
import { NOTICE_CODES, part } from "../tools/parts.ts";
import { readSources } from "./support/import-rules.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  "CHANGELOG.md",
  ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`),
].filter((path) => path.endsWith(".md"));
const SOURCES = readSources(ROOT);
const REPOSITORY_PATH = /^(?:\.ci|\.github|bench|demo|deploy|docs|scripts|server|test|tools|widget)\/\S*$/;

const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function foundUnder(folder, pattern) {
  return Object.entries(SOURCES).flatMap(([path, text]) => (path.startsWith(folder) ? found(text, pattern) : []));
}

const TOKENS = new Map(
  PAGES.map((page) => {
    const tokens = [];
    marked.walkTokens(marked.lexer(read(page)), (token) => void tokens.push(token));
    return [page, tokens];
  }),
);

const tokensOf = (page, ...types) => (TOKENS.get(page) ?? []).filter(({ type }) => types.includes(type));
const codeIn = (page) => tokensOf(page, "codespan", "code").map(({ text }) => text);

/** As GitHub makes them. */
function anchorsOf(page) {
  return tokensOf(page, "heading").map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function withBracesExpanded(path) {
  const [, before, choices, after] = /^(.*)\{(.+)\}(.*)$/.exec(path) ?? [];
  return choices ? choices.split(",").map((choice) => before + choice + after) : [path];
}

const COMMANDS = foundUnder("server/cli/", /\bdefineCommand\(\s+"([a-z-]+)",/g);

test.each(PAGES)("each link, file and command in %s exists", (page) => {
  const links = tokensOf(page, "link", "image").filter(({ href }) => !/^(?:https?|mailto):/.test(href));
  const brokenLinks = links.filter(({ href }) => {
    const [path, anchor] = href.split("#");
    const target = path ? join(dirname(page), path).replaceAll("\\", "/") : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  const code = codeIn(page);
  const paths = code.filter((text) => REPOSITORY_PATH.test(text)).flatMap(withBracesExpanded);
  const fileNames = code.filter((text) => /^[\w-]+\.tsx?$/.test(text));
  const named = (pattern) => found(code.join("\n"), pattern);

  expect([
    ...brokenLinks.map(({ href }) => href),
    ...paths.filter((path) => !existsSync(join(ROOT, path))),
    ...fileNames.filter((name) => !Object.keys(SOURCES).some((path) => path.endsWith(`/${name}`))),
    ...named(/(?:^|npx )floorwalker ([a-z][a-z-]+)/gm).filter((name) => !COMMANDS.includes(name)),
    ...named(/npm run ([\w:]+)/g).filter((name) => !JSON.parse(read("package.json")).scripts[name]),
    ...named(/npm run bench -- ([a-z]+)/g).filter((name) => !existsSync(join(ROOT, `bench/${name}.ts`))),
  ]).toEqual([]);
});

/** The keys of `wording` are the lines of a language table, which the manual points to. */
function configKeys() {
  const { properties } = z.toJSONSchema(configSchema, { io: "input", unrepresentable: "any" });
  return Object.entries(properties).flatMap(([key, value]) => [key, ...Object.keys(value.properties ?? {})]);
}

function benchmarkCommands() {
  return found(readdirSync(join(ROOT, "bench")).join("\n"), /^(.+)\.ts$/gm).map((name) => `bench -- ${name}`);
}

test.each([
  ["config key", "docs/configuration.md", configKeys],
  [
    "variable",
    "docs/configuration.md",
    () => foundUnder("server/", /\b((?:ANTHROPIC|FLOORWALKER)_\w+|(?<=environment\.)[A-Z_]+)\b/g),
  ],
  ["command", "docs/configuration.md", () => COMMANDS],
  ["route", "docs/http-api.md", () => foundUnder("server/http/", /\.(?:get|post)\("(\/(?!dev\/)[a-z][\w.]*)/g)],
  ["request field", "docs/http-api.md", () => Object.keys(askRequest.shape)],
  ["refusal", "docs/http-api.md", () => found(SOURCES["server/guards/middleware.ts"], /^ +(\w+): \d{3},$/gm)],
  ["part", "docs/http-api.md", () => part.options.map(({ shape }) => shape.type.value)],
  ["field of a part", "docs/http-api.md", () => part.options.flatMap(({ shape }) => Object.keys(shape))],
  ["notice", "docs/http-api.md", () => NOTICE_CODES],
  ["benchmark", "docs/measurements.md", benchmarkCommands],
])("each %s is in %s", (_, page, namesOf) => {
  const code = codeIn(page).join("\n");
  const names = namesOf();

  expect(names.length).toBeGreaterThan(3);
  expect(names.filter((name) => !new RegExp(`${name.replace(/^\w/, "\\b$&")}\\b`).test(code))).toEqual([]);
});

test("the changelog has every release", () => {
  const releases = readdirSync(join(ROOT, "test/releases")).filter((name) => /^\d/.test(name));
  const headings = tokensOf("CHANGELOG.md", "heading").map(({ text }) => text);

  expect(headings).toEqual(expect.arrayContaining([...releases, JSON.parse(read("package.json")).version]));
});

test("the README's table has every page", () => {
  const linked = tokensOf("README.md", "link").map(({ href }) => href);

  expect(PAGES.filter((page) => page !== "README.md" && !linked.includes(page))).toEqual([]);
});
