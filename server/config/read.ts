// Reads a store's folder: its floorwalker.yaml, and its secrets from .env and the environment.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import type { z } from "zod";
import { decodeText } from "../decode.ts";
import { InputError } from "../errors.ts";
import { type Config, configSchema, type FileFirstKey } from "./schema.ts";
import { parseYamlFile } from "./yaml-file.ts";

export const CONFIG_FILE = "floorwalker.yaml";

/** Reads a folder's config. The file and every key are optional. */
export function readConfig(folder: string): Config {
  const file = join(folder, CONFIG_FILE);
  const misnamed = join(folder, "floorwalker.yml");
  // Ignoring it would leave the default caps in force without a word.
  if (existsSync(misnamed)) throw new InputError("bad_config", `${misnamed} is not read. Rename it to ${CONFIG_FILE}.`);
  const { document, errorAt } = parseYamlFile(
    file,
    existsSync(file) ? decodeText(readFileSync(file)) : "",
    "bad_config",
  );
  const written = withoutEmptySections(document.toJS() ?? {});
  const parsed = configSchema.safeParse(written);
  if (parsed.success) return { ...parsed.data, setInFile: listKeysSet(written as Partial<Config>) };
  const { path, cause } = describeIssue(parsed.error.issues[0] as z.core.$ZodIssue);
  throw errorAt(path, cause);
}

function listKeysSet({ model, prices, caps, mail }: Partial<Config>): FileFirstKey[] {
  const values: Record<FileFirstKey, unknown> = {
    // The file's prices would be taken for any other model's too, so they fix the model.
    model: model ?? prices,
    "caps.day": caps?.day,
    "caps.month": caps?.month,
    "caps.visitor": caps?.visitor,
    "mail.from": mail?.from,
  };
  return (Object.keys(values) as FileFirstKey[]).filter((key) => values[key] !== undefined);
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

export type Environment = Record<string, string | undefined>;

/** The process's variables over the folder's `.env`. A variable that is set to nothing counts as unset. */
export function readEnvironment(folder: string, inherited: Environment): Environment {
  const file = join(folder, ".env");
  const saved: Environment = existsSync(file) ? { ...parseEnv(decodeText(readFileSync(file))) } : {};
  const variables = Object.entries({ ...saved, ...inherited });
  return Object.fromEntries(variables.map(([name, value]) => [name, value?.trim() || undefined]));
}
