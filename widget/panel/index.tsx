// The panel's entry point, which the loader imports on the first sign of intent.

import { options } from "preact";
import { createRoot } from "react-dom/client";
import type { Mount, PanelHandle } from "../mount.ts";
import { readStored } from "../session.ts";
import { reloadChat, startChat } from "./chat/chat.ts";
import { openMailedLink, refreshThreads } from "./chat/threads.ts";
import { runCommand } from "./commands.ts";
import controlsCss from "./controls.css?inline";
import { changeListener } from "./events.ts";
import { ErrorBoundary } from "./frame/error-boundary.tsx";
import { shieldFromPage } from "./frame/shield.ts";
import { closePanel, openPanel, reconnect, watchForUpdates } from "./frame/view.ts";
import { setMount, takeThreadToken } from "./host-page.ts";
import panelCss from "./panel.css?inline";
import { Panel } from "./panel.tsx";
import productsCss from "./parts/products.css?inline";
import recordsCss from "./parts/records.css?inline";
import { loadWords } from "./words.ts";

const COMPOSITION_CHECK_MS = 100;

// Effects would otherwise wait for a frame, and so would the first opening, while keys went nowhere.
options.requestAnimationFrame = (runEffects) => queueMicrotask(runEffects);

export async function mountPanel(mount: Mount): Promise<PanelHandle> {
  setMount(mount);
  await loadWords();
  // Moving the focus would cut short a word that an input method is still composing in the loader's field.
  while (mount.early?.isComposing) await new Promise((resolve) => setTimeout(resolve, COMPOSITION_CHECK_MS));
  startChat();
  changeListener("on", "answer", reconnect);
  render(mount);
  watchForUpdates();

  addEventListener("hashchange", followMailedLink);
  // After the commands that waited for the panel, which say who is signed in.
  setTimeout(refreshThreads);
  followMailedLink();

  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    reloadChat();
    if (!readStored("open")) closePanel();
  });
  return { run: runCommand };
}

function render({ root, launcher, keepOnPage }: Mount): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(controlsCss + panelCss + recordsCss + productsCss);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  const container = document.createElement("div");
  container.style.display = "contents";
  launcher.after(container);
  shieldFromPage(root, container);
  createRoot(container).render(
    <ErrorBoundary>
      <Panel />
    </ErrorBoundary>,
  );

  // The loader checks only now and then, which would let an open panel blink each time that the body is replaced.
  // By frames, so that a script which removes the host each time cannot lock the page in a loop with this one.
  const observer = new MutationObserver(() => root.host.isConnected || requestAnimationFrame(() => keepOnPage?.()));
  observer.observe(document, { childList: true, subtree: true });
}

function followMailedLink(): void {
  const token = takeThreadToken();
  if (!token) return;
  openMailedLink(token);
  openPanel("panel");
  refreshThreads();
}
