import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Skips the test when the program is not installed, unless no skip is allowed. */
export function findProgram(name, { skip }) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  const found = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!found && process.env.FLOORWALKER_NO_SKIP) throw new Error(`Cannot run this test without ${name} on PATH.`);
  return found ?? skip(`${name} is not installed`);
}
