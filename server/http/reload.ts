// For `npm run dev` only: makes an open page reload once the server has restarted.

import { randomUUID } from "node:crypto";
import { Hono } from "hono";

export function withPageReload(pages: Hono): Hono {
  const run = randomUUID();
  const script = `<script>setInterval(async () => {
    const response = await fetch("/dev/run").catch(() => null);
    if (!response?.ok || (await response.text()) === "${run}") return;
    await Promise.all([...document.querySelectorAll("script[src], link[rel=stylesheet], img")].map(
      (file) => fetch(file.src || file.href, { cache: "reload" })));
    location.reload();
  }, 1000)</script>`;
  return new Hono()
    .get("/dev/run", (c) => c.text(run))
    .use(async (c, next) => {
      await next();
      if (!c.res.headers.get("content-type")?.startsWith("text/html")) return;
      c.res = new Response((await c.res.text()).replace("</body>", `${script}</body>`), c.res);
    })
    .route("/", pages);
}
