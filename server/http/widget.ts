// Serves the loader, the panel and its wording, from memory.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { InputError } from "../input-error.ts";
import { languageFor } from "../languages/wording.ts";
import { WIDGET_FOLDER } from "../package.ts";
import type { Shop } from "../shop/open.ts";
import { compress, type Script, script } from "./widget-script.ts";
import { panelTable, type WidgetSettings, widgetSettings } from "./widget-settings.ts";

const FOR_GOOD = "public, max-age=31536000, immutable";
/** A stale loader still works, so a browser may use it while the server is away. */
const BRIEFLY = "public, max-age=300, stale-if-error=86400";

/** The files that are made from one state of the config. */
interface Edition {
  config: string;
  settings: WidgetSettings;
  scripts: Map<string, Script>;
}

export function widgetRoutes(shop: Shop): Hono {
  const files = existsSync(WIDGET_FOLDER) ? readdirSync(WIDGET_FOLDER) : [];
  const panelFile = files.find((file) => /^panel-.+\.js$/.test(file));
  if (!panelFile) throw new InputError("not_built", "The widget has not been built. Run npm run build.");
  const read = (file: string) => readFileSync(join(WIDGET_FOLDER, file));
  const loader = read("loader.js");
  const panel = script({ identity: read(panelFile), gzip: read(`${panelFile}.gz`), br: read(`${panelFile}.br`) });
  let latest: Edition | undefined;

  /** The console can change the config between any two requests. */
  function edition(): Edition {
    const config = JSON.stringify(shop.config);
    if (latest?.config !== config) {
      latest = { config, settings: widgetSettings(shop.config, `widget/${panelFile}`), scripts: new Map() };
    }
    return latest;
  }

  // A page that was open during an upgrade asks for an old name. It is given the current file, which it must not keep.
  return new Hono()
    .get("/widget.js", (c) => {
      const current = edition();
      const source = (): string => `(SETTINGS=>{${loader}})(${JSON.stringify(current.settings)});`;
      return scriptIn(current, "loader", source)(c, BRIEFLY);
    })
    .get("/widget/:file{panel-.+\\.js}", (c) => panel(c, c.req.param("file") === panelFile ? FOR_GOOD : "no-store"))
    .get("/widget/:file{wording\\..+\\.js}", (c) => {
      const current = edition();
      const [, asked, hash] = c.req.param("file").split(".");
      const language = languageFor(shop.config, asked);
      const source = (): string => `export default ${JSON.stringify(panelTable(shop.config, language))}`;
      return scriptIn(current, language, source)(c, hash === current.settings.tables ? FOR_GOOD : "no-store");
    });
}

function scriptIn({ scripts }: Edition, name: string, source: () => string): Script {
  const made = scripts.get(name) ?? script(compress(source()));
  scripts.set(name, made);
  return made;
}
