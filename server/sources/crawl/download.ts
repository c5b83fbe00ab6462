// Fetches the one address that the merchant gave. It follows no link, and no redirect that leaves that site.

import { errorMessage, InputError } from "../../errors.ts";
import { extensionOf, fileFromBytes, type SourceFile } from "../formats/file.ts";
import { readProductPage } from "../formats/json-ld.ts";
import { MAX_FILE_BYTES, MAX_PAGE_BYTES, tooLarge } from "../limits.ts";
import { NoReply, type Reply } from "../request.ts";
import { isHomeAddress } from "./addresses.ts";
import { openConnection, type Resolve } from "./connection.ts";
import { isHtml, parseReplyHtml } from "./html.ts";
import { SOFT_404 } from "./policies.ts";
import { explainStatus, findWall, PageError, saysMissing } from "./walls.ts";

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
  return { ...fileFromBytes(new URL(address).href, address, bytes), extension, url: url.href, charset };
}

async function fetchWhole(address: string, resolve?: Resolve): Promise<Reply> {
  if (!URL.canParse(address)) throw new InputError("bad_address", `${address} is not a valid address.`);
  const connection = openConnection(new URL(address), resolve);
  try {
    const reply = await connection.get(new URL(address), { maxBytes: MAX_FILE_BYTES, timeoutMs: TIMEOUT_MS });
    const miss = checkDownload(new URL(address), reply);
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

// One address that the merchant named gets the same doubt as a crawled page: the worker re-reads it unwatched.

/** What came in the place of the page or file that was asked for, if anything did. */
export function checkDownload(asked: URL, reply: Reply): PageError | null {
  if (reply.status !== 200) return explainStatus(reply);
  // An overlong page is left for its reader to refuse.
  if (!isHtml(reply) || reply.bytes.length > MAX_PAGE_BYTES) return null;
  if (isHomeAddress(reply.url.href) && !isHomeAddress(asked.href))
    return new PageError("absent", "it leads to the home page");
  const html = parseReplyHtml(reply);
  if (readProductPage(html.source, reply.url.href)) return null;
  return findWall(html) ?? (saysMissing(html) ? new PageError("absent", SOFT_404) : null);
}
