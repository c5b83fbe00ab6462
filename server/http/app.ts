import { Hono } from "hono";
import { routePath } from "hono/route";
import { consoleRoutes } from "../founder/routes.ts";
import { errorMessage } from "../input-error.ts";
import type { Installation } from "../installation.ts";
import { groupVerbsByAgent } from "../shop/verbs.ts";
import { countRefusal, type Guard } from "../state/refusals.ts";
import { apiRoutes } from "./api.ts";
import { caseRoutes } from "./cases.ts";
import { originGuard } from "./guards.ts";
import { securityHeaders } from "./headers.ts";
import { Refusal, type RefusalCode } from "./refusal.ts";
import { widgetRoutes } from "./widget.ts";

const GUARD_BY_CODE: Partial<Record<RefusalCode, Guard>> = {
  origin_not_allowed: "origin",
  body_too_large: "size",
  message_too_long: "size",
  rate_limited: "rate",
};

export function createApp(installation: Installation): Hono {
  const { shop, meter, desk, deadlineMs } = installation;
  return new Hono()
    .use(securityHeaders)
    .get("/healthz", (c) => c.json({ ok: true }))
    .use(async (_, next) => {
      // If the database is away, the last settings stand, and a route that needs it says so itself.
      await shop.refresh().catch(() => {});
      await next();
    })
    .get("/agents.json", (c) => c.json({ agents: groupVerbsByAgent(shop.config.verbs) }))
    .route("/", widgetRoutes(shop))
    .route("/", consoleRoutes(installation))
    .use("/v1/*", originGuard(shop))
    .route("/v1", apiRoutes({ shop, meter, deadlineMs }))
    .route("/v1", caseRoutes(desk))
    .notFound((c) => c.json({ error: { code: "not_found", message: "There is no such route." } }, 404))
    .onError(async (error, c) => {
      if (error instanceof Refusal) {
        const guard = GUARD_BY_CODE[error.code];
        if (guard) await countRefusal(shop, guard);
        return c.json({ error: { code: error.code, message: error.message } }, error.status);
      }
      shop.log.error({ route: routePath(c, -1), cause: errorMessage(error) }, "A request failed");
      return c.json({ error: { code: "unavailable", message: "The server could not answer. Try again soon." } }, 503);
    });
}
