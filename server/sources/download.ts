// Fetches the one address that the merchant gave. It follows no link, and no redirect that leaves that site.

import { extname } from "node:path";
import { MIMEType } from "node:util";
import { InputError, messageOf } from "../input-error.ts";
import { VERSION } from "../package.ts";
import type { Document } from "./documents.ts";
import { MAX_FILE_BYTES, tooLarge } from "./limits.ts";

const TIMEOUT_MS = 60_000;
const MAX_REDIRECTS = 5;
const EXTENSIONS = new Map([
  ["text/html", ".html"],
  ["text/markdown", ".md"],
  ["text/csv", ".csv"],
  ["application/json", ".json"],
]);

export async function download(address: string): Promise<Document> {
  try {
    const response = await fetchWithinSite(new URL(address), AbortSignal.timeout(TIMEOUT_MS));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = await readBody(response, address);
    const type = new MIMEType(response.headers.get("content-type") ?? "text/plain");
    return {
      source: new URL(address).href,
      name: address,
      url: response.url,
      extension: EXTENSIONS.get(type.essence) ?? (extname(new URL(response.url).pathname).toLowerCase() || ".txt"),
      charset: type.params.get("charset") ?? undefined,
      read: () => bytes,
    };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = messageOf((error as Error).cause ?? error);
    throw new InputError("unreachable", `${address} could not be fetched: ${cause}.`, { cause: error });
  }
}

async function fetchWithinSite(start: URL, signal: AbortSignal): Promise<Response> {
  const headers = { "user-agent": `Floorwalker/${VERSION}` };
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await fetch(url, { headers, signal, redirect: "manual" });
    const location = response.headers.get("location");
    if (!location || response.status < 300 || response.status >= 400) return response;
    await response.body?.cancel();
    url = new URL(location, url);
    if (siteOf(url) !== siteOf(start))
      throw new Error(`it leads to another site, ${url.href}. Import that if you mean it`);
  }
  throw new Error(`it redirects more than ${MAX_REDIRECTS} times`);
}

function siteOf(url: URL): string {
  return url.host.replace(/^www\./, "");
}

async function readBody(response: Response, address: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw tooLarge(address, MAX_FILE_BYTES);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
