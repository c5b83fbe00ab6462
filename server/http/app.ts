import { Hono } from "hono";
import { founderRoutes } from "../founder/routes.ts";
import { messageOf } from "../input-error.ts";
import type { Installation } from "../installation.ts";
import { agentsOf } from "../shop/verbs.ts";
import { apiRoutes } from "./api.ts";
import { caseRoutes } from "./cases.ts";
import { originGuard } from "./guards.ts";
import { Refusal } from "./refusal.ts";
import { widgetRoutes } from "./widget.ts";

export function createApp(installation: Installation): Hono {
  const { shop, meter, desk } = installation;
  return new Hono()
    .get("/healthz", (c) => c.json({ ok: true }))
    .use(async (_, next) => {
      // If the database is away, the last settings stand, and a route that needs it says so itself.
      await shop.refresh().catch(() => {});
      await next();
    })
    .get("/agents.json", (c) => c.json({ agents: agentsOf(shop.config.verbs) }))
    .route("/", widgetRoutes(shop))
    .route("/", founderRoutes(installation))
    .use("/v1/*", originGuard(shop))
    .route("/v1", apiRoutes({ shop, meter }))
    .route("/v1", caseRoutes(desk))
    .notFound((c) => c.json({ error: { code: "not_found", message: "There is no such route." } }, 404))
    .onError((error, c) => {
      if (error instanceof Refusal)
        return c.json({ error: { code: error.code, message: error.message } }, error.status);
      shop.log.error({ route: c.req.path, cause: messageOf(error) }, "A request failed");
      return c.json({ error: { code: "unavailable", message: "The server could not answer. Try again soon." } }, 503);
    });
}
