// What stands between a request and the console. The client's address plays no part, so loopback has no way round.

import { timingSafeEqual } from "node:crypto";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { HTTPException } from "hono/http-exception";
import { isOwnOrigin } from "../../http/guards.ts";
import type { Installation } from "../../installation.ts";
import type { Shop } from "../../shop/open.ts";
import { countRefusal } from "../../state/refusals.ts";
import { createAudit } from "../audit/log.ts";
import { CONSOLE, type ConsoleEnv } from "../ui/viewer.ts";
import { findValidToken, SESSION_MS } from "./sessions.ts";

const SESSION_COOKIE = "floorwalker_session";
const NOT_OUR_FORM =
  "That form did not come from this session's own page, so nothing was changed. Go back, reload the page and try again.";

const PAGE_POLICY = [
  "default-src 'none'",
  "style-src 'self'",
  "script-src 'self'",
  "connect-src 'self'",
  "img-src data:",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

export const pageHeaders: MiddlewareHandler = (c, next) => {
  c.header("content-security-policy", PAGE_POLICY);
  c.header("x-frame-options", "DENY");
  c.header("x-content-type-options", "nosniff");
  // Under `no-referrer` a browser would send our own forms with `Origin: null`.
  c.header("referrer-policy", "same-origin");
  c.header("cross-origin-opener-policy", "same-origin");
  c.header("cache-control", "no-store");
  return next();
};

/** For the one page that shows the panel, whose products' pictures are on the store's own hosts. */
export function allowRemoteImages(c: Context): void {
  c.header("content-security-policy", PAGE_POLICY.replace("img-src", "img-src https: http:"));
}

/** Refuses a form that a browser says another site sent. The storefront is another site. */
export function sameOriginGuard(shop: Shop): MiddlewareHandler {
  return (c, next) => (isRead(c) || isFromOwnPage(c, shop) ? next() : refuseForm(shop));
}

/** The browser's own verdict comes first, since it holds behind a proxy that changes the scheme and the Host. */
function isFromOwnPage(c: Context, shop: Shop): boolean {
  const site = c.req.header("sec-fetch-site");
  if (site) return site === "same-origin";
  const origin = c.req.header("origin");
  return origin === undefined || isOwnOrigin(origin, c, shop.config);
}

export function sessionGuard(installation: Installation): MiddlewareHandler<ConsoleEnv> {
  const { shop } = installation;
  return async (c, next) => {
    const secret = getCookie(c, SESSION_COOKIE);
    const id = secret && (await findValidToken(shop, "sessions", secret));
    if (!id) throw new HTTPException(401);
    c.set("session", { id, formToken: shop.hash("console", `form:${secret}`), audit: createAudit(shop, id) });
    c.set("installation", installation);
    c.set("base", CONSOLE);
    await next();
  };
}

export function formTokenGuard(shop: Shop): MiddlewareHandler<ConsoleEnv> {
  return async (c, next) => {
    if (isRead(c)) return next();
    const { csrf } = await c.req.parseBody().catch(() => ({ csrf: undefined }));
    const given = Buffer.from(typeof csrf === "string" ? csrf : "");
    const expected = Buffer.from(c.var.session.formToken);
    return given.length === expected.length && timingSafeEqual(given, expected) ? next() : refuseForm(shop);
  };
}

export function formSizeGuard(maxSize: number, message: string): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError(c) {
      // The rest of the body is never read, so the connection cannot carry another request.
      c.header("connection", "close");
      throw new HTTPException(413, { message });
    },
  });
}

function isRead(c: Context): boolean {
  return c.req.method === "GET" || c.req.method === "HEAD";
}

async function refuseForm(shop: Shop): Promise<never> {
  await countRefusal(shop, "sign_in");
  throw new HTTPException(403, { message: NOT_OUR_FORM });
}

/** Lax, so that a link in the digest opens signed in. That is safe because no GET has an effect. */
export function setSessionCookie(c: Context, shop: Shop, secret: string): void {
  const secure = [shop.config.publicUrl, c.req.header("origin")].some((address) => address?.startsWith("https:"));
  setCookie(c, SESSION_COOKIE, secret, {
    path: CONSOLE,
    httpOnly: true,
    sameSite: "Lax",
    secure,
    maxAge: SESSION_MS / 1000,
  });
}

export function clearSessionCookie(c: Context): void {
  deleteCookie(c, SESSION_COOKIE, { path: CONSOLE });
}
