// Tells visitors apart by their network address, and notices a proxy that hides it.

import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context, MiddlewareHandler } from "hono";
import ipaddr from "ipaddr.js";
import type { Config } from "../config/schema.ts";
import type { Hash } from "../config/secret.ts";
import type { StateDb } from "../db/state.ts";
import { DAY_MS } from "../time.ts";
import { consume } from "./counters.ts";
import type { RefusalDeps } from "./refusals.ts";

const PROXY_SEEN = { key: "proxy:untrusted", max: 1, windowMs: DAY_MS };
const PROXY_WARNING = "A request came through a proxy, but trustProxy is 0, so all shoppers may count as one visitor";

export interface VisitorDeps {
  config(): Config;
  hash: Hash;
}

/** A keyed hash of the client's address. The address itself is never stored. */
export function identifyVisitor(c: Context, { config, hash }: VisitorDeps): string {
  return hash("visitor", clientNetwork(c, config().trustProxy));
}

function clientNetwork(c: Context, trustProxy: number): string {
  // Each proxy adds the address that it saw to the right. What lies left of the trusted ones, the client wrote.
  const forwarded = c.req.header("x-forwarded-for")?.split(",") ?? [];
  const peer = getConnInfo(c).remote.address ?? "";
  const hops = [peer, ...forwarded.reverse()];
  const client = hops[Math.min(trustProxy, hops.length - 1)] ?? peer;
  return parseNetwork(client) ?? parseNetwork(peer) ?? "unknown";
}

/** One IPv6 customer has a whole /64 to pick addresses from. */
function parseNetwork(written: string): string | undefined {
  const withoutPort = written.trim().replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  if (!ipaddr.isValid(withoutPort)) return undefined;
  const address = ipaddr.process(withoutPort);
  return address
    .toByteArray()
    .slice(0, address.kind() === "ipv6" ? 8 : 4)
    .join(".");
}

/** Behind a proxy that is not trusted, all shoppers share one visitor's limits. This logs it once a day. */
export function untrustedProxyWarning({ state, config, now, log }: RefusalDeps): MiddlewareHandler {
  return async (c, next) => {
    if (config().trustProxy === 0 && c.req.header("x-forwarded-for")) {
      const isFirstToday = await consume(state.db, PROXY_SEEN, now()).catch(() => false);
      if (isFirstToday) log.warn(PROXY_WARNING);
    }
    await next();
  };
}

/** Whether a request came through a proxy that was not trusted, in the last day. */
export async function hasSeenUntrustedProxy(db: StateDb, now: number): Promise<boolean> {
  const seen = await db
    .selectFrom("counters")
    .select("key")
    .where("key", "=", PROXY_SEEN.key)
    .where("expires_at", ">", now)
    .executeTakeFirst();
  return seen !== undefined;
}
