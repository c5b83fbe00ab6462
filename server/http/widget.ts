// Serves the loader, the panel and its wording, from memory.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { InputError } from "../input-error.ts";
import { resolveLanguage } from "../languages/wording.ts";
import { WIDGET_FOLDER } from "../package.ts";
import type { Shop } from "../shop/open.ts";
import { compress, type ScriptHandler, serveScript } from "./widget-script.ts";
import { panelTable, type WidgetSettings, widgetSettings } from "./widget-settings.ts";

const CACHE_FOREVER = "public, max-age=31536000, immutable";
/** A stale loader still works, so a browser may use it while the server is away. */
const CACHE_BRIEFLY = "public, max-age=300, stale-if-error=86400";

/** The files that are made from one state of the config. */
interface WidgetFiles {
  config: string;
  settings: WidgetSettings;
  scripts: Map<string, ScriptHandler>;
}

export function widgetRoutes(shop: Shop): Hono {
  const files = existsSync(WIDGET_FOLDER) ? readdirSync(WIDGET_FOLDER) : [];
  const panelFile = files.find((file) => /^panel-.+\.js$/.test(file));
  if (!panelFile) throw new InputError("not_built", "The widget has not been built. Run npm run build.");
  const read = (file: string) => readFileSync(join(WIDGET_FOLDER, file));
  const loader = read("loader.js");
  const panel = serveScript({ identity: read(panelFile), gzip: read(`${panelFile}.gz`), br: read(`${panelFile}.br`) });
  let latest: WidgetFiles | undefined;

  /** The console can change the config between any two requests. */
  function currentFiles(): WidgetFiles {
    const config = JSON.stringify(shop.config);
    if (latest?.config !== config) {
      latest = { config, settings: widgetSettings(shop.config, `widget/${panelFile}`), scripts: new Map() };
    }
    return latest;
  }

  // A page that was open during an upgrade asks for an old name. It is given the current file, which it must not keep.
  return new Hono()
    .get("/widget.js", (c) => {
      const current = currentFiles();
      const source = (): string => `(SETTINGS=>{${loader}})(${JSON.stringify(current.settings)});`;
      return cachedScript(current, "loader", source)(c, CACHE_BRIEFLY);
    })
    .get("/widget/:file{panel-.+\\.js}", (c) =>
      panel(c, c.req.param("file") === panelFile ? CACHE_FOREVER : "no-store"),
    )
    .get("/widget/:file{wording\\..+\\.js}", (c) => {
      const current = currentFiles();
      const [, asked, hash] = c.req.param("file").split(".");
      const language = resolveLanguage(shop.config, asked);
      const source = (): string => `export default ${JSON.stringify(panelTable(shop.config, language))}`;
      return cachedScript(current, language, source)(c, hash === current.settings.tables ? CACHE_FOREVER : "no-store");
    });
}

function cachedScript({ scripts }: WidgetFiles, name: string, source: () => string): ScriptHandler {
  const made = scripts.get(name) ?? serveScript(compress(source()));
  scripts.set(name, made);
  return made;
}
