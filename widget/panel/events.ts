// Events for the merchant's analytics.

import type { Events } from "../floorwalker.d.ts";
import { warn } from "./host-page.ts";

export type Emit = <Name extends keyof Events>(name: Name, detail: Events[Name]) => void;

export interface Listeners {
  emit: Emit;
  change(command: "on" | "off", name: unknown, listener: unknown): void;
}

type Listener = (detail: unknown) => void;

const NAMES: (keyof Events)[] = [
  "open",
  "close",
  "ask",
  "answer",
  "product",
  "cart",
  "rating",
  "case",
  "reply",
  "error",
];

export function createListeners(): Listeners {
  const byName = new Map<unknown, Set<Listener>>(NAMES.map((name) => [name, new Set()]));
  return {
    emit(name, detail) {
      // Later, so that a listener which waited for the panel behind the command that opened it hears of the opening.
      queueMicrotask(() => {
        // A listener that throws is the page's own error, and must not stop the others.
        for (const listener of byName.get(name) ?? []) queueMicrotask(() => listener(detail));
      });
    },
    change(command, name, listener) {
      const listeners = byName.get(name);
      if (!listeners || typeof listener !== "function") {
        warn(`${command} takes an event and a function. The events are ${NAMES.join(", ")}.`);
      } else if (command === "on") listeners.add(listener as Listener);
      else listeners.delete(listener as Listener);
    },
  };
}
