// Fetches the one address that the merchant gave. It follows no link, and no redirect that leaves that site.

import { errorMessage, InputError } from "../errors.ts";
import { extensionOf, fileOfBytes, type SourceFile } from "./files/file.ts";
import { MAX_FILE_BYTES, tooLarge } from "./limits.ts";
import type { Resolve } from "./site/address-guard.ts";
import type { Reply } from "./site/connection.ts";

const TIMEOUT_MS = 60_000;
const EXTENSIONS = new Map([
  ["text/html", ".html"],
  ["text/markdown", ".md"],
  ["text/csv", ".csv"],
  ["application/json", ".json"],
]);

export async function download(address: string, resolve?: Resolve): Promise<SourceFile> {
  const { url, type, charset, bytes } = await fetchWhole(address, resolve);
  const extension = EXTENSIONS.get(type) ?? (extensionOf(url.pathname) || ".txt");
  return { ...fileOfBytes(new URL(address).href, address, bytes), extension, url: url.href, charset };
}

async function fetchWhole(address: string, resolve?: Resolve): Promise<Reply> {
  if (!URL.canParse(address)) throw new InputError("bad_address", `${address} is not a valid address.`);
  // Loaded only now, since an import of files has no use for an HTTP client.
  const { NoReply, openConnection } = await import("./site/connection.ts");
  const { standInFor } = await import("./site/single-page.ts");
  const connection = openConnection(new URL(address), resolve);
  try {
    const reply = await connection.get(new URL(address), { maxBytes: MAX_FILE_BYTES, timeoutMs: TIMEOUT_MS });
    const miss = standInFor(new URL(address), reply);
    if (miss) throw miss;
    return reply;
  } catch (error) {
    const kind = error instanceof NoReply && error.kind;
    if (kind === "too_large") throw tooLarge(address, MAX_FILE_BYTES);
    const advice = kind === "off_site" ? " Import that if you mean it." : "";
    throw new InputError("unreachable", `${address} could not be fetched: ${errorMessage(error)}.${advice}`, {
      cause: error,
    });
  } finally {
    await connection.close();
  }
}
