import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import type { z } from "zod";
import { MINUTE_MS } from "../shop/calendar.ts";
import type { Config } from "../shop/config-schema.ts";
import type { Shop } from "../shop/open.ts";
import { consume, createLocalCounter } from "../state/counters.ts";
import { Refusal } from "./refusal.ts";
import { identifyVisitor } from "./visitor.ts";

const MAX_BODY_BYTES = 32 * 1024;

/** Who may embed the widget. By default the store's own site, with and without www. */
export function allowedOrigins({ origins, store }: Config): string[] {
  if (origins || !store.url) return origins ?? [];
  const { protocol, host } = new URL(store.url);
  const bare = host.replace(/^www\./, "");
  return [`${protocol}//${bare}`, `${protocol}//www.${bare}`];
}

/** Lets in a request with no Origin, the server's own or a listed one, and answers its preflight. */
export function originGuard(shop: Shop): MiddlewareHandler {
  const shareWith = cors({
    origin: (origin) => origin,
    allowMethods: ["GET", "POST"],
    allowHeaders: ["authorization", "content-type"],
    exposeHeaders: ["retry-after"],
    maxAge: 7200,
  });
  return (c, next) => {
    const origin = c.req.header("origin");
    if (origin === undefined) return next();
    if (isOwnOrigin(origin, c, shop.config) || allowedOrigins(shop.config).includes(origin)) return shareWith(c, next);
    throw new Refusal(
      "origin_not_allowed",
      "This site may not use this server. Add it to origins in floorwalker.yaml.",
    );
  };
}

/** The scheme is left out of it, since a proxy in front may have ended the TLS. */
export function isOwnOrigin(origin: string, c: Context, { publicUrl }: Config): boolean {
  if (publicUrl && new URL(publicUrl).origin === origin) return true;
  return URL.canParse(origin) && new URL(origin).host === c.req.header("host");
}

export const sizeGuard = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError(c) {
    // The rest of the body is never read, so the connection cannot carry another request.
    c.header("connection", "close");
    throw new Refusal("body_too_large", `The body is over ${MAX_BODY_BYTES / 1024} KB.`);
  },
});

/** Each route has its own count, of `times` the configured messages a minute. */
export function rateGuard(shop: Shop, route: string, times: number): MiddlewareHandler {
  const takeLocally = createLocalCounter();
  return async (c, next) => {
    const max = shop.config.limits.messagesPerMinute * times;
    const limit = { key: `rate:${route}:${identifyVisitor(c, shop)}`, max, windowMs: MINUTE_MS };
    const isWithin = await consume(shop.state.db, limit, shop.now()).catch(() => takeLocally(limit, shop.now()));
    if (isWithin) return next();
    c.header("retry-after", String(MINUTE_MS / 1000));
    throw new Refusal("rate_limited", `That is more than ${max} requests in a minute. Wait, then try again.`);
  };
}

export async function readJson<Schema extends z.ZodType>(c: Context, schema: Schema): Promise<z.infer<Schema>> {
  const body = await c.req.json().catch(() => {
    throw new Refusal("bad_json", "The body is not valid JSON.");
  });
  return validate(body, schema);
}

export function validate<Schema extends z.ZodType>(value: unknown, schema: Schema): z.infer<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0] as z.core.$ZodIssue;
  const isTooLong = issue.code === "custom" && issue.params?.code === "message_too_long";
  throw new Refusal(
    isTooLong ? "message_too_long" : "bad_request",
    `${issue.path.join(".") || "body"}: ${issue.message}.`,
  );
}
