// The script tag: a launcher and a command queue, in plain DOM. Nothing else loads until the shopper shows intent.

import type { WidgetSettings } from "../server/http/widget-settings.ts";
import launcherCss from "./launcher.css?inline";
import type { mountPanel, PanelHandle } from "./panel/index.tsx";
import { recall } from "./session.ts";

/** The server wraps this file in a function that supplies it. */
declare const FLOORWALKER_SETTINGS: WidgetSettings;

type Command = [name: string, ...values: unknown[]];
type Api = ((...command: Command) => void) & { q?: Iterable<Command>; isLoaded?: boolean };

declare global {
  interface Window {
    Floorwalker?: Api;
  }
}

function start(settings: WidgetSettings, server: string): void {
  // Not a div: some themes hide empty ones, and an element with only a shadow root counts as empty.
  const host = document.createElement("floorwalker-chat");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`:host{--accent:${settings.color};--on-accent:${settings.onColor}}${launcherCss}`);
  root.adoptedStyleSheets = [sheet];
  const launcher = root.appendChild(document.createElement("button"));
  launcher.className = `launcher ${settings.position}`;
  launcher.textContent = "Ask";
  launcher.ariaHasPopup = "dialog";

  let panel: Promise<PanelHandle> | undefined;
  let failures = 0;

  function loadPanel(): Promise<PanelHandle> {
    // A browser remembers a failed import, so each retry needs an address of its own.
    const address = new URL(settings.panel + (failures ? `?retry=${failures}` : ""), server).href;
    panel ??= import(/* @vite-ignore */ address).then(
      (module: { mountPanel: typeof mountPanel }) => module.mountPanel({ root, launcher, settings, server }),
      (error: unknown) => {
        panel = undefined;
        failures++;
        throw error;
      },
    );
    return panel;
  }

  function run(...[name, value]: Command): void {
    loadPanel().then(
      (handle) => handle.run(name, value),
      () => console.warn(`Floorwalker: the panel could not be loaded from ${server}`),
    );
  }

  launcher.onclick = () => run("open");
  launcher.onpointerenter = launcher.onfocus = () => loadPanel().catch(() => {});
  const queued = window.Floorwalker?.q ?? [];
  window.Floorwalker = Object.assign(run, { isLoaded: true });
  document.body.append(host);
  // On a phone the panel would cover the page that the shopper has just chosen to see.
  if (recall("open") && innerWidth > 600) run("resume");
  for (const command of queued) run(...command);
}

const script = document.currentScript as HTMLScriptElement;

function startOnce(): void {
  if (!window.Floorwalker?.isLoaded) start(FLOORWALKER_SETTINGS, new URL(".", script.src).href);
}

if (document.body) startOnce();
else addEventListener("DOMContentLoaded", startOnce);
