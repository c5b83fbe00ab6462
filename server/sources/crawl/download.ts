// Fetches the one address that the merchant gave, and a page's style sheets. It never leaves that site.

import { errorMessage, InputError } from "../../errors.ts";
import { tooLarge } from "../errors.ts";
import { fileExtension, fileFromBytes, type SourceFile } from "../formats/file.ts";
import { readProductPage } from "../formats/json-ld.ts";
import type { StyleRule } from "../formats/pages/style.ts";
import { MAX_FILE_BYTES, MAX_PAGE_BYTES } from "../limits.ts";
import { NoReply, type Reply } from "../request.ts";
import { isHomeAddress, toSourceId } from "./addresses.ts";
import { openConnection, type Resolve } from "./connection.ts";
import { isHtml, parseReplyHtml, readStyleSheet } from "./html.ts";
import { explainStatus, refuseSubstitute } from "./walls.ts";

const TIMEOUT_MS = 60_000;
const SECRET_PARAMETER = /token|key|secret|sig|auth|pass|preview|nonce|hmac|session/i;
const EXTENSIONS = new Map([
  ["text/html", ".html"],
  ["text/markdown", ".md"],
  ["text/csv", ".csv"],
  ["application/json", ".json"],
]);

export async function download(address: string, resolve?: Resolve): Promise<SourceFile> {
  const asked = URL.parse(address);
  if (!asked) throw new InputError("bad_address", `${address} is not a valid address.`);
  const connection = openConnection(asked, resolve);
  const get = (url: URL, maxBytes: number): Promise<Reply> => connection.get(url, { maxBytes, timeoutMs: TIMEOUT_MS });
  try {
    const reply = await get(asked, MAX_FILE_BYTES);
    if (reply.status !== 200) throw explainStatus(reply);
    const { url, type, charset, bytes } = reply;
    // An overlong page is left for its reader to refuse.
    const html = isHtml(reply) && bytes.length <= MAX_PAGE_BYTES ? parseReplyHtml(reply) : undefined;
    // The worker reads the address again unwatched, so it gets the same checks as a crawled page.
    if (html && isHomeAddress(url.href) && !isHomeAddress(asked.href)) throw new Error("it leads to the home page");
    if (html && !readProductPage(html.source, url.href)) refuseSubstitute(html);
    const rulesBySheet: StyleRule[][] = [];
    for (const sheet of html?.styleSheets ?? []) {
      const css = await get(new URL(sheet.url), MAX_PAGE_BYTES).catch(() => undefined);
      if (css) rulesBySheet.push(readStyleSheet(css, sheet));
    }
    const extension = EXTENSIONS.get(type) ?? (fileExtension(url.pathname) || ".txt");
    const file = fileFromBytes(toSourceId(asked), address, bytes);
    // Shoppers get this address as a link. Its query may name the page, or may be what opens it.
    if ([...url.searchParams.keys()].some((name) => SECRET_PARAMETER.test(name))) url.search = "";
    return { ...file, extension, url: url.href, charset, linkedRules: rulesBySheet.flat() };
  } catch (cause) {
    const kind = cause instanceof NoReply && cause.kind;
    if (kind === "too_large") throw tooLarge(address, MAX_FILE_BYTES);
    const advice = kind === "off_site" ? " Import that if you mean it." : "";
    throw new InputError("unreachable", `${address} could not be fetched: ${errorMessage(cause)}.${advice}`, { cause });
  } finally {
    await connection.close();
  }
}
