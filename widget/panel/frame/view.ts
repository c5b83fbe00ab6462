// Whether the panel is open, and what it knows of the page that it is on.

import { useEffect } from "react";
import type { Card } from "../../../tools/parts.ts";
import { remember } from "../../session.ts";
import type { Api } from "../chat/api.ts";
import type { Chat } from "../chat/chat.ts";
import type { Store } from "../chat/state.ts";
import { createStore } from "../chat/state.ts";
import type { Emit } from "../events.ts";
import { pageAddress } from "../host-page.ts";
import type { Words } from "../words.ts";

const ADDRESS_CHECK_MS = 1000;
const REPLY_CHECK_MS = 30_000;

export interface ViewState {
  isOpen: boolean;
  /** Goes up each time the panel is asked to take the focus, and is 0 while it has not been. */
  focusRequests: number;
  /** The last such request was to type, which on a phone raises the keyboard. */
  isForTyping?: boolean;
  /** Goes up each time the page may have taken the panel out of the top layer. */
  refits: number;
  words: Words;
  /** The product whose page this is. Undefined until the server has said. */
  product?: Card | null;
  isOffline: boolean;
}

export interface View extends Store<ViewState> {
  open(how: { takesFocus: boolean; isForTyping?: boolean }): void;
  close(): void;
  /** Asks again which product's page this is, if the address has changed. */
  lookAtPage(): void;
  /** Asks again if the last attempt did not reach the server. */
  reconnect(): void;
}

export function createView(api: Api, chat: Chat, words: Words, emit: Emit): View {
  const store = createStore<ViewState>({ isOpen: false, focusRequests: 0, refits: 0, words, isOffline: false });
  let seenAddress: string | undefined;

  async function lookAtPage(): Promise<void> {
    const address = pageAddress();
    if (address === seenAddress) return;
    seenAddress = address;
    const { body, status } = await api.page(address);
    if (address !== seenAddress) return;
    store.set({ product: body?.product ?? null, isOffline: status !== undefined && (status === 0 || status >= 500) });
  }

  function reconnect(): void {
    if (store.get().isOffline) seenAddress = undefined;
    lookAtPage();
  }

  return {
    ...store,
    lookAtPage,
    reconnect,
    open({ takesFocus, isForTyping }) {
      const { isOpen, focusRequests } = store.get();
      store.set({ isOpen: true, ...(takesFocus && { focusRequests: focusRequests + 1, isForTyping }) });
      if (takesFocus) remember("open", "1");
      if (isOpen) return;
      reconnect();
      chat.sync();
      emit("open", { restored: !takesFocus });
    },
    close() {
      remember("open", null);
      if (store.get().isOpen) emit("close", {});
      store.set({ isOpen: false, focusRequests: 0 });
    },
  };
}

/** While the page is in sight, it follows the store's replies, and an open panel the page's address and other tabs too. */
export function useUpdates(isOpen: boolean, view: View, chat: Chat): void {
  useEffect(() => {
    function catchUp(): void {
      if (document.hidden) return;
      if (isOpen) chat.sync();
      else chat.threads.refresh();
    }
    // No event tells of a pushState in every browser, and the page's history is not ours to patch.
    const timers = [
      setInterval(() => isOpen && view.lookAtPage(), ADDRESS_CHECK_MS),
      // With no open case, this asks nothing.
      setInterval(() => document.hidden || chat.threads.refresh(), REPLY_CHECK_MS),
    ];
    document.addEventListener("visibilitychange", catchUp);
    return () => {
      for (const timer of timers) clearInterval(timer);
      document.removeEventListener("visibilitychange", catchUp);
    };
  }, [isOpen, view, chat]);
}
