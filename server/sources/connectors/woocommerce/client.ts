// The only way to WooCommerce's REST API. It can send nothing but GET, and only to the routes below.

import { z } from "zod";
import type { WooEntry } from "../../../config/source-schema.ts";
import { InputError } from "../../../errors.ts";
import type { Reply } from "../../request.ts";
import type { Access } from "../../sync/access.ts";
import { jsonOf } from "../replies.ts";
import { send } from "../send.ts";

export type Route =
  | "wc/v3/data/currencies/current"
  | "wc/v3/products"
  | `wc/v3/products/${number}/variations`
  | "wc/v3/variations"
  | "wc/v3/orders"
  | `wc/v3/orders/${number}/fulfillments`
  | `${"wc-shipment-tracking" | "wc-ast"}/v3/orders/${number}/shipment-trackings`;

export type Get = (route: Route, query?: Record<string, string>) => Promise<Reply & { json: unknown }>;

const errorJson = z.object({ code: z.string(), message: z.string() });

export function connect(entry: WooEntry, access: Access): Get {
  const key = access.secret(`${entry.env}_CONSUMER_KEY`);
  const secret = access.secret(`${entry.env}_CONSUMER_SECRET`);
  const authorization = `Basic ${access.hide(Buffer.from(`${key}:${secret}`).toString("base64"))}`;
  const inQuery: Record<string, string> = entry.keyInQuery ? { consumer_key: key, consumer_secret: secret } : {};
  const headers: Record<string, string> = entry.keyInQuery ? {} : { authorization };

  return async (route, query = {}) => {
    const url = new URL(entry.url);
    url.pathname = `${url.pathname.replace(/\/(?:wp-json\/?)?$/, "")}/wp-json/${route}`;
    url.search = new URLSearchParams({ ...query, ...inQuery }).toString();
    const reply = await send(url, { method: "GET", headers: { accept: "application/json", ...headers } }, access);
    const json = jsonOf(reply);
    if (reply.status === 200 && json !== undefined) return { ...reply, json };
    const { code = "not_json", message } = errorJson.safeParse(json).data ?? {};
    throw new InputError(
      code,
      `${url.host} answered ${reply.status} for ${route}. ${adviceFor(code, reply, entry) ?? message}`,
    );
  };
}

/** A plugin or a feature that this store does not have. */
export const NO_ROUTE = "rest_no_route";

function adviceFor(code: string, { status }: Reply, { env }: WooEntry): string | undefined {
  switch (code) {
    case "woocommerce_rest_authentication_error":
      return `Check ${env}_CONSUMER_SECRET, and that the key's permission is Read.`;
    case "woocommerce_rest_cannot_view":
      return (
        `Check ${env}_CONSUMER_KEY, that its user may manage the shop, and that WordPress knows it is served over ` +
        "HTTPS. If the host drops the Authorization header, set keyInQuery: true."
      );
    case NO_ROUTE:
      return "Check that WooCommerce is active on this site.";
    case "not_json":
      if (status === 429 || status >= 500) return "The site is busy or down. That may pass.";
      return "It sent a page and not JSON. Set Settings > Permalinks to anything but Plain, and let /wp-json/ through any firewall.";
  }
}
