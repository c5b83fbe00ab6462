// `serve --demo`: the invented store goes through the ordinary importer, and its storefront is served beside the API.

import { join } from "node:path";
import type { Hono } from "hono";
import { demoStorefront } from "../../demo/storefront/app.tsx";
import type { Product } from "../../tools/catalog/records.ts";
import { withPageReload } from "../http/reload.ts";
import { DEMO_FOLDER } from "../package.ts";
import { readConfig } from "../shop/config.ts";
import type { Config } from "../shop/config-schema.ts";
import type { Shop } from "../shop/open.ts";
import { importSources } from "../sources/import.ts";

/** The demo's name and look, under whatever the folder's own config sets. */
export function withDemoDefaults(config: Config): Config {
  const demo = readConfig(DEMO_FOLDER);
  return { ...config, store: { ...demo.store, ...config.store }, widget: { ...demo.widget, ...config.widget } };
}

export async function importDemo({ folder, hash, now }: Shop): Promise<void> {
  await importSources([join(DEMO_FOLDER, "exports")], { folder, hash, now: now(), isSample: true });
}

export async function loadDemo(shop: Shop, reloadsPages = false): Promise<Hono> {
  await importDemo(shop);
  const rows = shop.store.all<{ record: string }>("SELECT record FROM products ORDER BY rowid");
  const products = rows.map(({ record }): Product => JSON.parse(record));
  const storefront = demoStorefront({ products, folder: DEMO_FOLDER });
  return reloadsPages ? withPageReload(storefront) : storefront;
}
