// The checks that a request passes before any work is done for it: origin, size, rate and shape.

import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import { HTTPException } from "hono/http-exception";
import type { z } from "zod";
import type { Config } from "../config/schema.ts";
import { allowedOrigins } from "../config/schema.ts";
import type { State } from "../db/state.ts";
import { MINUTE_MS } from "../time.ts";
import { consumeAll, createLocalCounter, visitorLimits } from "./counters.ts";
import type { VisitorDeps } from "./visitor.ts";
import { identifyVisitor } from "./visitor.ts";

const STATUSES = {
  bad_json: 400,
  bad_request: 400,
  message_too_long: 400,
  unauthorized: 401,
  origin_not_allowed: 403,
  switched_off: 403,
  not_found: 404,
  case_closed: 409,
  body_too_large: 413,
  rate_limited: 429,
} as const;

const MAX_BODY_BYTES = 32 * 1024;
/** By default, 1,000 shoppers behind one proxy may ask in the same minute. */
const PEER_RATE_TIMES = 50;

export type RefusalCode = keyof typeof STATUSES;

/** Thrown by a guard or a route, before any stream opens. docs/http-api.md lists the codes. */
export class Refusal extends HTTPException {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(STATUSES[code], { message });
    this.code = code;
  }
}

/** Lets in a request with no Origin, the server's own or a listed one, and answers its preflight. */
export function originGuard(config: () => Config): MiddlewareHandler {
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
    if (isOwnOrigin(origin, c, config()) || allowedOrigins(config()).includes(origin)) return shareWith(c, next);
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

/** Throws `error` for a body over `maxSize` bytes. */
export function limitBody(maxSize: number, error: () => Error): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError(c) {
      // The rest of the body may never be read, so the connection cannot carry another request.
      c.header("connection", "close");
      throw error();
    },
  });
}

export const sizeGuard = limitBody(
  MAX_BODY_BYTES,
  () => new Refusal("body_too_large", `The body is over ${MAX_BODY_BYTES / 1024} KB.`),
);

interface RateDeps extends VisitorDeps {
  state: State;
  now(): number;
}

/** Each route has its own count, of `times` the configured messages a minute. */
export function rateGuard(deps: RateDeps, route: string, times: number): MiddlewareHandler {
  const { state, config, now } = deps;
  const consumeLocally = createLocalCounter(MINUTE_MS);
  return async (c, next) => {
    const max = config().limits.messagesPerMinute * times;
    const limit = { key: `rate:${route}`, max, windowMs: MINUTE_MS };
    const limits = visitorLimits(identifyVisitor(c, deps), limit, PEER_RATE_TIMES);
    const isWithin = await consumeAll(state.db, limits, now()).catch(() => consumeLocally(limits, now()));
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
