// The panel's entry point, which the loader imports on the first sign of intent.

import { createRoot } from "react-dom/client";
import type { Mount, PanelHandle } from "../mount.ts";
import { recall } from "../session.ts";
import { createApi } from "./chat/api.ts";
import { createChat } from "./chat/chat.ts";
import { runCommand } from "./commands.ts";
import controlsCss from "./controls.css?inline";
import { createListeners } from "./events.ts";
import { ErrorBoundary } from "./frame/error-boundary.tsx";
import { shield } from "./frame/shield.ts";
import { createView } from "./frame/view.ts";
import { pageLocale } from "./host-page.ts";
import panelCss from "./panel.css?inline";
import { Panel } from "./panel.tsx";
import productsCss from "./parts/products.css?inline";
import recordsCss from "./parts/records.css?inline";
import { reportClicks } from "./reports.ts";
import { createWords, type Words } from "./words.ts";

export async function mountPanel(mount: Mount): Promise<PanelHandle> {
  const { root, launcher, settings: look, server, loadTable } = mount;
  const listeners = createListeners();
  const { emit } = listeners;
  const loadWords = async (): Promise<Words> => createWords((await loadTable()).default, pageLocale(look));
  const words = await loadWords();
  const api = createApi(server);
  const chat = createChat(api, look, emit);
  const view = createView(api, chat, words, emit);
  listeners.change("on", "answer", view.reconnect);
  reportClicks(server, listeners);

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(controlsCss + panelCss + recordsCss + productsCss);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  const container = document.createElement("div");
  container.style.display = "contents";
  launcher.after(container);
  shield(root, container);
  createRoot(container).render(
    <ErrorBoundary>
      <Panel chat={chat} view={view} look={look} emit={emit} launcher={launcher} />
    </ErrorBoundary>,
  );

  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    chat.reload();
    if (!recall("open")) view.close();
  });

  async function refit(): Promise<void> {
    view.set({ refits: view.get().refits + 1 });
    view.set({ words: await loadWords().catch(() => view.get().words) });
  }

  return {
    run: (...command) => (command[0] === "refit" ? refit() : runCommand({ chat, view, listeners, server }, command)),
  };
}
