import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { decodeText } from "../decode.ts";
import { InputError } from "../input-error.ts";
import { parseYamlFile } from "../yaml-file.ts";
import { type Config, configSchema } from "./config-schema.ts";

export const CONFIG_FILE = "floorwalker.yaml";

/** Reads a folder's config. The file and every key are optional. */
export function readConfig(folder: string): Config {
  const file = join(folder, CONFIG_FILE);
  const misnamed = join(folder, "floorwalker.yml");
  // Ignoring it would leave the default caps in force without a word.
  if (existsSync(misnamed)) throw new InputError("bad_config", `${misnamed} is not read. Rename it to ${CONFIG_FILE}.`);
  const { document, errorAt: faultAt } = parseYamlFile(
    file,
    existsSync(file) ? decodeText(readFileSync(file)) : "",
    "bad_config",
  );
  const parsed = configSchema.safeParse(withoutEmptySections(document.toJS() ?? {}));
  if (parsed.success) return parsed.data;
  const { path, cause } = describeIssue(parsed.error.issues[0] as z.core.$ZodIssue);
  throw faultAt(path, cause);
}

/** A section whose lines are all commented out reads as null. */
function withoutEmptySections(settings: unknown): unknown {
  if (typeof settings !== "object" || settings === null || Array.isArray(settings)) return settings;
  const isEmptySection = ([key, value]: [string, unknown]): boolean => value === null && key in configSchema.shape;
  return Object.fromEntries(Object.entries(settings).filter((entry) => !isEmptySection(entry)));
}

function describeIssue(issue: z.core.$ZodIssue): { path: PropertyKey[]; cause: string } {
  if (issue.code !== "unrecognized_keys") {
    const name = issue.path.join(".") || "the file";
    return { path: issue.path, cause: `${name} is not right: ${issue.message.replace(/^Invalid \w+: /, "")}.` };
  }
  const path = [...issue.path, issue.keys[0] as string];
  const advice =
    issue.path[0] === "verbs" ? "No such verb exists at any level." : "docs/configuration.md lists the keys.";
  return { path, cause: `unknown key ${path.join(".")}. ${advice}` };
}
