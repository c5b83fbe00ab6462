// What the config puts into the widget's files.

import { createHash } from "node:crypto";
import type { Contact } from "../../tools/parts.ts";
import { listLanguages, type Wording, wordingFor } from "../languages/wording.ts";
import type { Config } from "../shop/config-schema.ts";

export const DEFAULT_COLOR = "#1f4fd8";
const RIGHT_TO_LEFT = /^(?:ar|ckb|dv|fa|he|ps|ur|yi)\b/;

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
  const lines = wordingFor(config, language);
  const { store, verbs, widget } = config;
  const usualChips = [
    verbs.search_catalog ? lines.chip_products : [],
    verbs.lookup_order ? lines.chip_order : [],
    verbs.quote_policy ? lines.chip_returns : [],
  ];
  return {
    language,
    direction: RIGHT_TO_LEFT.test(language) ? "rtl" : "ltr",
    lines,
    chips: widget.chips ?? usualChips.flat(),
    storeName: store.name,
    contact: store.contact,
  };
}

export function widgetSettings(config: Config, panel: string): WidgetSettings {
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
