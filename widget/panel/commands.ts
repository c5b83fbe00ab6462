// The page's commands, once the panel is there to take them. A wrong call gets a line in the console, never an error.

import type { Identity } from "../floorwalker.d.ts";
import type { Command } from "../mount.ts";
import type { Chat } from "./chat/chat.ts";
import type { Listeners } from "./events.ts";
import type { View } from "./frame/view.ts";
import { warn } from "./host-page.ts";
import { reportOrder } from "./reports.ts";

interface Panel {
  chat: Chat;
  view: View;
  listeners: Listeners;
  server: string;
}

export function runCommand({ chat, view, listeners, server }: Panel, [name, value, listener]: Command): void {
  switch (name) {
    case "open":
    case "resume":
      view.open({ takesFocus: name === "open", isForTyping: name === "open" });
      break;
    case "close":
      view.close();
      break;
    case "ask":
      view.open({ takesFocus: true });
      if (typeof value === "string" && value.trim()) chat.send(value.trim(), { message: value.trim() });
      else warn('ask needs a question, as in Floorwalker("ask", "Do you ship to Canada?").');
      break;
    case "identify":
      chat.identify(parseIdentity(value));
      break;
    case "reset":
      chat.reset();
      break;
    case "order":
      reportOrder(server, value);
      break;
    case "on":
    case "off":
      listeners.change(name, value, listener);
      break;
    default:
      warn(`"${name}" is not a command. There are open, close, ask, identify, order, reset, on and off.`);
  }
}

/** One that is malformed counts as nobody, so that it cannot keep the last shopper's chat on screen. */
function parseIdentity(value: unknown): Identity | null {
  if (value === null || value === undefined) return null;
  const { email, at, mac } = value as Record<string, unknown>;
  if (typeof email === "string" && typeof mac === "string" && Number.isInteger(Number(at))) {
    return { email, at: Number(at), mac };
  }
  warn("identify was ignored: it takes { email, at, mac }, or null.");
  return null;
}
