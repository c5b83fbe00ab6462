import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { decodeText } from "../decode.ts";

export type Environment = Record<string, string | undefined>;

/** The process's variables over the folder's `.env`. A variable that is set to nothing counts as unset. */
export function readEnvironment(folder: string, inherited: Environment): Environment {
  const file = join(folder, ".env");
  const saved: Environment = existsSync(file) ? { ...parseEnv(decodeText(readFileSync(file))) } : {};
  const variables = Object.entries({ ...saved, ...inherited });
  return Object.fromEntries(variables.map(([name, value]) => [name, value?.trim() || undefined]));
}
