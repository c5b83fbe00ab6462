// Serves the loader and the panel, from memory.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Context, Hono } from "hono";
import { InputError } from "../input-error.ts";
import { WIDGET_FOLDER } from "../package.ts";
import type { Shop } from "../shop/open.ts";
import { widgetSettings } from "./widget-settings.ts";

type Script = (c: Context, cacheControl: string) => Response;

const FOR_GOOD = "public, max-age=31536000, immutable";
const BRIEFLY = "public, max-age=300";

export function widgetRoutes({ config }: Shop): Hono {
  const files = existsSync(WIDGET_FOLDER) ? readdirSync(WIDGET_FOLDER) : [];
  const panelFile = files.find((file) => /^panel-.+\.js$/.test(file));
  if (!panelFile) throw new InputError("not_built", "The widget has not been built. Run npm run build.");
  const read = (file: string): string => readFileSync(join(WIDGET_FOLDER, file), "utf8");
  const settings = JSON.stringify(widgetSettings(config, `widget/${panelFile}`));
  const loader = script(`(FLOORWALKER_SETTINGS=>{${read("loader.js")}})(${settings});`);
  const panel = script(read(panelFile));

  return (
    new Hono()
      .get("/widget.js", (c) => loader(c, BRIEFLY))
      // A page that was open during an upgrade asks for the old name, and is given the current panel.
      .get("/widget/:file{panel-.+\\.js}", (c) => panel(c, c.req.param("file") === panelFile ? FOR_GOOD : "no-store"))
  );
}

function script(source: string): Script {
  const plain = Buffer.from(source);
  const gzipped = gzipSync(plain, { level: 9 });
  return (c, cacheControl) => {
    const acceptsGzip = /\bgzip\b/.test(c.req.header("accept-encoding") ?? "");
    return c.body(acceptsGzip ? gzipped : plain, 200, {
      "content-type": "text/javascript; charset=utf-8",
      "cache-control": cacheControl,
      // A module from another origin loads only with this. The code is public; /v1 checks origins itself.
      "access-control-allow-origin": "*",
      "cross-origin-resource-policy": "cross-origin",
      vary: "accept-encoding",
      ...(acceptsGzip && { "content-encoding": "gzip" }),
    });
  };
}
