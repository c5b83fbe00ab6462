import { createContext, useContext, useSyncExternalStore } from "react";
import type { WidgetOptions } from "../mount.ts";
import type { Chat } from "./chat/chat.ts";
import type { ChatState } from "./chat/state.ts";
import type { ThreadsState } from "./chat/threads.ts";
import type { Action } from "./chat/turns.ts";
import type { Emit } from "./events.ts";
import type { Words } from "./words.ts";

export interface PanelContext {
  chat: Chat;
  words: Words;
  look: WidgetOptions;
  emit: Emit;
  /** Sends what the shopper pressed in the transcript, and moves the focus off the control that it leaves behind. */
  send(message: string, act: Action): void;
  /** For a control that is about to go. */
  keepFocus(): void;
  /** The shopper is following a link to one of the store's pages. */
  onLeave(): void;
}

export const Context = createContext<PanelContext | null>(null);

export function usePanel(): PanelContext {
  return useContext(Context) as PanelContext;
}

export function useThreads(): ThreadsState {
  const { threads } = usePanel().chat;
  return useSyncExternalStore(threads.subscribe, threads.get);
}

/** One field of the chat's state, so that typing a draft does not draw the transcript again. */
export function useChat<Key extends keyof ChatState>(key: Key): ChatState[Key] {
  const { chat } = usePanel();
  return useSyncExternalStore(chat.subscribe, () => chat.get()[key]);
}
