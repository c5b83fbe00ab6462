// A file to import, wherever it is: on disk, in a zip, at an address or in an upload.

import { extname } from "node:path";
import { pipeline, Readable } from "node:stream";
import { type Encoded, textDecoder } from "../../decode.ts";
import { errorMessage, InputError } from "../../errors.ts";
import type { FileTimes } from "../entries.ts";
import { tooLarge } from "../limits.ts";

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
  /** Its bytes from the start, as often as it is called. */
  open(): AsyncIterable<Buffer>;
}

export function extensionOf(name: string): string {
  return extname(name).toLowerCase();
}

export function fileOfBytes(id: string, name: string, bytes: Buffer): SourceFile {
  async function* open(): AsyncGenerator<Buffer> {
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
  }
  return { id, name, extension: extensionOf(name), size: bytes.length, open };
}

export async function* chunksOf(file: SourceFile): AsyncGenerator<Buffer> {
  try {
    yield* file.open();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError("unreadable_file", `${file.name} cannot be read: ${errorMessage(error)}.`, { cause: error });
  }
}

export async function bytesOf(file: SourceFile, maxBytes: number): Promise<Buffer> {
  if (file.size > maxBytes) throw tooLarge(file.name, maxBytes);
  const chunks: Buffer[] = [];
  for await (const chunk of chunksOf(file)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export function textOf(file: SourceFile, isMarkup = false): AsyncIterable<string> {
  // A failure of either end reaches the caller through the decoder.
  return pipeline(Readable.from(chunksOf(file)), textDecoder(isMarkup, file), () => {});
}

/** Enough of the text to tell what the file is. */
export async function headOf(file: SourceFile): Promise<string> {
  let head = "";
  for await (const chunk of textOf(file)) {
    head += chunk;
    if (head.length >= HEAD_LENGTH) break;
  }
  return head;
}
