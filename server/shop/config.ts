import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { decodeText } from "../decode.ts";
import { InputError } from "../input-error.ts";
import { type Config, configSchema } from "./config-schema.ts";

const CONFIG_FILE = "floorwalker.yaml";

/** Reads a folder's config. The file and every key are optional. */
export function readConfig(folder: string): Config {
  const file = join(folder, CONFIG_FILE);
  const misnamed = join(folder, "floorwalker.yml");
  // Ignoring it would leave the default caps in force without a word.
  if (existsSync(misnamed)) throw new InputError("bad_config", `${misnamed} is not read. Rename it to ${CONFIG_FILE}.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(existsSync(file) ? decodeText(readFileSync(file)) : "", {
    lineCounter,
    prettyErrors: false,
  });
  const fault = (offset: number, cause: string): InputError =>
    new InputError("bad_config", `${file}, line ${lineCounter.linePos(offset).line}: ${cause}`);

  const [syntaxError] = document.errors;
  if (syntaxError) throw fault(syntaxError.pos[0], `this is not valid YAML. ${syntaxError.message}.`);
  const parsed = configSchema.safeParse(withoutEmptySections(document.toJS() ?? {}));
  if (parsed.success) return parsed.data;
  const { path, cause } = explain(parsed.error.issues[0] as z.core.$ZodIssue);
  throw fault(offsetOf(document, path), cause);
}

/** A section whose lines are all commented out reads as null. */
function withoutEmptySections(settings: unknown): unknown {
  if (typeof settings !== "object" || settings === null || Array.isArray(settings)) return settings;
  const isEmptySection = ([key, value]: [string, unknown]): boolean => value === null && key in configSchema.shape;
  return Object.fromEntries(Object.entries(settings).filter((entry) => !isEmptySection(entry)));
}

function explain(issue: z.core.$ZodIssue): { path: PropertyKey[]; cause: string } {
  if (issue.code !== "unrecognized_keys") {
    const name = issue.path.join(".") || "the file";
    return { path: issue.path, cause: `${name} is not right: ${issue.message.replace(/^Invalid \w+: /, "")}.` };
  }
  const path = [...issue.path, issue.keys[0] as string];
  const advice =
    issue.path[0] === "verbs" ? "No such verb exists at any level." : "docs/configuration.md lists the keys.";
  return { path, cause: `unknown key ${path.join(".")}. ${advice}` };
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  const parent = document.getIn(path.slice(0, -1), true);
  const pair = isMap(parent) && parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1));
  const node = [pair ? pair.key : document.getIn(path, true), parent].find(isNode);
  return node?.range?.[0] ?? 0;
}
