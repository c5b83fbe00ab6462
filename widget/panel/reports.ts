// What the panel reports for the founder's figures. A tab with no conversation sends nothing.

import { recall, remember } from "../session.ts";
import type { Listeners } from "./events.ts";
import { toJson, warn } from "./host-page.ts";

/** As plain text it needs no preflight, and so gets out although the page is being left. */
function report(url: string, fields: object): void {
  const conversation = recall("conversation");
  if (!conversation) return;
  const body = toJson({ conversation, ...fields });
  fetch(url, { method: "POST", body, credentials: "omit", keepalive: true }).catch(() => {});
}

export function reportClicks(server: string, listeners: Listeners): void {
  for (const type of ["product", "cart"]) {
    listeners.change("on", type, ({ id }: { id: string }) => report(`${server}v1/clicks`, { type, id }));
  }
}

export function reportOrder(server: string, value: unknown): void {
  const number = typeof value === "string" || typeof value === "number" ? `${value}` : "";
  if (!number) warn('order needs the order\'s number, as in Floorwalker("order", "1042").');
  // An order that came before the chat did not follow it, even if its page is loaded again.
  else if (!recall("conversation")) remember("ordered", number);
  else if (recall("ordered") !== number) report(`${server}v1/orders`, { number });
}
