// The whole HTTP app: its routes in the order in which they are tried, its headers, and its error replies.

import { Hono, type MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { groupVerbsByAgent } from "../config/verbs.ts";
import { consoleRoutes } from "../console/routes.tsx";
import { errorMessage } from "../errors.ts";
import { originGuard, Refusal, type RefusalCode } from "../guards/middleware.ts";
import { countRefusal, type Guard } from "../guards/refusals.ts";
import { untrustedProxyWarning } from "../guards/visitor.ts";
import type { Services } from "../setup/services.ts";
import { afterChatRoutes } from "./after-chat.ts";
import { apiRoutes } from "./api.ts";
import { caseRoutes } from "./cases.ts";
import { threadPageRoute } from "./thread-page.tsx";
import { widgetRoutes } from "./widget.ts";

const GUARD_BY_CODE: Partial<Record<RefusalCode, Guard>> = {
  origin_not_allowed: "origin",
  body_too_large: "size",
  message_too_long: "size",
  rate_limited: "rate",
};

/** For everything but a page, which sets a policy of its own: if a browser is led to open it, nothing in it runs. */
const NON_PAGE_POLICY = "default-src 'none'; frame-ancestors 'none'";

const COMMON_HEADERS = {
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "x-frame-options": "DENY",
};

/** A route's own value stands. HSTS is left to the proxy that ends the TLS, which knows whether the host can keep it. */
const securityHeaders: MiddlewareHandler = async (c, next) => {
  await next();
  const { headers } = c.res;
  const isPage = headers.get("content-type")?.startsWith("text/html");
  const wanted = isPage ? COMMON_HEADERS : { ...COMMON_HEADERS, "content-security-policy": NON_PAGE_POLICY };
  for (const [name, value] of Object.entries(wanted)) if (!headers.has(name)) headers.set(name, value);
};

export function createApp(services: Services): Hono {
  const { config, reloadSettings, turnDeps, desk, track, log } = services;
  return new Hono()
    .use(securityHeaders)
    .get("/healthz", (c) => c.json({ ok: true, embeddings: services.embeddings.status.state }))
    .use(async (_, next) => {
      // If the database is away, the last settings stand, and a route that needs it says so itself.
      await reloadSettings().catch(() => {});
      await next();
    })
    .get("/agents.json", (c) => c.json({ agents: groupVerbsByAgent(config().verbs) }))
    .route("/", widgetRoutes(config))
    .route("/", threadPageRoute(config))
    .route("/", consoleRoutes(services))
    .use("/v1/*", originGuard(config))
    .use("/v1/*", untrustedProxyWarning(services))
    .route("/v1", apiRoutes(turnDeps, track))
    .route("/v1", afterChatRoutes(turnDeps))
    .route("/v1", caseRoutes(desk, turnDeps))
    .notFound((c) => c.json({ error: { code: "not_found", message: "There is no such route." } }, 404))
    .onError(async (error, c) => {
      if (error instanceof Refusal) {
        const guard = GUARD_BY_CODE[error.code];
        if (guard) await countRefusal(services, guard);
        return c.json({ error: { code: error.code, message: error.message } }, error.status);
      }
      log.error({ route: routePath(c, -1), cause: errorMessage(error) }, "A request failed");
      return c.json({ error: { code: "unavailable", message: "The server could not answer. Try again soon." } }, 503);
    });
}
