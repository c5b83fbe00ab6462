// The rules on what may import what. They are checked on the syntax tree, which tells a type import from a real one.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { parseSync } from "vite";

const FOLDERS = ["widget", "tools", "server", "demo"];
/** A file may import from its own folder and those below it. `server/` stands for the files directly in it. */
export const LAYERS = [
  "widget/",
  "server/cli/",
  "demo/",
  "server/http/",
  "server/worker/",
  "server/console/",
  "server/setup/",
  "server/digest/",
  "server/desk/",
  "server/outbox/",
  "server/ask/",
  "server/conversations/",
  "server/sources/",
  "server/meter/",
  "server/embeddings/",
  "server/guards/",
  "server/db/",
  "server/config/",
  "server/languages/",
  "server/",
  "tools/",
];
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
    .filter((node) => /^(?:Import|Export|TSImportType)/.test(node.type) && node.source)
    .map((node) => ({
      target: resolve(path, node.source.value),
      isType: node.type === "TSImportType" || (node.importKind ?? node.exportKind) === "type",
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

/** Its place in LAYERS, or -1 for a package or an unlisted folder. */
function layerOf(path) {
  return LAYERS.indexOf(/^server\/(?:[^/]+\/)?|^[^/]+\//.exec(path)?.[0]);
}

/** The two folders, side by side in one parent, that an import leads from and to. None if one holds the other. */
function siblingFolders(path, target) {
  const [from, to] = [path, target].map((file) => file.split("/").slice(0, -1));
  const depth = from.findIndex((name, index) => name !== to[index]);
  if (depth === -1 || depth >= to.length) return undefined;
  return [from, to].map((names) => names.slice(0, depth + 1).join("/"));
}

/** LAYERS orders the top folders. This finds a circle among the subfolders of any one of them, at any depth. */
function* findCircles(modules) {
  const crossings = [...modules].flatMap(([path, { imports }]) =>
    imports.flatMap(({ target }) => {
      const [from, to] = (layerOf(path) === layerOf(target) && siblingFolders(path, target)) || [];
      return from ? { path, target, from, to } : [];
    }),
  );
  const folders = new Map(crossings.map(({ from }) => [from, { imports: [] }]));
  for (const { from, to } of crossings) folders.get(from).imports.push({ target: to });
  for (const { path, target, from, to } of crossings) {
    if (reachOf(folders, to, () => true).includes(from))
      yield `${path} imports ${target}, which closes a circle of folders`;
  }
}

/** Each opens only what it sealed, for a destination that it alone spells out. */
const MAY_DECRYPT = [
  "server/config/sealing.ts",
  "server/config/connectors.ts",
  "server/meter/meter.ts",
  "server/outbox/mail.ts",
  "server/outbox/slack.ts",
];

function* breachesOf(modules, path) {
  const { imports, names } = modules.get(path);
  const isIn = (folder) => path.startsWith(folder);
  if (layerOf(path) === -1) yield "is in a folder that has no place in the order";
  for (const { target, isType } of imports) {
    const isOurs = FOLDERS.some((folder) => target.startsWith(`${folder}/`));
    if (isOurs && !modules.has(target) && !/\.(?:tsx?|css|txt)$/.test(target))
      yield `imports ${target} without its real extension`;
    if (isIn("widget/") && isOurs && !target.startsWith("widget/") && !isType)
      yield `takes more than types from ${target}`;
    if (isIn("tools/") && !target.startsWith("tools/") && !PACKAGES_FOR_TOOLS.includes(target))
      yield `imports ${target}`;
    if (isOurs && layerOf(target) < layerOf(path)) yield `imports ${target}, which is above it`;
    if (!isIn("server/meter/") && target.startsWith("@anthropic-ai/")) yield "imports the SDK";
    if (!isIn("widget/") && target === "a computed address") yield "imports a computed address";
  }
  if (isIn("tools/")) yield* [...names].filter((name) => WAYS_OUT.test(name)).map((name) => `uses ${name}`);
  if (!isIn("server/meter/") && names.has("ANTHROPIC_API_KEY")) yield "reads the API key";
  if (names.has("unseal") && !MAY_DECRYPT.includes(path)) yield "decrypts a stored secret";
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
  const breaches = [...modules.keys()].flatMap((path) =>
    [...breachesOf(modules, path)].map((breach) => `${path} ${breach}`),
  );
  return [...breaches, ...findCircles(modules)];
}
