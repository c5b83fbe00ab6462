import { createHash } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** Ours, for when the exports share the store's folder, and those that no import reads. */
const NOT_EXPORTS = /^\.|^node_modules$|\.sqlite(?:-\w+)?$|^sync\.lock$/;
/** Deeper than an import goes, so that it is the import that refuses a folder which links to itself. */
const MAX_DEPTH = 8;

/** Changes whenever the file does, or any file in the folder. Reads none of them. */
export function stampOf(path: string): string {
  const hash = createHash("sha256");
  for (const line of linesOf(path, 0)) hash.update(`${line}\n`);
  return hash.digest("base64url");
}

function* linesOf(path: string, depth: number): Generator<string> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory() || depth > MAX_DEPTH) {
    // A copy can keep a file's size and modified time, but not the time of its last change.
    yield `${path} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
    return;
  }
  const names = readdirSync(path).filter((name) => !NOT_EXPORTS.test(name));
  for (const name of names.sort()) yield* linesOf(join(path, name), depth + 1);
}
