// Serves the loader, the panel and its wording, from memory.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import type { Contact } from "../../tools/parts.ts";
import { type Config, DEFAULT_COLOR } from "../config/schema.ts";
import { listUsualChips } from "../config/verbs.ts";
import { InputError } from "../errors.ts";
import { listLanguages, resolveLanguage, resolveWording, type Wording } from "../languages/wording.ts";
import { WIDGET_FOLDER } from "../package.ts";
import { compress, type ScriptHandler, serveScript } from "./script-file.ts";

const CACHE_FOREVER = "public, max-age=31536000, immutable";
/** A stale loader still works, so a browser may use it while the server is away. */
const CACHE_BRIEFLY = "public, max-age=300, stale-if-error=86400";
const RIGHT_TO_LEFT = /^(?:ar|ckb|dv|fa|he|ps|ur|yi)\b/;

/** The files that are made from one state of the config. */
interface WidgetFiles {
  configJson: string;
  settings: WidgetSettings;
  scripts: Map<string, ScriptHandler>;
}

export function widgetRoutes(config: () => Config): Hono {
  const files = existsSync(WIDGET_FOLDER) ? readdirSync(WIDGET_FOLDER) : [];
  const panelFile = files.find((file) => /^panel-.+\.js$/.test(file));
  if (!panelFile) throw new InputError("not_built", "The widget has not been built. Run npm run build.");
  const read = (file: string) => readFileSync(join(WIDGET_FOLDER, file));
  const loader = read("loader.js");
  const panel = serveScript({ identity: read(panelFile), gzip: read(`${panelFile}.gz`), br: read(`${panelFile}.br`) });
  let latest: WidgetFiles | undefined;

  /** The console can change the config between any two requests. */
  function currentFiles(): WidgetFiles {
    const configJson = JSON.stringify(config());
    if (latest?.configJson !== configJson) {
      latest = { configJson, settings: widgetSettings(config(), `widget/${panelFile}`), scripts: new Map() };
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
      const language = resolveLanguage(config(), asked);
      const source = (): string => `export default ${JSON.stringify(panelTable(config(), language))}`;
      return cachedScript(current, language, source)(c, hash === current.settings.tables ? CACHE_FOREVER : "no-store");
    });
}

function cachedScript({ scripts }: WidgetFiles, name: string, source: () => string): ScriptHandler {
  const made = scripts.get(name) ?? serveScript(compress(source()));
  scripts.set(name, made);
  return made;
}

/** Written into /widget.js, so that the launcher needs no second request. */
export interface WidgetSettings {
  /** The panel's file, relative to the script. */
  panel: string;
  /** A hash of every language's table, for their files' names. */
  tables: string;
  /** The launcher's label and its line for a failed download, by language. */
  languages: Record<string, string[]>;
  color: string;
  position: "left" | "right";
  theme?: string;
  launcher?: boolean;
  /** For a script that cannot tell where it came from. */
  server?: string;
}

/** Fetched with the panel, in one language. */
export interface PanelTable {
  language: string;
  direction: "ltr" | "rtl";
  lines: Wording;
  chips: string[];
  storeName?: string;
  /** Sent ahead, so that a person can still be reached when the server cannot. */
  contact?: Contact;
}

export function panelTable(config: Config, language: string): PanelTable {
  const lines = resolveWording(config, language);
  const { store, verbs, widget } = config;
  return {
    language,
    direction: RIGHT_TO_LEFT.test(language) ? "rtl" : "ltr",
    lines,
    chips: widget.chips ?? listUsualChips(verbs, lines),
    storeName: store.name,
    contact: store.contact,
  };
}

function widgetSettings(config: Config, panel: string): WidgetSettings {
  const { color = DEFAULT_COLOR, position, theme, launcher } = config.widget;
  const tables = listLanguages(config).map((language) => panelTable(config, language));
  return {
    panel,
    tables: createHash("sha256").update(JSON.stringify(tables)).digest("hex").slice(0, 8),
    languages: Object.fromEntries(
      tables.map(({ language, lines }) => [language, [lines.launcher, lines.launcher_failed]]),
    ),
    color,
    position,
    theme,
    launcher,
    server: config.publicUrl,
  };
}
