// What a zip holds. Nothing is unpacked to disk, so a name such as ../x can do no harm.

import { errorMessage, InputError } from "../../errors.ts";
import { MAX_FILES } from "../limits.ts";

export interface ZipEntry {
  path: string;
  /** Unpacked. An entry that turns out to be larger fails as it is read. */
  size: number;
  savedAt: number;
  open(): AsyncIterable<Buffer>;
}

export async function entriesOf(name: string, bytes: Buffer): Promise<ZipEntry[]> {
  const { fromBufferPromise } = await import("yauzl");
  const damaged = (error: unknown): InputError => {
    const message = `${name} cannot be unpacked, so it may be damaged or cut short: ${errorMessage(error).replace(/\.$/, "")}.`;
    return error instanceof InputError ? error : new InputError("bad_zip", message, { cause: error });
  };
  try {
    const zip = await fromBufferPromise(bytes);
    if (zip.entryCount > MAX_FILES) {
      throw new InputError("too_large", `${name} holds more than the limit of ${MAX_FILES} files.`);
    }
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
