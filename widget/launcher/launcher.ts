// The host element and its button, and keeping both on a page that other scripts change.

import type { Mount, WidgetOptions } from "../mount.ts";
import { keepInCorner } from "./corner.ts";
import css from "./launcher.css?inline";
import { chooseLanguage } from "./tag.ts";

interface Launcher extends Pick<Mount, "root" | "launcher" | "keepOnPage"> {
  /** Tells the shopper that the panel could not be fetched. */
  showFailure(): void;
}

const FAILURE_MS = 4000;
/** A bar can arrive by a class, a transition or a scroll, and no one event tells of them all. */
const CHECK_MS = 400;

/** `onRefit` is called when the host has been put back on the page, or the page has changed its language. */
export function drawLauncher(options: WidgetOptions, onRefit: () => void): Launcher {
  // Not a div: some themes hide empty ones, and an element with only a shadow root counts as empty.
  const host = document.createElement("floorwalker-chat");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  root.adoptedStyleSheets = [sheet];
  const launcher = document.createElement("button");
  root.append(launcher);
  launcher.className = `launcher ${options.position}`;
  launcher.ariaHasPopup = "dialog";
  launcher.hidden = `${options.launcher}` === "false";

  let fittedLang: string | undefined;

  /** The colors are set inside the root, since the page's own rules can reach the host. */
  function paint(onAccent: string): void {
    sheet.replaceSync(
      `${css}:host>*{--accent:var(--floorwalker-color,${options.color});--on-accent:var(--floorwalker-on-color,${onAccent})}`,
    );
  }

  function label(hasFailed?: boolean): void {
    launcher.lang = chooseLanguage(options);
    const [usual, failed] = options.languages[launcher.lang] as [string, string];
    launcher.textContent = hasFailed ? failed : options.label || usual;
  }

  /** Turbo and its kin replace the body or drop what they do not know, and a tag in the head runs before there is one. */
  function keepOnPage(): void {
    const { lang } = document.documentElement;
    if (!host.isConnected || fittedLang !== lang) {
      if (!host.isConnected) document.body?.append(host);
      // A popover that has been off the page is closed, and would stay hidden.
      launcher.popover = null;
      fittedLang = lang;
      paint("#000");
      if (isDark(getComputedStyle(launcher).backgroundColor)) paint("#fff");
      label();
      onRefit();
    }
    keepInCorner(launcher, host);
  }

  function showFailure(): void {
    launcher.ariaLive = "polite";
    label(true);
    setTimeout(label, FAILURE_MS);
  }

  requestAnimationFrame(keepOnPage);
  setInterval(keepOnPage, CHECK_MS);
  return { root, launcher, keepOnPage, showFailure };
}

/** Whether white reads better than black on an rgb() color, by WCAG's relative luminance. */
export function isDark(color: string): boolean {
  const channels = color.match(/[\d.]+/g) ?? [];
  const [red = 1, green = 1, blue = 1] = channels.map((channel) => ((+channel + 14) / 269) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.179;
}
