// Behind a proxy that is not trusted, every shopper has the proxy's address, and all share one visitor's limits.

import type { Shop } from "../shop/open.ts";
import { consume } from "./counters.ts";

const PROXY_SEEN = { key: "proxy:untrusted", max: 1, windowMs: 24 * 3_600_000 };

/** Called for a request that came through a proxy while `trustProxy` is 0. It logs once a day. */
export async function recordUntrustedProxy(shop: Shop): Promise<void> {
  const isFirstToday = await consume(shop.state.db, PROXY_SEEN, shop.now()).catch(() => false);
  if (!isFirstToday) return;
  shop.log.warn("A request came through a proxy, but trustProxy is 0, so all shoppers may count as one visitor");
}

/** Whether such a request came in the last day, and `trustProxy` is still 0. */
export async function isProxyUntrusted(shop: Shop): Promise<boolean> {
  const seen = await shop.state.db
    .selectFrom("counters")
    .select("key")
    .where("key", "=", PROXY_SEEN.key)
    .where("expires_at", ">", shop.now())
    .executeTakeFirst();
  return seen !== undefined && shop.config.trustProxy === 0;
}
