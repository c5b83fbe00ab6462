// What stands between a request and the console. The client's address plays no part, so loopback has no way round.

import { timingSafeEqual } from "node:crypto";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { HTTPException } from "hono/http-exception";
import type { Config } from "../config/schema.ts";
import { isOwnOrigin, limitBody } from "../guards/middleware.ts";
import { countRefusal, type RefusalDeps } from "../guards/refusals.ts";
import type { Services } from "../setup/services.ts";
import { createAudit } from "./auth/audit.ts";
import { readPasswordHash } from "./auth/password.ts";
import { findValidToken, SESSION_COOKIE } from "./auth/sessions.ts";
import { CONSOLE, type ConsoleEnv } from "./ui/context.ts";

const NOT_OUR_FORM =
  "That form did not come from this session's own page, so nothing was changed. Go back, reload the page and try again.";

/** Refuses a form that a browser says another site sent. The storefront is another site. */
export function sameOriginGuard(deps: RefusalDeps): MiddlewareHandler {
  return (c, next) => (isRead(c) || isFromOwnPage(c, deps.config()) ? next() : refuseForm(deps));
}

/** The browser's own verdict comes first, since it holds behind a proxy that changes the scheme and the Host. */
function isFromOwnPage(c: Context, config: Config): boolean {
  const site = c.req.header("sec-fetch-site");
  if (site) return site === "same-origin";
  const origin = c.req.header("origin");
  return origin === undefined || isOwnOrigin(origin, c, config);
}

export function sessionGuard(services: Services): MiddlewareHandler<ConsoleEnv> {
  return async (c, next) => {
    const secret = getCookie(c, SESSION_COOKIE);
    const id = secret && (await findValidToken(services, "sessions", secret));
    if (!id) throw new HTTPException(401);
    c.set("session", {
      id,
      formToken: services.hash("console", `form:${secret}`),
      audit: createAudit(id, services.now),
      hasPassword: (await readPasswordHash(services.state.db)) !== undefined,
    });
    c.set("services", services);
    c.set("base", CONSOLE);
    await next();
  };
}

export function formTokenGuard(deps: RefusalDeps): MiddlewareHandler<ConsoleEnv> {
  return async (c, next) => {
    if (isRead(c)) return next();
    const { csrf } = await c.req.parseBody().catch(() => ({ csrf: undefined }));
    const given = Buffer.from(typeof csrf === "string" ? csrf : "");
    const expected = Buffer.from(c.var.session.formToken);
    return given.length === expected.length && timingSafeEqual(given, expected) ? next() : refuseForm(deps);
  };
}

export function formSizeGuard(maxSize: number, message: string): MiddlewareHandler {
  return limitBody(maxSize, () => new HTTPException(413, { message }));
}

function isRead(c: Context): boolean {
  return c.req.method === "GET" || c.req.method === "HEAD";
}

async function refuseForm(deps: RefusalDeps): Promise<never> {
  await countRefusal(deps, "sign_in");
  throw new HTTPException(403, { message: NOT_OUR_FORM });
}
