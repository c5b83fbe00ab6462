// WooCommerce's orders, with the tracking that its extension or its own fulfillments have for them.

import { readOrder } from "../../../../tools/orders/queries.ts";
import { type Order, type OrderStatus, orderId } from "../../../../tools/orders/records.ts";
import type { StoreReader } from "../../../../tools/store.ts";
import type { Entry } from "../../entries.ts";
import { fieldOf, flag, list, part, text } from "../../json/values.ts";
import { wooOrderEntry, wooShipments } from "../../woocommerce/order-json.ts";
import { nullOn } from "../replies.ts";
import { type Get, NO_ROUTE, type Route } from "./client.ts";
import { changedSince, type Row, rowsOf } from "./paging.ts";

const ORDER_FIELDS =
  "id,number,status,currency,total,date_created_gmt,date_modified_gmt,date_paid_gmt,billing,shipping," +
  "line_items,refunds,meta_data";
const BY_FULFILLMENT = new Map<string, OrderStatus>([
  ["fulfilled", "shipped"],
  ["partially_fulfilled", "partly_shipped"],
]);

const metaJson = list(part({ key: text, value: text })).transform(
  (all) => new Map(all.map(({ key, value }) => [key, value])),
);
const fulfillmentsJson = list(part({ is_fulfilled: flag, date_deleted: text, meta_data: metaJson }));

type Shipments = Order["shipments"];
/** Gives undefined for a route that the store does not have. */
type Ask = (route: Route) => Promise<unknown>;

export async function* wooOrders(get: Get, since: string, store: StoreReader): AsyncGenerator<Entry> {
  const ask = askerOf(get);
  for await (const row of rowsOf(get, "wc/v3/orders", { _fields: ORDER_FIELDS, ...changedSince(since) })) {
    const entry = wooOrderEntry(row);
    if (entry?.type === "order") yield { ...entry, order: await withTracking(entry.order, row, ask, store) };
    else if (entry) yield entry;
  }
}

function askerOf(get: Get): Ask {
  const missing = new Set<string>();
  return async (route) => {
    const pattern = route.replace(/\/\d+\//, "/");
    if (missing.has(pattern)) return undefined;
    const reply = await get(route).catch(nullOn(NO_ROUTE));
    if (!reply) missing.add(pattern);
    return reply?.json;
  };
}

async function withTracking(order: Order, row: Row, ask: Ask, store: StoreReader): Promise<Order> {
  // A link costs a request, and does not change.
  let shipments = withLinks(order.shipments, readOrder(store, orderId(order.number))?.shipments ?? []);
  if (shipments.some(({ url }) => !url)) {
    const trackings =
      (await ask(`wc-shipment-tracking/v3/orders/${row.id}/shipment-trackings`)) ??
      (await ask(`wc-ast/v3/orders/${row.id}/shipment-trackings`));
    shipments = withLinks(shipments, wooShipments(trackings));
  }
  const progress = BY_FULFILLMENT.get(metaJson.parse(row.meta_data).get("_fulfillment_status") ?? "");
  const fulfilled = progress ? fulfilledShipments(await ask(`wc/v3/orders/${row.id}/fulfillments`)) : [];
  const more = fulfilled.filter(({ number }) => !shipments.some((known) => known.number === number));
  return {
    ...order,
    status: order.status === "processing" ? (progress ?? order.status) : order.status,
    shipments: [...shipments, ...more].map((one) => (hasPostcode(one, row) ? { ...one, url: null } : one)),
  };
}

function withLinks(shipments: Shipments, linked: Shipments): Shipments {
  const linkFor = (number: string | null): string | null => linked.find((one) => one.number === number)?.url ?? null;
  return shipments.map((shipment) => ({ ...shipment, url: shipment.url ?? linkFor(shipment.number) }));
}

function fulfilledShipments(reply: unknown): Shipments {
  const sent = fulfillmentsJson.parse(reply).filter((one) => one.is_fulfilled && !one.date_deleted);
  const trackings = sent.map(({ meta_data: meta }) => ({
    tracking_provider: meta.get("_shipment_provider"),
    custom_tracking_provider: meta.get("_shipment_provider") === "other" ? meta.get("_provider_name") : "",
    tracking_number: meta.get("_tracking_number"),
    tracking_link: meta.get("_tracking_url"),
  }));
  return wooShipments(trackings);
}

/** Some carriers' links carry the postcode, and the store database holds no part of an address. */
function hasPostcode({ url, number }: Shipments[number], row: Row): boolean {
  const bare = (words: string): string => words.replace(/%20|[\s+-]/g, "").toLowerCase();
  const rest = bare(url ?? "").replaceAll(bare(number ?? ""), "");
  const postcodes = [row.shipping, row.billing].map((address) => bare(text.parse(fieldOf(address, "postcode"))));
  return postcodes.some((postcode) => postcode !== "" && rest.includes(postcode));
}
