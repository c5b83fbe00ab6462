import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = new URL("../", import.meta.url);

/** Everything that the build, or the demo that it serves, is made from. */
const FOLDERS = ["widget", "tools", "server", "demo"];
const FILES = ["vite.config.ts", "package-lock.json"];

export function lastChangeMs() {
  const root = fileURLToPath(ROOT);
  const inFolders = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)),
  );
  const paths = [...FILES, ...FOLDERS, ...inFolders];
  return Math.max(...paths.map((path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0));
}
