import { useEffect } from "react";
import type { Chat } from "../chat/chat.ts";
import type { View } from "./view.ts";

const ADDRESS_CHECK_MS = 1000;
const REPLY_CHECK_MS = 30_000;

/** While the panel is open and in sight, it follows the page's address, other tabs, and the store's reply to a case. */
export function useUpdates(isOpen: boolean, view: View, chat: Chat): void {
  useEffect(() => {
    if (!isOpen) return;
    function sync(): void {
      if (!document.hidden) chat.sync();
    }
    // No event tells of a pushState in every browser, and the page's history is not ours to patch.
    const timers = [
      setInterval(view.lookAtPage, ADDRESS_CHECK_MS),
      setInterval(() => chat.get().caseReference && sync(), REPLY_CHECK_MS),
    ];
    document.addEventListener("visibilitychange", sync);
    return () => {
      for (const timer of timers) clearInterval(timer);
      document.removeEventListener("visibilitychange", sync);
    };
  }, [isOpen, view, chat]);
}
