import { Hono } from "hono";
import type { Asker } from "../ask/answer.ts";
import { messageOf } from "../input-error.ts";
import { agentsOf } from "../shop/verbs.ts";
import { apiRoutes } from "./api.ts";
import { Refusal } from "./refusal.ts";
import { widgetRoutes } from "./widget.ts";

export function createApp(asker: Asker): Hono {
  const { shop } = asker;
  return new Hono()
    .get("/healthz", (c) => c.json({ ok: true }))
    .get("/agents.json", (c) => c.json({ agents: agentsOf(shop.config.verbs) }))
    .route("/", widgetRoutes(shop.config))
    .route("/v1", apiRoutes(asker))
    .notFound((c) => c.json({ error: { code: "not_found", message: "There is no such route." } }, 404))
    .onError((error, c) => {
      if (error instanceof Refusal)
        return c.json({ error: { code: error.code, message: error.message } }, error.status);
      shop.log.error({ route: c.req.path, cause: messageOf(error) }, "A request failed");
      return c.json({ error: { code: "unavailable", message: "The server could not answer. Try again soon." } }, 503);
    });
}
