import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context } from "hono";
import ipaddr from "ipaddr.js";
import type { Shop } from "../shop/open.ts";

/** A keyed hash of the client's address. The address itself is never stored. */
export function identifyVisitor(c: Context, shop: Shop): string {
  return shop.hash("visitor", clientNetwork(c, shop.config.trustProxy));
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
