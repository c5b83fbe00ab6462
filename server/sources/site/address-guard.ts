// Keeps a page, a sitemap or a redirect from pointing Floorwalker at the network that it runs in.

import type { LookupAddress } from "node:dns";
import dns from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, buildConnector } from "undici";

export type Resolve = (hostname: string) => Promise<LookupAddress[]>;

/** IANA has given out no other part of IPv6 for public use. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
/** On a network with no IPv4, the resolver puts an IPv4 address in the last four bytes of this one (RFC 6052). */
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");

const resolveByDns: Resolve = (hostname) => dns.lookup(hostname, { all: true });

/** Connects to public addresses only. The origin that the merchant gave is exempt, since it may be local. */
export function guardedAgent(given: URL, resolve: Resolve = resolveByDns): Agent {
  const connectAnywhere = buildConnector({ lookup: lookupBy(resolve) });
  const connectInPublic = buildConnector({ lookup: lookupBy(onlyPublic(resolve)) });
  return new Agent({
    connect(target, callback) {
      if (`${target.protocol}//${target.host}` === given.origin) return connectAnywhere(target, callback);
      // An address that is written out is never looked up.
      if (isIP(target.hostname) && !isPublic(target.hostname)) return callback(refusal(target.hostname), null);
      return connectInPublic(target, callback);
    },
  });
}

export function isPublic(written: string): boolean {
  const address = ipaddr.process(written);
  if (address.kind() === "ipv4") return address.range() === "unicast";
  if (address.match(NAT64)) return isPublic(address.toByteArray().slice(12).join("."));
  return address.match(GLOBAL_IPV6) && address.range() === "unicast";
}

function onlyPublic(resolve: Resolve): Resolve {
  return async (hostname) => {
    const addresses = await resolve(hostname);
    const inside = addresses.find(({ address }) => !isPublic(address));
    if (inside) throw refusal(`${hostname}, at ${inside.address},`);
    return addresses;
  };
}

/** The socket is handed the very addresses that were checked, so a name cannot change its answer in between. */
function lookupBy(resolve: Resolve): LookupFunction {
  return (hostname, { all }, callback) => {
    resolve(hostname).then(
      (addresses) =>
        all ? callback(null, addresses) : callback(null, addresses[0]?.address ?? "", addresses[0]?.family),
      (error) => callback(error, ""),
    );
  };
}

function refusal(place: string): Error {
  return new Error(`${place} is a private address, and not the one that you gave`);
}
