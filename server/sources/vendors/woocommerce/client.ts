// The only way to WooCommerce's REST API. It can send nothing but GET, and only to the routes below.

import { z } from "zod";
import { nameCredential } from "../../../config/connectors.ts";
import type { WooEntry } from "../../../config/source-schema.ts";
import { InputError } from "../../../errors.ts";
import { type Reply, serverTime } from "../../request.ts";
import { cutShortError } from "../connector.ts";
import { type Credentials, parseReply, readJsonBody, send } from "../send.ts";

export type Route =
  | "wc/v3/data/currencies/current"
  | "wc/v3/products"
  | `wc/v3/products/${number}/variations`
  | "wc/v3/variations"
  | "wc/v3/orders"
  | `wc/v3/orders/${number}/fulfillments`
  | `${"wc-shipment-tracking" | "wc-ast"}/v3/orders/${number}/shipment-trackings`;

type Query = Record<string, string>;

export interface Woo {
  get(route: Route, query?: Query): Promise<Reply & { json: unknown }>;
  currency: string;
  /** By the site's clock. */
  connectedAt: number;
}

const errorJson = z.object({ code: z.string(), message: z.string() });

export async function connectWooCommerce(entry: WooEntry, credentials: Credentials): Promise<Woo> {
  const key = credentials.secret(entry, "CONSUMER_KEY");
  const secret = credentials.secret(entry, "CONSUMER_SECRET");
  const authorization = `Basic ${credentials.hide(Buffer.from(`${key}:${secret}`).toString("base64"))}`;
  const inQuery: Query = entry.keyInQuery ? { consumer_key: key, consumer_secret: secret } : {};
  const headers = { accept: "application/json", ...(!entry.keyInQuery && { authorization }) };

  const get: Woo["get"] = async (route, query) => {
    const url = new URL(entry.url);
    url.pathname = `${url.pathname.replace(/\/(?:wp-json\/?)?$/, "")}/wp-json/${route}`;
    url.search = new URLSearchParams({ ...query, ...inQuery }).toString();
    const reply = await send(url, { method: "GET", headers }, credentials);
    const json = readJsonBody(reply);
    if (reply.status === 200 && json !== undefined) return { ...reply, json };
    const { code = "not_json", message } = errorJson.safeParse(json).data ?? {};
    const advice = advise(code, reply, entry) ?? message;
    throw new InputError(code, `${url.host} answered ${reply.status} for ${route}. ${advice}`);
  };

  const reply = await get("wc/v3/data/currencies/current");
  const { code } = parseReply(z.object({ code: z.string() }), reply.json, "WooCommerce");
  return { get, currency: code, connectedAt: serverTime(reply) };
}

/** A plugin or a feature that this store does not have. */
export const NO_ROUTE = "rest_no_route";

function advise(code: string, { status }: Reply, entry: WooEntry): string | undefined {
  switch (code) {
    case "woocommerce_rest_authentication_error":
      return `Check ${nameCredential(entry, "CONSUMER_SECRET")}, and that the key's permission is Read.`;
    case "woocommerce_rest_cannot_view":
      return (
        `Check ${nameCredential(entry, "CONSUMER_KEY")}, that its user may manage the shop, and that WordPress knows it is served over ` +
        "HTTPS. If the host drops the Authorization header, send the key in the address (keyInQuery: true)."
      );
    case NO_ROUTE:
      return "Check that WooCommerce is active on this site.";
    case "not_json":
      if (status === 429 || status >= 500) return "The site is busy or down. That may pass.";
      return "It sent a page and not JSON. Set Settings > Permalinks to anything but Plain, and let /wp-json/ through any firewall.";
  }
}

const PAGE_SIZE = 100;
const DELETED_MEANWHILE = "A record was deleted while the list was being read, so it will be read again.";
const rowsJson = z.array(z.looseObject({ id: z.int() }));
export type WooRecord = z.infer<typeof rowsJson>[number];

/** Turns the pages of a WooCommerce list, and refuses one that does not add up. */
export async function* listRows({ get }: Woo, route: Route, query: Query): AsyncGenerator<WooRecord> {
  const seen = new Set<number>();
  let total = 0;
  // By id, since a row that changes meanwhile would move in any other order.
  const order = { orderby: "id", order: "asc", per_page: String(PAGE_SIZE) };
  for (let page = 1; page === 1 || seen.size < total; page++) {
    const reply = await get(route, { ...query, ...order, page: String(page) });
    // Every later row has then moved up a place, and one of them onto a page that was already read.
    if (readTotal(reply) < total) throw new InputError("cut_short", DELETED_MEANWHILE);
    total = readTotal(reply);
    const rows = parseReply(rowsJson, reply.json, "WooCommerce").filter(({ id }) => !seen.has(id));
    for (const { id } of rows) seen.add(id);
    yield* rows;
    if (rows.length === 0 && seen.size < total) throw cutShortError(seen.size, total);
  }
}

export async function countRecords({ get }: Woo, route: Route): Promise<number> {
  return readTotal(await get(route, { per_page: "1", _fields: "id" }));
}

function readTotal({ headers }: Reply): number {
  const total = headers.get("x-wp-total") ?? "";
  if (/^\d+$/.test(total)) return Number(total);
  throw new InputError(
    "no_total",
    "The site's reply lacks the X-WP-Total header, so a whole list cannot be told from part of one. " +
      "Have its cache or firewall pass that header on.",
  );
}

/** Its clock is exclusive and in whole seconds, which the cursor's overlap allows for. */
export function changedSince(time: string | undefined): Query {
  return time ? { modified_after: time.replace("Z", ""), dates_are_gmt: "true" } : {};
}
