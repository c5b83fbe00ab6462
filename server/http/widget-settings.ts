import type { Config } from "../shop/config-schema.ts";

const DEFAULT_COLOR = "#1f4fd8";

/** What the server writes into /widget.js, so that the launcher needs no second request. */
export interface WidgetSettings {
  /** The panel's file, relative to the script. */
  panel: string;
  storeName?: string;
  color: string;
  /** Black or white, whichever reads better on `color`. */
  onColor: string;
  position: "left" | "right";
  greeting?: string;
  chips?: string[];
}

export function widgetSettings({ store, widget }: Config, panel: string): WidgetSettings {
  const color = widget.color ?? DEFAULT_COLOR;
  return { ...widget, panel, storeName: store.name, color, onColor: textColorOn(color) };
}

/** By WCAG's relative luminance. One of the two always gives a contrast of at least 4.5. */
function textColorOn(hex: string): string {
  const digits = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
  const [red = 0, green = 0, blue = 0] = [1, 3, 5]
    .map((at) => Number.parseInt(digits.slice(at, at + 2), 16) / 255)
    .map((channel) => (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}
