// The panel's entry point, which the loader imports on the first sign of intent.

import { options } from "preact";
import { createRoot } from "react-dom/client";
import type { Command, Mount, PanelHandle } from "../mount.ts";
import { recall } from "../session.ts";
import { createApi } from "./chat/api.ts";
import { createChat } from "./chat/chat.ts";
import { runCommand } from "./commands.ts";
import controlsCss from "./controls.css?inline";
import { createListeners } from "./events.ts";
import { takeEarlyTyping, waitForComposition } from "./frame/early-typing.ts";
import { ErrorBoundary } from "./frame/error-boundary.tsx";
import { shield } from "./frame/shield.ts";
import { createView } from "./frame/view.ts";
import { pageLocale, takeThreadToken } from "./host-page.ts";
import panelCss from "./panel.css?inline";
import { Panel } from "./panel.tsx";
import productsCss from "./parts/products.css?inline";
import recordsCss from "./parts/records.css?inline";
import { reportClicks } from "./reports.ts";
import { createWords, type Words } from "./words.ts";

// Effects would otherwise wait for a frame, and so would the first opening, while keys went nowhere.
options.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

export async function mountPanel(mount: Mount): Promise<PanelHandle> {
  const { root, launcher, early, settings: look, server, loadTable, keepOnPage } = mount;
  const listeners = createListeners();
  const { emit } = listeners;
  const loadWords = async (): Promise<Words> => createWords((await loadTable()).default, pageLocale(look));
  const words = await loadWords();
  await waitForComposition(early);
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

  // The loader checks only now and then, which would let an open panel blink each time that the body is replaced.
  // By frames, so that a script which removes the host each time cannot lock the page in a loop with this one.
  const observer = new MutationObserver(() => root.host.isConnected || requestAnimationFrame(() => keepOnPage?.()));
  observer.observe(document, { childList: true, subtree: true });

  function followLink(): void {
    const token = takeThreadToken();
    if (!token) return;
    chat.threads.openLink(token);
    view.open({ takesFocus: true });
    chat.threads.refresh();
  }
  addEventListener("hashchange", followLink);
  // After the commands that waited for the panel, which say who is signed in.
  setTimeout(chat.threads.refresh);
  followLink();

  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    chat.reload();
    if (!recall("open")) view.close();
  });

  async function refit(): Promise<void> {
    view.set({ refits: view.get().refits + 1 });
    view.set({ words: await loadWords().catch(() => view.get().words) });
  }

  function run(...command: Command): void {
    if (command[0] === "refit") refit();
    else runCommand({ chat, view, listeners, server }, command);
    if (command[0] === "open" && early) takeEarlyTyping(early, chat);
  }

  return { run };
}
