// The store's own page, and whether the site that it is served from may use this server.

import { allowedOrigins } from "../http/guards.ts";
import { errorMessage } from "../input-error.ts";
import type { Config } from "../shop/config-schema.ts";
import { NoReply } from "../sources/site/connection.ts";
import { type Html, htmlIn } from "../sources/site/html.ts";
import { bareWallOn, refusalIn } from "../sources/site/walls.ts";
import { fetchOnce } from "./fetch-once.ts";
import { type CheckResult, fault, ok, warning } from "./finding.ts";

export interface Storefront {
  /** Where shoppers end up, after any redirect. */
  origin: string;
  page: { html: Html; securityPolicy: string | null } | { cause: string };
}

/** Null when the config names no site. It never throws. */
export async function fetchStorefront({ store, origins }: Config): Promise<Storefront | null> {
  const address = store.url ?? origins?.[0];
  if (!address) return null;
  const reply = await fetchOnce(address);
  if (reply instanceof Error) {
    const leadsTo = reply instanceof NoReply ? reply.leadsTo : undefined;
    return { origin: new URL(leadsTo ?? address).origin, page: { cause: reply.message } };
  }
  const { origin } = reply.url;
  try {
    const html = htmlIn(reply);
    const miss = reply.status === 200 ? bareWallOn(html) : refusalIn(reply);
    const securityPolicy = reply.headers.get("content-security-policy");
    return { origin, page: miss ? { cause: miss.message } : { html, securityPolicy } };
  } catch (error) {
    return { origin, page: { cause: errorMessage(error).replace(/\.$/, "") } };
  }
}

export function checkOrigins(config: Config, storefront: Storefront | null): CheckResult[] {
  const listed = allowedOrigins(config);
  if (!storefront) return [warning("No site may show the chat yet.", "Set store.url in floorwalker.yaml.")];
  const isOwn = config.publicUrl !== undefined && new URL(config.publicUrl).origin === storefront.origin;
  if (isOwn || listed.includes(storefront.origin)) return [ok(`${storefront.origin} may show the chat.`)];
  const fix = config.origins ? `Add ${storefront.origin} to origins` : `Set store.url to ${storefront.origin}`;
  return [fault(`Shoppers are on ${storefront.origin}, which may not show the chat.`, `${fix} in floorwalker.yaml.`)];
}
