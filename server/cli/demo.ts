// `serve --demo`: the invented store goes through the ordinary importer, and its storefront is served beside the API.

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { Hono } from "hono";
import { demoStorefront } from "../../demo/storefront/app.tsx";
import type { Product } from "../../tools/catalog/records.ts";
import { readConfig } from "../config/read.ts";
import type { Config } from "../config/schema.ts";
import { DEMO_FOLDER } from "../package.ts";
import type { Resources } from "../setup/services.ts";
import { importSources } from "../sources/import.ts";

/** The demo's name and look, under whatever the folder's own config sets. */
export function withDemoDefaults(config: Config): Config {
  const demo = readConfig(DEMO_FOLDER);
  return { ...config, store: { ...demo.store, ...config.store }, widget: { ...demo.widget, ...config.widget } };
}

export async function importDemo({ folder, hash, now }: Pick<Resources, "folder" | "hash" | "now">): Promise<void> {
  await importSources([join(DEMO_FOLDER, "exports")], { folder, hash, now: now(), isSample: true });
}

export async function loadDemo(resources: Resources, reloadsPages = false): Promise<Hono> {
  await importDemo(resources);
  const rows = resources.store.all<{ record: string }>("SELECT record FROM products ORDER BY rowid");
  const products = rows.map(({ record }): Product => JSON.parse(record));
  const storefront = demoStorefront({ products, folder: DEMO_FOLDER });
  return reloadsPages ? withPageReload(storefront) : storefront;
}

/** For `npm run dev`: makes an open page reload once the server has restarted. */
function withPageReload(pages: Hono): Hono {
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
