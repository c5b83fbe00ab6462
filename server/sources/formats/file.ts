// A file to import, wherever it is: on disk, in a zip, at an address or in an upload.

import { extname } from "node:path";
import { pipeline, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { type Encoded, textDecoder } from "../../decode.ts";
import { errorMessage, InputError } from "../../errors.ts";
import type { FileTimes } from "../entries.ts";
import { megabytes, overLimit, toClause, tooLarge } from "../errors.ts";
import { MAX_FILE_BYTES, MAX_FILES } from "../limits.ts";
import type { StyleRule } from "./pages/style.ts";

const CHUNK_BYTES = 64 * 1024;
const HEAD_LENGTH = 256 * 1024;

export interface SourceFile extends Encoded {
  /** The real path or the URL: what makes a later import the same source. */
  id: string;
  /** As the merchant wrote it, for messages. */
  name: string;
  extension: string;
  size: number;
  /** A download has none. */
  times?: FileTimes;
  url?: string;
  /** For a page that was fetched, those of its style sheets. */
  linkedRules?: StyleRule[];
  /** Its bytes from the start, as often as it is called. */
  open(): AsyncIterable<Buffer>;
}

export function fileExtension(name: string): string {
  return extname(name).toLowerCase();
}

export function fileFromBytes(id: string, name: string, bytes: Buffer): SourceFile {
  async function* open(): AsyncGenerator<Buffer> {
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
  }
  return { id, name, extension: fileExtension(name), size: bytes.length, open };
}

export async function* streamBytes(file: SourceFile): AsyncGenerator<Buffer> {
  try {
    yield* file.open();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError("unreadable_file", `${file.name} cannot be read: ${errorMessage(error)}.`, { cause: error });
  }
}

export async function readBytes(file: SourceFile): Promise<Buffer> {
  if (file.size > MAX_FILE_BYTES) throw tooLarge(file.name, MAX_FILE_BYTES);
  return buffer(streamBytes(file));
}

export function streamText(file: SourceFile, isMarkup = false): AsyncIterable<string> {
  // A failure of either end reaches the caller through the decoder.
  return pipeline(Readable.from(streamBytes(file)), textDecoder(isMarkup, file), () => {});
}

/** From its first bytes, since a guess at the encoding of what is not text could turn them into anything. */
export async function detectContainer(file: SourceFile): Promise<"zip" | "pdf" | undefined> {
  for await (const chunk of streamBytes(file)) {
    const opening = new TextDecoder().decode(chunk.subarray(0, 8));
    if (opening.startsWith("%PDF")) return "pdf";
    return opening.startsWith("PK\u0003\u0004") ? "zip" : undefined;
  }
}

/** Enough of the text to tell what the file is. */
export async function readHead(file: SourceFile): Promise<string> {
  let head = "";
  for await (const chunk of streamText(file)) {
    head += chunk;
    if (head.length >= HEAD_LENGTH) break;
  }
  return head;
}

export interface ZipEntry {
  path: string;
  /** Unpacked. An entry that turns out to be larger fails as it is read. */
  size: number;
  savedAt: number;
  open(): AsyncIterable<Buffer>;
}

/** What a zip holds. Nothing is unpacked to disk, so a name such as ../x can do no harm. */
export async function readZip(file: SourceFile): Promise<ZipEntry[]> {
  const { name } = file;
  const { fromBufferPromise } = await import("yauzl");
  const damaged = (error: unknown): InputError => {
    const message = `${name} cannot be unpacked, so it may be damaged or cut short: ${toClause(error)}.`;
    return error instanceof InputError ? error : new InputError("bad_zip", message, { cause: error });
  };
  try {
    const zip = await fromBufferPromise(await readBytes(file));
    if (zip.entryCount > MAX_FILES) throw overLimit(`${name} holds more than`, `${MAX_FILES} files`);
    const entries: ZipEntry[] = [];
    for await (const entry of zip.eachEntry()) {
      if (entry.isEncrypted()) {
        throw new InputError("bad_zip", `${name} has a password. Unpack it, and import its files.`);
      }
      async function* open(): AsyncGenerator<Buffer> {
        try {
          yield* await zip.openReadStreamPromise(entry);
        } catch (error) {
          throw damaged(error);
        }
      }
      const savedAt = entry.getLastModDate({ timezone: "UTC" }).getTime();
      entries.push({ path: entry.fileName, size: entry.uncompressedSize, savedAt, open });
    }
    return entries;
  } catch (error) {
    throw damaged(error);
  }
}

/** The parts of an Office file that hold its text. */
export function listXmlParts(name: string, entries: ZipEntry[], maxBytes: number, advice: string): ZipEntry[] {
  const parts = entries.filter(({ path }) => /\.(?:xml|rels)$/.test(path));
  if (parts.reduce((sum, { size }) => sum + size, 0) <= maxBytes) return parts;
  throw overLimit(`${name} unpacks to over`, megabytes(maxBytes), advice);
}
