// Events for the merchant's analytics.

import type { Events } from "../floorwalker.d.ts";
import { warn } from "./host-page.ts";

type Listener = (detail: unknown) => void;

const listeners: Record<keyof Events, Set<Listener>> = {
  open: new Set(),
  close: new Set(),
  ask: new Set(),
  answer: new Set(),
  product: new Set(),
  cart: new Set(),
  rating: new Set(),
  case: new Set(),
  reply: new Set(),
  error: new Set(),
};

export function emit<Name extends keyof Events>(name: Name, detail: Events[Name]): void {
  // Later, so that a listener which waited for the panel behind the command that opened it hears of the opening.
  queueMicrotask(() => {
    // A listener that throws is the page's own error, and must not stop the others.
    for (const listener of listeners[name]) queueMicrotask(() => listener(detail));
  });
}

export function changeListener(command: "on" | "off", name: unknown, listener: unknown): void {
  const known = Object.entries(listeners).find(([event]) => event === name)?.[1];
  if (!known || typeof listener !== "function") {
    warn(`${command} takes an event and a function. The events are ${Object.keys(listeners).join(", ")}.`);
  } else if (command === "on") known.add(listener as Listener);
  else known.delete(listener as Listener);
}
