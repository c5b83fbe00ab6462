// Every request to a store's site goes through here: past the address guard, and never off the site.

import { NoReply, type Outgoing, type Reply, redirectIn, request } from "../request.ts";
import { guardedAgent, type Resolve } from "./address-guard.ts";
import { isOnSite } from "./addresses.ts";

export { NoReply, type Reply };

const MAX_REDIRECTS = 5;

/** The limits are for each request, and a redirect is a new one. */
export interface Asking extends Pick<Outgoing, "maxBytes" | "timeoutMs" | "headers" | "onBytes"> {
  /** Runs before the first request and before each redirect is followed. It may wait, or throw. */
  beforeRequest?(url: URL): Promise<void>;
  /** Asked again after each redirect, so that a credential goes only where it is meant to. */
  credentialFor?(url: URL): Record<string, string>;
}

export interface Connection {
  get(url: URL, asking: Asking): Promise<Reply>;
  close(): Promise<void>;
}

export function openConnection(given: URL, resolve?: Resolve): Connection {
  const dispatcher = guardedAgent(given, resolve);

  async function get(start: URL, asking: Asking): Promise<Reply> {
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (!isOnSite(url, given)) {
        throw new NoReply("off_site", `it leads to another site, ${url.href}`, { leadsTo: url });
      }
      await asking.beforeRequest?.(url);
      const headers = { ...asking.headers, ...asking.credentialFor?.(url) };
      const reply = await request(url, { ...asking, headers, dispatcher });
      const next = redirectIn(reply);
      if (!next) return reply;
      url = next;
      url.hash = "";
    }
    throw new NoReply("failed", `it redirects more than ${MAX_REDIRECTS} times`);
  }

  return { get, close: () => dispatcher.destroy() };
}
