// One of the widget's files, ready to send in each encoding.

import { createHash } from "node:crypto";
import { brotliCompressSync, gzipSync } from "node:zlib";
import type { Context } from "hono";
import { accepts } from "hono/accepts";

type Encodings = Record<"identity" | "gzip" | "br", Buffer<ArrayBuffer>>;
export type ScriptHandler = (c: Context, cacheControl: string) => Response;

export function compress(source: string): Encodings {
  return { identity: Buffer.from(source), gzip: gzipSync(source, { level: 9 }), br: brotliCompressSync(source) };
}

export function serveScript(encodings: Encodings): ScriptHandler {
  const etag = `W/"${createHash("sha256").update(encodings.identity).digest("hex").slice(0, 16)}"`;
  return (c, cacheControl) => {
    const headers = {
      "cache-control": cacheControl,
      etag,
      vary: "accept-encoding",
      // A module from another origin loads only with this. The code is public; /v1 checks origins itself.
      "access-control-allow-origin": "*",
      "cross-origin-resource-policy": "cross-origin",
    };
    if (c.req.header("if-none-match")?.includes(etag)) return c.body(null, 304, headers);
    const encoding = chooseEncoding(c);
    return c.body(encodings[encoding], 200, {
      ...headers,
      "content-type": "text/javascript; charset=utf-8",
      "x-content-type-options": "nosniff",
      ...(encoding !== "identity" && { "content-encoding": encoding }),
    });
  };
}

/** Browsers list gzip first and give no weights, so the order of preference has to be ours. */
function chooseEncoding(c: Context): keyof Encodings {
  return accepts(c, {
    header: "Accept-Encoding",
    supports: ["br", "gzip"],
    default: "identity",
    match: (offered, { supports }) =>
      supports.find((name) => offered.some(({ type, q }) => type === name && q > 0)) ?? "identity",
  }) as keyof Encodings;
}
