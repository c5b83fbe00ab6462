// Tells visitors apart by their network address, and notices a proxy that hides it.

import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context, MiddlewareHandler } from "hono";
import ipaddr from "ipaddr.js";
import type { Config } from "../config/schema.ts";
import type { Hash } from "../config/secret.ts";
import type { StateDb } from "../db/state.ts";
import { DAY_MS } from "../time.ts";
import { consume, isAnyReached, type Visitor } from "./counters.ts";
import type { RefusalDeps } from "./refusals.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** No shopper comes from these over the internet, so such an address is the merchant's own proxy or their host's. */
const PRIVATE_RANGES = ["loopback", "private", "uniqueLocal", "linkLocal", "carrierGradeNat"];
const MAX_HOPS = 16;
const PROXY_SEEN = { key: "proxy:untrusted", max: 1, windowMs: DAY_MS };
const PROXY_WARNING = "A request came through a proxy that is not trusted, so its shoppers count as one visitor";

export interface VisitorDeps {
  config(): Config;
  hash: Hash;
}

export function identifyVisitor(c: Context, { config, hash }: VisitorDeps): Visitor {
  const forwarded = c.req.header("x-forwarded-for")?.split(",").slice(-MAX_HOPS) ?? [];
  return toVisitor([getConnInfo(c).remote.address ?? "", ...forwarded.reverse()], config().trustProxy, hash);
}

/** The list starts at the peer. Each proxy adds the address that it saw, and what lies past the last one, the client wrote. */
export function toVisitor(addresses: string[], trustProxy: number | undefined, hash: Hash): Visitor {
  const hops = addresses.map(parseAddress);
  const [peer] = hops;
  const hashNetwork = (address: Address | undefined): string => hash("visitor", toNetwork(address));
  if (trustProxy !== undefined) return { id: hashNetwork(hops[Math.min(trustProxy, hops.length - 1)] ?? peer) };
  if (!isPrivate(peer)) return { id: hashNetwork(peer) };
  // Nobody has said how many proxies there are, or that they add to the header and do not just pass it on.
  const client = hops.find((hop, index) => !isPrivate(hop) || !hops[index + 1]);
  return { id: hashNetwork(client), peer: client === peer ? undefined : hashNetwork(peer) };
}

function parseAddress(written: string): Address | undefined {
  const withoutPort = written.trim().replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  return ipaddr.isValid(withoutPort) ? ipaddr.process(withoutPort) : undefined;
}

function isPrivate(address: Address | undefined): boolean {
  return address !== undefined && PRIVATE_RANGES.includes(address.range());
}

/** One IPv6 customer has a whole /64 to pick addresses from. */
function toNetwork(address: Address | undefined): string {
  return address?.toByteArray().slice(0, 8).join(".") ?? "unknown";
}

/** Behind a proxy that is not trusted, all shoppers share one visitor's limits. This logs it once a day. */
export function untrustedProxyWarning(deps: RefusalDeps & VisitorDeps): MiddlewareHandler {
  const { state, config, now, log } = deps;
  return async (c, next) => {
    if (!config().trustProxy && c.req.header("x-forwarded-for") && !identifyVisitor(c, deps).peer) {
      const isFirstToday = await consume(state.db, PROXY_SEEN, now()).catch(() => false);
      if (isFirstToday) log.warn(PROXY_WARNING);
    }
    await next();
  };
}

/** Whether a request came through a proxy that was not trusted, in the last day. */
export function hasSeenUntrustedProxy(db: StateDb, now: number): Promise<boolean> {
  return isAnyReached(db, [PROXY_SEEN], now);
}
