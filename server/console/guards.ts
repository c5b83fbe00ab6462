// What stands between a request and the console. The client's address plays no part, so loopback has no way round.

import { timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler, Next } from "hono";
import { getCookie } from "hono/cookie";
import { HTTPException } from "hono/http-exception";
import { isOwnOrigin, limitBody } from "../guards/middleware.ts";
import { countRefusal } from "../guards/refusals.ts";
import { readPasswordHash } from "./auth/password.ts";
import { createAudit, findValidToken, SESSION_COOKIE } from "./auth/sessions.ts";
import type { ConsoleContext } from "./ui/context.ts";

const NOT_OUR_FORM =
  "That form did not come from this session's own page, so nothing was changed. Go back, reload the page and try again.";

/** Refuses a form that a browser says another site sent. The storefront is another site. */
export function sameOriginGuard(c: ConsoleContext, next: Next): Promise<void> {
  return isRead(c) || isFromOwnPage(c) ? next() : refuseForm(c);
}

/** The browser's own verdict comes first, since it holds behind a proxy that changes the scheme and the Host. */
function isFromOwnPage(c: ConsoleContext): boolean {
  const site = c.req.header("sec-fetch-site");
  if (site) return site === "same-origin";
  const origin = c.req.header("origin");
  return origin === undefined || isOwnOrigin(origin, c, c.var.services.config());
}

export async function sessionGuard(c: ConsoleContext, next: Next): Promise<void> {
  const { services } = c.var;
  const secret = getCookie(c, SESSION_COOKIE);
  const id = secret && (await findValidToken(services, "sessions", secret));
  if (!id) throw new HTTPException(401);
  c.set("session", {
    id,
    formToken: services.hash("console", `form:${secret}`),
    audit: createAudit(id, services.now),
    hasPassword: (await readPasswordHash(services.state.db)) !== undefined,
  });
  await next();
}

export async function formTokenGuard(c: ConsoleContext, next: Next): Promise<void> {
  if (isRead(c)) return next();
  const { csrf } = await c.req.parseBody().catch(() => ({ csrf: undefined }));
  const given = Buffer.from(typeof csrf === "string" ? csrf : "");
  const expected = Buffer.from(c.var.session.formToken);
  return given.length === expected.length && timingSafeEqual(given, expected) ? next() : refuseForm(c);
}

export function formSizeGuard(maxSize: number, message: string): MiddlewareHandler {
  return limitBody(maxSize, () => new HTTPException(413, { message }));
}

function isRead(c: ConsoleContext): boolean {
  return c.req.method === "GET" || c.req.method === "HEAD";
}

async function refuseForm(c: ConsoleContext): Promise<never> {
  await countRefusal(c.var.services, "sign_in");
  throw new HTTPException(403, { message: NOT_OUR_FORM });
}
