// The panel's entry point, which the loader imports on the first sign of intent.

import { createRoot } from "react-dom/client";
import type { WidgetSettings } from "../../server/http/widget-settings.ts";
import { type Chat, createChat } from "./chat.ts";
import panelCss from "./panel.css?inline";
import { Panel } from "./panel.tsx";
import recordsCss from "./parts/records.css?inline";

export interface Mount {
  root: ShadowRoot;
  launcher: HTMLButtonElement;
  settings: WidgetSettings;
  /** Ends with a slash. */
  server: string;
}

export interface PanelHandle {
  run(command: string, value: unknown): void;
}

const KEY_EVENTS = ["keydown", "keypress", "keyup"];

export function mountPanel({ root, launcher, settings, server }: Mount): PanelHandle {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(panelCss + recordsCss);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  const container = root.appendChild(document.createElement("div"));
  const chat = createChat(server);
  createRoot(container).render(<Panel chat={chat} settings={settings} launcher={launcher} />);
  // From outside a shadow root a field does not look like one, so the page's one-key shortcuts would fire.
  for (const type of KEY_EVENTS) container.addEventListener(type, (event) => event.stopPropagation());
  return { run: (command, value) => run(chat, command, value) };
}

function run(chat: Chat, command: string, value: unknown): void {
  if (command === "open" || command === "resume") chat.open({ takesFocus: command === "open" });
  else if (command === "close") chat.close();
  else if (command === "reset") chat.reset();
  else if (command === "ask" && typeof value === "string" && value.trim()) {
    chat.open({ takesFocus: true });
    chat.send(value, { message: value });
  } else {
    console.warn(
      `Floorwalker: "${command}" is not a command, or lacks its value. There are open, close, ask and reset.`,
    );
  }
}
