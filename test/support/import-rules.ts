// The rules on what may import what. They are checked on the syntax tree, which tells a type import from a real one.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { parseSync } from "vite";

const FOLDERS = ["widget", "tools", "server", "demo"];
const PACKAGES_FOR_TOOLS = ["zod", "stemmer"];
const WAYS_OUT = /^(?:fetch|WebSocket|EventSource|XMLHttpRequest|process|require|eval|Function|global|globalThis)$/;

/** Each source file's text, by its path from the root. */
export function readSources(root) {
  const paths = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((path) => `${folder}/${path.replaceAll("\\", "/")}`),
  );
  const sources = paths.filter((path) => /\.[cm]?[jt]sx?$/.test(path));
  return Object.fromEntries(sources.map((path) => [path, readFileSync(join(root, path), "utf8")]));
}

function nodesOf(value, nodes = []) {
  if (typeof value !== "object" || value === null) return nodes;
  if (value.type) nodes.push(value);
  for (const child of Object.values(value)) nodesOf(child, nodes);
  return nodes;
}

function readModule(path, source) {
  const { program, errors } = parseSync(path, source);
  if (errors.length > 0) throw new Error(`${path} does not parse: ${errors[0].message}`);
  const nodes = nodesOf(program);
  const imports = nodes
    .filter((node) => /^(?:Import|Export)/.test(node.type) && node.source)
    .map((node) => ({
      target: resolve(path, node.source.value),
      isType: (node.importKind ?? node.exportKind) === "type",
    }));
  return { imports, names: new Set(nodes.flatMap((node) => (node.type === "Identifier" ? node.name : []))) };
}

function resolve(from, specifier = "a computed address") {
  return specifier.startsWith(".") ? posix.join(posix.dirname(from), specifier.split("?")[0]) : specifier;
}

/** Everything that a file leads to, at any depth. */
function reachOf(modules, start, follows) {
  const reached = new Set([start]);
  for (const path of reached) {
    for (const edge of modules.get(path)?.imports ?? []) if (follows(edge)) reached.add(edge.target);
  }
  return [...reached];
}

function* breachesOf(modules, path) {
  const { imports, names } = modules.get(path);
  const isIn = (folder) => path.startsWith(folder);
  for (const { target, isType } of imports) {
    const isOurs = FOLDERS.some((folder) => target.startsWith(`${folder}/`));
    if (isOurs && !modules.has(target) && !/\.(?:tsx?|css)$/.test(target))
      yield `imports ${target} without its real extension`;
    if (isIn("widget/") && isOurs && !target.startsWith("widget/") && !isType)
      yield `takes more than types from ${target}`;
    if (isIn("tools/") && !target.startsWith("tools/") && !PACKAGES_FOR_TOOLS.includes(target))
      yield `imports ${target}`;
    if (isIn("server/") && target.startsWith("widget/")) yield `imports ${target}`;
    if (!isIn("server/meter/") && target.startsWith("@anthropic-ai/")) yield "imports the SDK";
    if (!isIn("widget/") && target === "a computed address") yield "imports a computed address";
  }
  if (isIn("tools/")) yield* [...names].filter((name) => WAYS_OUT.test(name)).map((name) => `uses ${name}`);
  if (!isIn("server/meter/") && names.has("ANTHROPIC_API_KEY")) yield "reads the API key";
  if (!isIn("server/ask/")) return;
  const desk = reachOf(modules, path, () => true).find((target) => target.startsWith("server/desk/"));
  if (desk) yield `reaches ${desk}`;
  const writer = reachOf(modules, path, ({ isType }) => !isType).find((target) => target.startsWith("server/sources/"));
  if (writer) yield `reaches ${writer}`;
}

export function readModules(sources) {
  return new Map(Object.entries(sources).map(([path, source]) => [path, readModule(path, source)]));
}

export function findBreaches(modules) {
  return [...modules.keys()].flatMap((path) => [...breachesOf(modules, path)].map((breach) => `${path} ${breach}`));
}
