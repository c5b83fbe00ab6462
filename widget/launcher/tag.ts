// What the script's own tag and its page say: where the server is, how to look, and in which language.

import type { WidgetSettings } from "../../server/http/widget.ts";
import type { WidgetOptions } from "../mount.ts";

export function readTag(settings: WidgetSettings): WidgetOptions {
  const script = document.currentScript as HTMLScriptElement | null;
  // A module has no currentScript, but its stack names it. Code that was inlined or bundled has only the setting.
  const own = /(http\S+)\/widget\.js/.exec(script ? script.src : `${new Error().stack}`);
  const options = { ...settings, server: own?.[1] ?? settings.server, ...script?.dataset };
  if (!CSS.supports("color", options.color)) options.color = settings.color;
  return options;
}

/** The longest tag with wording that the page's `lang` starts with. */
export function chooseLanguage({ lang, languages }: WidgetOptions): string {
  let tag = (lang || document.documentElement.lang).toLowerCase().replace("_", "-");
  while (tag && !languages[tag]) tag = tag.replace(/-?[^-]*$/, "");
  return tag || "en";
}
