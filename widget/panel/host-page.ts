// The page that the panel is a guest on: its address, language and colors, its console, and its patches to built-ins.

import type { Mount } from "../mount.ts";

const MAX_LENGTH = 2000;
/** Those by which the server knows a product's page. Any other could hold a shopper's email. */
const PRODUCT_PARAMETER = /^(?:product|p|variant|products?_id|id_product|productid|pid|id)=/;
const TRANSPARENT = /^rgba\(.*, 0(?:\.[0-4]\d*)?\)$|\/ 0(?:\.[0-4]\d*)?\)$/;
const DARK_BELOW = 0.45;
/** Grey and colored text are common on white pages, so only text that is nearly white tells of a dark one. */
const LIGHT_TEXT_ABOVE = 0.72;

/** What the loader handed over. A page has one panel, so its modules hold their own state. */
export let mount: Mount;

export function setMount(given: Mount): void {
  mount = given;
}

export function readPageAddress(): string {
  const parameters = location.search.slice(1).split("&");
  const query = parameters.filter((parameter) => PRODUCT_PARAMETER.test(parameter)).join("&");
  return `${location.origin}${location.pathname}${query && `?${query}`}`.slice(0, MAX_LENGTH);
}

/** The token of a mailed link. It is taken out of the address, so that it is not copied or bookmarked with it. */
export function takeThreadToken(): string | undefined {
  const token = /^#floorwalker-thread=([\w-]+)/.exec(location.hash)?.[1];
  if (token) history.replaceState(history.state, "", location.href.split("#")[0]);
  return token;
}

/** Undefined when the page names no language, or writes it in a way that Intl would refuse. */
export function readPageLocale(): string | undefined {
  const lang = mount.settings.lang || document.documentElement.lang;
  try {
    return Intl.getCanonicalLocales(lang.trim().replace(/_/g, "-"))[0];
  } catch {
    return undefined;
  }
}

/** Prototype.js, which older shop software still loads, gives arrays a toJSON that would turn them into strings. */
export function toJson(value: object): string {
  return JSON.stringify(value, function (this: Record<string, unknown>, key: string, converted: unknown) {
    return Array.isArray(this[key]) ? this[key] : converted;
  });
}

const warned = new Set<string>();

/** One line for the merchant in the browser's console, however often its cause comes back. */
export function warn(line: string): void {
  if (!warned.has(line)) console.warn(`Floorwalker: ${line}`);
  warned.add(line);
}

/** The panel follows the page and not the device: a light store stays light on a phone that is set to dark. */
export function isDarkTheme(): boolean {
  const { theme } = mount.settings;
  if (theme === "dark" || theme === "light") return theme === "dark";
  const styles = [document.body, document.documentElement].filter(Boolean).map((element) => getComputedStyle(element));
  const painted = styles.find(({ backgroundColor }) => !TRANSPARENT.test(backgroundColor));
  if (painted) return estimateLightness(painted.backgroundColor) < DARK_BELOW;
  // With a picture, a gradient or the browser's own canvas behind it, the text's color is the only sign.
  return estimateLightness(styles[0]?.color ?? "") > LIGHT_TEXT_ABOVE;
}

/** From 0 to 1, roughly. A computed color stays in the notation that it was written in, unless that is an old one. */
function estimateLightness(color: string): number {
  const [first = 0, green = 0, blue = 0] = (color.match(/[( ][\d.]+/g) ?? []).map((found) => Number(found.slice(1)));
  if (color.startsWith("ok")) return first;
  if (color.startsWith("l")) return first / 100;
  const brightness = 0.3 * first + 0.59 * green + 0.11 * blue;
  return color.startsWith("rgb") ? brightness / 255 : brightness;
}
