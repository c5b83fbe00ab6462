// The page's commands, once the panel is there to take them. A wrong call gets a line in the console, never an error.

import type { Identity } from "../floorwalker.d.ts";
import type { Command, EarlyField } from "../mount.ts";
import { readStored, writeStored } from "../session.ts";
import { report } from "./chat/api.ts";
import { identify, resetChat, sendMessage } from "./chat/chat.ts";
import { chat } from "./chat/state.ts";
import { changeListener } from "./events.ts";
import { closePanel, openPanel, refit } from "./frame/view.ts";
import { mount, warn } from "./host-page.ts";

const COMMANDS: Record<string, (value: unknown, listener: unknown) => void> = {
  open() {
    openPanel("field");
    if (mount.early) takeEarlyTyping(mount.early);
  },
  close: closePanel,
  ask(question) {
    openPanel("panel");
    if (typeof question === "string" && question.trim()) sendMessage(question.trim());
    else warn('ask needs a question, as in Floorwalker("ask", "Do you ship to Canada?").');
  },
  identify: (value) => identify(parseIdentity(value)),
  order: reportOrder,
  reset: resetChat,
  on: (name, listener) => changeListener("on", name, listener),
  off: (name, listener) => changeListener("off", name, listener),
  resume: () => openPanel(),
  refit,
};

export function runCommand(...[name, value, listener]: Command): void {
  if (Object.hasOwn(COMMANDS, name)) COMMANDS[name]?.(value, listener);
  else warn(`"${name}" is not a command. There are open, close, ask, identify, order, reset, on and off.`);
}

/** From the loader's field. The panel must open in the same task, so that no key can fall between the two fields. */
function takeEarlyTyping({ input, questions, opener }: EarlyField): void {
  // The panel gives the focus back to whatever has it as it opens.
  if (input.isConnected) opener?.focus({ preventScroll: true });
  input.remove();
  for (const message of questions.splice(0).map((question) => question.trim())) {
    if (message) sendMessage(message);
  }
  chat.set({ draft: chat.get().draft + input.value });
  input.value = "";
}

function reportOrder(value: unknown): void {
  const number = typeof value === "string" || typeof value === "number" ? `${value}` : "";
  if (!number) warn('order needs the order\'s number, as in Floorwalker("order", "1042").');
  // An order that came before the chat did not follow it, even if its page is loaded again.
  else if (!readStored("conversation")) writeStored("ordered", number);
  else if (readStored("ordered") !== number) report("v1/orders", { number });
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
