// The host element and its button, and keeping both on a page that other scripts change.

import type { WidgetOptions } from "../mount.ts";
import css from "./launcher.css?inline";
import { chooseLanguage } from "./tag.ts";

interface Launcher {
  root: ShadowRoot;
  launcher: HTMLButtonElement;
  /** Tells the shopper that the panel could not be fetched. */
  showFailure(): void;
}

const FAILURE_MS = 4000;
/** More than a scroll bar's height. */
const STRAY_PX = 20;

/** `onRefit` is called when the host has been put back on the page, or the page has changed its language. */
export function drawLauncher(look: WidgetOptions, onRefit: () => void): Launcher {
  // Not a div: some themes hide empty ones, and an element with only a shadow root counts as empty.
  const host = document.createElement("floorwalker-chat");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [sheet];
  const widget = root.appendChild(document.createElement("div"));
  const launcher = widget.appendChild(document.createElement("button"));
  widget.style.setProperty("--accent", `var(--floorwalker-color,${look.color})`);
  launcher.className = `launcher ${look.position}`;
  launcher.ariaHasPopup = "dialog";
  launcher.hidden = `${look.launcher}` === "false";

  function label(hasFailed = false): void {
    launcher.lang = chooseLanguage(look);
    const [usual = "", failed = ""] = look.languages[launcher.lang] as string[];
    launcher.textContent = hasFailed ? failed : look.label || usual;
  }

  keepOnPage(host, () => {
    const onAccent = isDark(getComputedStyle(launcher).backgroundColor) ? "#fff" : "#000";
    widget.style.setProperty("--on-accent", `var(--floorwalker-on-color,${onAccent})`);
    label();
    onRefit();
  });
  keepInCorner(launcher);
  return {
    root,
    launcher,
    showFailure() {
      launcher.ariaLive = "polite";
      label(true);
      setTimeout(() => label(), FAILURE_MS);
    },
  };
}

/** Turbo and its kin replace the body or drop what they do not know, and a tag in the head runs before there is one. */
function keepOnPage(host: HTMLElement, refit: () => void): void {
  let fittedLang: string | undefined;
  // By frames, so that a script which removes the host each time cannot lock the page in a loop with this one.
  const observer = new MutationObserver(() => requestAnimationFrame(check));

  function check(): void {
    const { body, documentElement: html } = document;
    for (const node of [document, html, body]) {
      if (node) observer.observe(node, { childList: true, attributeFilter: ["lang"] });
    }
    if (!body || (host.isConnected && fittedLang === html.lang)) return;
    if (!host.isConnected) body.appendChild(host);
    fittedLang = html.lang;
    refit();
  }

  requestAnimationFrame(check);
}

/** Under a body with a transform or a filter, "fixed" means fixed to the body. The top layer is out of its reach. */
function keepInCorner(launcher: HTMLButtonElement): void {
  new IntersectionObserver(() => {
    const { height, bottom } = launcher.getBoundingClientRect();
    const stray = innerHeight - bottom - Number.parseFloat(getComputedStyle(launcher).bottom);
    if (!height || Math.abs(stray) < STRAY_PX) return;
    launcher.popover = "manual";
    launcher.togglePopover?.(true);
  }).observe(launcher);
}

/** Whether white reads better than black on an rgb() color, by WCAG's relative luminance. */
export function isDark(color: string): boolean {
  const channels = color.match(/[\d.]+/g) ?? [];
  const [red = 1, green = 1, blue = 1] = channels.map((channel) => ((+channel + 14) / 269) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.179;
}
