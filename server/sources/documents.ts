// Turns what the merchant named (files, folders and addresses) into documents to read.

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { InputError, messageOf } from "../input-error.ts";
import { download } from "./download.ts";
import { MAX_FILE_BYTES, tooLarge } from "./limits.ts";

export interface Document {
  /** The real path or the URL: what makes a later import the same source. */
  source: string;
  /** As the merchant wrote it, for messages. */
  name: string;
  extension: string;
  url?: string;
  charset?: string;
  read(): Buffer;
}

export interface Input {
  documents: Document[];
  /** Set for a folder, so that a file which has left it can be dropped. */
  folder?: string;
}

const READABLE = new Set([".csv", ".tsv", ".json", ".html", ".htm", ".md", ".markdown", ".txt"]);
const MAX_FOLDER_DEPTH = 6;

export async function openInput(pathOrUrl: string): Promise<Input> {
  if (/^https?:\/\//i.test(pathOrUrl)) return { documents: [await download(pathOrUrl)] };
  try {
    if (!statSync(pathOrUrl).isDirectory()) return { documents: [openFile(pathOrUrl)] };
    const documents = filesIn(pathOrUrl, 0).map(openFile);
    if (documents.length > 0) return { documents, folder: realpathSync(pathOrUrl) };
    throw new InputError("empty_folder", `${pathOrUrl} holds no ${[...READABLE].join(", ")} file.`);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const hint = /^[\w-]+(?:\.[\w-]+)+\//.test(pathOrUrl) ? ". If it is an address, start it with https://" : "";
    const cause = isMissing ? `does not exist${hint}` : `cannot be read: ${messageOf(error)}`;
    throw new InputError("unreadable_file", `${pathOrUrl} ${cause}.`, { cause: error });
  }
}

function filesIn(folder: string, depth: number): string[] {
  if (depth > MAX_FOLDER_DEPTH) {
    throw new InputError("too_deep", `${folder} is more than ${MAX_FOLDER_DEPTH} folders deep. Name it by itself.`);
  }
  // Hidden files, and the lock files and resource forks that Office and macOS leave behind.
  const names = readdirSync(folder).filter((name) => !/^(?:\.|~\$|__MACOSX$|node_modules$)/.test(name));
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return filesIn(path, depth + 1);
    return READABLE.has(extname(name).toLowerCase()) ? [path] : [];
  });
}

function openFile(path: string): Document {
  const stats = statSync(path);
  if (!stats.isFile()) throw new InputError("unreadable_file", `${path} is not an ordinary file.`);
  if (stats.size > MAX_FILE_BYTES) throw tooLarge(path, MAX_FILE_BYTES);
  const extension = extname(path).toLowerCase();
  return { source: realpathSync(path), name: path, extension, read: () => readFileSync(path) };
}
