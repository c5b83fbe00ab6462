// Turns what the merchant named (a file, a folder, a zip or an address) into files to read.

import { createReadStream, readdirSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { wordList } from "../../../tools/text/terms.ts";
import { errorMessage, InputError } from "../../errors.ts";
import { megabytes, nullOn, overLimit, tooLarge } from "../errors.ts";
import { detectContainer, fileExtension, readZip, type SourceFile } from "../formats/file.ts";
import { MAX_FILES, MAX_FOLDER_DEPTH, MAX_STREAMED_BYTES } from "../limits.ts";

export interface Input {
  id: string;
  files: SourceFile[];
  /** For a folder or a zip, how its files' ids start, so that one which has left it can be dropped. */
  prefix?: string;
}

const READABLE = wordList(".csv .tsv .xlsx .xml .json .html .htm .md .markdown .txt .pdf .docx .zip");
/** These cannot be read, but may be meant to be, so the summary names them. Pictures and the like it does not. */
const NOTICED = [...READABLE, ".xls", ".ods", ".numbers", ".doc", ".rtf"];
/** Hidden files, and the lock files and resource forks that Office and macOS leave behind. */
const JUNK_FILE = /^(?:\.|~\$|__MACOSX$|node_modules$)/;

export async function openInput(pathOrUrl: string): Promise<Input> {
  if (/^https?:\/\//i.test(pathOrUrl)) {
    // Loaded only now, since an import of files has no use for an HTTP client.
    const { download } = await import("../crawl/download.ts");
    return unpackInput(await download(pathOrUrl));
  }
  try {
    return await (statSync(pathOrUrl).isDirectory() ? openFolder(pathOrUrl) : unpackInput(openFile(pathOrUrl)));
  } catch (error) {
    if (error instanceof InputError) throw error;
    // In a folder, the fault may be one file's.
    const { code, path = pathOrUrl } = error as NodeJS.ErrnoException;
    const hint = /^[\w-]+(?:\.[\w-]+)+\//.test(pathOrUrl) ? ". If it is an address, start it with https://" : "";
    const cause = code === "ENOENT" ? `does not exist${hint}` : `cannot be read: ${errorMessage(error)}`;
    throw new InputError("unreadable_file", `${path} ${cause}.`, { cause: error });
  }
}

/** A zip and a workbook are told by their content, since an address often has no extension. */
export async function unpackInput(file: SourceFile): Promise<Input> {
  const { id, name } = file;
  const isZip = file.extension === ".zip" || (await detectContainer(file)) === "zip";
  if (!isZip) return { id, files: [file] };
  const entries = await readZip(file);
  const holds = (pattern: RegExp): boolean => entries.some(({ path }) => pattern.test(path));
  if (holds(/^xl\/workbook\.xml$/)) return { id, files: [{ ...file, extension: ".xlsx" }] };
  if (holds(/^(?:\[Content_Types\]\.xml|mimetype|Index\/Document\.iwa)$/)) return { id, files: [file] };

  const wanted = entries.filter(({ path }) => isNoticed(path) && !path.split("/").some((step) => JUNK_FILE.test(step)));
  if (wanted.reduce((sum, { size }) => sum + size, 0) > MAX_STREAMED_BYTES) {
    throw overLimit(`${name} unpacks to over`, megabytes(MAX_STREAMED_BYTES));
  }
  if (wanted.length === 0) throw noReadableFile(name);
  const files = wanted
    .toSorted((a, b) => a.path.localeCompare(b.path, "en"))
    .map(({ path, size, savedAt, open }) => ({
      id: id + sep + path,
      name: `${name}/${path}`,
      extension: fileExtension(path),
      size,
      times: file.times && { ...file.times, savedBeforeZipAt: savedAt },
      open,
    }));
  return { id, files, prefix: id + sep };
}

async function openFolder(folder: string): Promise<Input> {
  const paths = listPaths(folder, 0);
  if (paths.length === 0) throw noReadableFile(folder);
  if (paths.length > MAX_FILES) throw overLimit(`${folder} holds more than`, `${MAX_FILES} files`);
  const files: SourceFile[] = [];
  for (const file of paths.map(openFile)) {
    // A zip of pictures is no reason to refuse its folder.
    const input = file.extension === ".zip" ? await unpackInput(file).catch(nullOn("empty_folder")) : { files: [file] };
    files.push(...(input?.files ?? []));
  }
  const id = realpathSync(folder);
  return { id, files, prefix: id + sep };
}

function listPaths(folder: string, depth: number): string[] {
  if (depth > MAX_FOLDER_DEPTH) {
    throw new InputError("too_deep", `${folder} is more than ${MAX_FOLDER_DEPTH} folders deep. Name it by itself.`);
  }
  const names = readdirSync(folder).filter((name) => !JUNK_FILE.test(name));
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return listPaths(path, depth + 1);
    return isNoticed(name) ? [path] : [];
  });
}

export function isNoticed(name: string): boolean {
  return NOTICED.includes(fileExtension(name));
}

function noReadableFile(name: string): InputError {
  return new InputError("empty_folder", `${name} holds no ${READABLE.join(", ")} file.`);
}

function openFile(path: string): SourceFile {
  const stats = statSync(path);
  if (!stats.isFile()) throw new InputError("unreadable_file", `${path} is not an ordinary file.`);
  if (stats.size > MAX_STREAMED_BYTES) throw tooLarge(path, MAX_STREAMED_BYTES);
  const open = (): AsyncIterable<Buffer> => createReadStream(path);
  const times = { savedAt: stats.mtime.getTime() };
  return { id: realpathSync(path), name: path, extension: fileExtension(path), size: stats.size, times, open };
}
