// Whether the panel is open, and what it knows of the page that it is on.

import type { Card } from "../../../tools/parts.ts";
import { writeStored } from "../../session.ts";
import { get } from "../chat/api.ts";
import { syncChat } from "../chat/chat.ts";
import { refreshThreads } from "../chat/threads.ts";
import { emit } from "../events.ts";
import { readPageAddress } from "../host-page.ts";
import { createStore, useStore } from "../store.ts";
import { loadWords, type Words } from "../words.ts";

const ADDRESS_CHECK_MS = 1000;
const REPLY_CHECK_MS = 30_000;

interface ViewState {
  isOpen: boolean;
  /** Goes up each time the panel is asked to take the focus, and is 0 while it has not been. */
  focusRequests: number;
  /** What the last such request was for. On a phone, the field raises the keyboard. */
  focus?: "field" | "panel";
  /** Goes up each time the page may have taken the panel out of the top layer. */
  refits: number;
  words?: Words;
  /** The product whose page this is. Undefined until the server has said. */
  product?: Card | null;
  isOffline: boolean;
}

export const view = createStore<ViewState>({ isOpen: false, focusRequests: 0, refits: 0, isOffline: false });
let checkedAddress: string | undefined;

/** With no `focus`, it was open on the last page, and leaves the focus where it is. */
export function openPanel(focus?: ViewState["focus"]): void {
  const { isOpen, focusRequests } = view.get();
  view.set({ isOpen: true, ...(focus && { focusRequests: focusRequests + 1, focus }) });
  if (focus) writeStored("open", "1");
  if (isOpen) return;
  reconnect();
  syncChat();
  emit("open", { restored: !focus });
}

export function closePanel(): void {
  writeStored("open", null);
  if (view.get().isOpen) emit("close", {});
  view.set({ isOpen: false, focusRequests: 0 });
}

/** The widget has been put back on the page, or the page has changed its language. */
export async function refit(): Promise<void> {
  view.set({ refits: view.get().refits + 1 });
  view.set({ words: await loadWords().catch(() => view.get().words) });
}

/** Draws a component, and all in it that is not memoized, again once the page's new language has loaded. */
export function useWordsUpdates(): void {
  useStore(view, "words");
}

/** Asks which product's page this is, if the address has changed. */
async function checkPage(): Promise<void> {
  const address = readPageAddress();
  if (address === checkedAddress) return;
  checkedAddress = address;
  const { body, status } = await get<{ product: Card | null }>(`v1/page?url=${encodeURIComponent(address)}`);
  if (address !== checkedAddress) return;
  view.set({ product: body?.product ?? null, isOffline: status !== undefined && (status === 0 || status >= 500) });
}

/** Also asks again if the last attempt did not reach the server. */
export function reconnect(): void {
  if (view.get().isOffline) checkedAddress = undefined;
  checkPage();
}

/** While the page is in sight, follows the store's replies. An open panel follows the address and other tabs too. */
export function watchForUpdates(): void {
  // No event tells of a pushState in every browser, and the page's history is not ours to patch.
  setInterval(() => view.get().isOpen && checkPage(), ADDRESS_CHECK_MS);
  // With no open case, this asks nothing.
  setInterval(() => document.hidden || refreshThreads(), REPLY_CHECK_MS);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    if (view.get().isOpen) syncChat();
    else refreshThreads();
  });
}
