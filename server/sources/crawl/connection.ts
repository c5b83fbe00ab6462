// Every request to a store's site goes through here: past the address guard, and never off the site.

import type { LookupAddress } from "node:dns";
import dns from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, buildConnector } from "undici";
import { findRedirect, NoReply, type Outgoing, type Reply, request } from "../request.ts";
import { isOnSite } from "./addresses.ts";

const MAX_REDIRECTS = 5;

/** The limits are for each request, and a redirect is a new one. */
interface GetOptions extends Pick<Outgoing, "maxBytes" | "timeoutMs" | "headers" | "onBytes"> {
  /** Runs before each request, and may wait or throw. Its headers are for that address alone, as a credential's are. */
  prepare?(url: URL): Promise<Record<string, string>>;
}

export interface Connection {
  get(url: URL, options: GetOptions): Promise<Reply>;
  close(): Promise<void>;
}

export function openConnection(given: URL, resolve?: Resolve): Connection {
  const dispatcher = guardedAgent(given, resolve);

  async function get(url: URL, options: GetOptions, redirects = 0): Promise<Reply> {
    if (redirects > MAX_REDIRECTS) throw new NoReply("failed", `it redirects more than ${MAX_REDIRECTS} times`);
    if (!isOnSite(url, given)) throw new NoReply("off_site", `it leads to another site, ${url.href}`, { leadsTo: url });
    const headers = { ...options.headers, ...(await options.prepare?.(url)) };
    const reply = await request(url, { ...options, headers, dispatcher });
    const next = findRedirect(reply);
    if (!next) return reply;
    next.hash = "";
    return get(next, options, redirects + 1);
  }

  return { get, close: () => dispatcher.destroy() };
}

// Keeps a page, a sitemap or a redirect from pointing Floorwalker at the network that it runs in.

export type Resolve = (hostname: string) => Promise<LookupAddress[]>;

/** IANA has given out no other part of IPv6 for public use. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
/** On a network with no IPv4, the resolver puts an IPv4 address in the last four bytes of this one (RFC 6052). */
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");

const resolveByDns: Resolve = (hostname) => dns.lookup(hostname, { all: true });

/** Connects to public addresses only. The origin that the merchant gave is exempt, since it may be local. */
export function guardedAgent(given: URL, resolve: Resolve = resolveByDns): Agent {
  const connectAnywhere = buildConnector({ lookup: createLookup(resolve, () => true) });
  const connectInPublic = buildConnector({ lookup: createLookup(resolve, isPublic) });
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

/** The socket is handed the very addresses that were checked, so a name cannot change its answer in between. */
function createLookup(resolve: Resolve, isAllowed: (address: string) => boolean): LookupFunction {
  return (hostname, { all }, callback) => {
    const answer = (addresses: LookupAddress[]): void => {
      const refused = addresses.find(({ address }) => !isAllowed(address));
      if (refused) callback(refusal(`${hostname}, at ${refused.address},`), "");
      else if (all) callback(null, addresses);
      else callback(null, addresses[0]?.address ?? "", addresses[0]?.family);
    };
    resolve(hostname).then(answer, (error) => callback(error, ""));
  };
}

function refusal(place: string): Error {
  return new Error(`${place} is a private address, and not the one that you gave`);
}
