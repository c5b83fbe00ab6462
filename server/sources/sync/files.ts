import { createHash } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type Database from "better-sqlite3";
import { isWithin } from "./holdings.ts";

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

/** A folder is read whole when any file in it changes. Its orders are still only as fresh as their own file. */
export function dateOrdersByFile(database: Database.Database, id: string): void {
  const sources = database.prepare<[], string>("SELECT DISTINCT source FROM orders").pluck().all();
  const backdate = database.prepare("UPDATE orders SET as_of = :savedAt WHERE source = :source AND as_of > :savedAt");
  for (const source of sources.filter((one) => isWithin(one, id))) backdate.run({ source, savedAt: savedAt(source) });
}

/** For a file in a zip, that is the zip's time. */
function savedAt(path: string): string {
  return existsSync(path) ? statSync(path).mtime.toISOString() : savedAt(dirname(path));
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
