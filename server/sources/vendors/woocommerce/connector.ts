// WooCommerce's products and orders, through its REST API. Its policy pages need no key, so the crawl reads those.

import { readOrder } from "../../../../tools/orders/queries.ts";
import { type Order, type OrderStatus, orderId } from "../../../../tools/orders/records.ts";
import type { StoreReader } from "../../../../tools/store.ts";
import type { WooEntry } from "../../../config/source-schema.ts";
import { pluralize } from "../../../format.ts";
import type { Entry } from "../../entries.ts";
import { hasCode, nullOn } from "../../errors.ts";
import { flag, list, part, text } from "../../formats/json.ts";
import { type Catalog, daysBefore, followCatalog, type Pass, withOverlap } from "../connector.ts";
import type { Credentials } from "../send.ts";
import {
  changedSince,
  connectWooCommerce,
  countRecords,
  listRows,
  NO_ROUTE,
  type Route,
  type Woo,
  type WooRecord,
} from "./client.ts";
import { dropLinksWithPostcode, wooOrderEntry, wooShipments } from "./order-json.ts";
import { wooProductEntry } from "./product-json.ts";

type Part = "products" | "orders";

export async function* readWooCommerce(entry: WooEntry, part: Part, pass: Pass): AsyncGenerator<Entry> {
  const woo = await pass.credentials.once(entry, () => connectWooCommerce(entry, pass.credentials));
  if (part === "products") yield* followCatalog(wooCatalog(woo), pass);
  else yield* readOrders(woo, pass.cursor.since ?? daysBefore(pass.now, entry.orderDays), pass.store);
  pass.cursor.since = withOverlap(woo.connectedAt);
}

export async function checkWooCommerce(entry: WooEntry, part: Part, credentials: Credentials): Promise<string> {
  const woo = await credentials.once(entry, () => connectWooCommerce(entry, credentials));
  const total = await countRecords(woo, `wc/v3/${part}`);
  if (part === "orders") return `The key sees ${pluralize(total, "order")}, with their emails.`;
  return `The key sees ${pluralize(total, "product")}. WooCommerce does not say if a key can write, so check that its permission is Read.`;
}

const OFFER_FIELDS =
  "id,status,sku,global_unique_id,price,regular_price,sale_price,date_on_sale_from_gmt,date_on_sale_to_gmt," +
  "stock_status,attributes";
const PRODUCT_FIELDS =
  `${OFFER_FIELDS},name,type,permalink,catalog_visibility,post_password,short_description,description,` +
  "brands,categories,tags,images,variations";
const IDS_A_REQUEST = 100;

/** WooCommerce's products, drafts included: that is how an unpublished one is noticed. */
function wooCatalog(woo: Woo): Catalog {
  return {
    async *products(since) {
      for await (const row of listChanged(woo, since)) yield { key: String(row.id), entry: await toEntry(woo, row) };
    },
    count: () => countRecords(woo, "wc/v3/products"),
    async *keys() {
      for await (const { id } of listRows(woo, "wc/v3/products", { _fields: "id" })) yield String(id);
    },
  };
}

async function* listChanged(woo: Woo, since: string | undefined): AsyncGenerator<WooRecord> {
  const parents = since ? await findChangedParents(woo, since) : new Set<number>();
  for await (const row of listRows(woo, "wc/v3/products", { _fields: PRODUCT_FIELDS, ...changedSince(since) })) {
    parents.delete(row.id);
    yield row;
  }
  const ids = [...parents];
  while (ids.length > 0) {
    yield* listRows(woo, "wc/v3/products", { _fields: PRODUCT_FIELDS, include: ids.splice(0, IDS_A_REQUEST).join() });
  }
}

/** A variation can sell out without its product's date moving. Before WooCommerce 10.3 there is no asking. */
async function findChangedParents(woo: Woo, since: string): Promise<Set<number>> {
  const parents = new Set<number>();
  try {
    for await (const row of listRows(woo, "wc/v3/variations", { _fields: "id,parent_id", ...changedSince(since) })) {
      if (typeof row.parent_id === "number") parents.add(row.parent_id);
    }
  } catch (error) {
    if (!hasCode(error, NO_ROUTE)) throw error;
  }
  return parents;
}

async function toEntry(woo: Woo, row: WooRecord): Promise<Entry> {
  const alone = wooProductEntry(row, [], woo.currency);
  if (alone.type !== "product" || !Array.isArray(row.variations) || row.variations.length === 0) return alone;
  const variations: WooRecord[] = [];
  const rows = listRows(woo, `wc/v3/products/${row.id}/variations`, { _fields: `${OFFER_FIELDS},image` });
  for await (const variation of rows) variations.push(variation);
  return wooProductEntry(row, variations, woo.currency);
}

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

/** WooCommerce's orders, with the tracking that its extension or its own fulfillments have for them. */
async function* readOrders(woo: Woo, since: string, store: StoreReader): AsyncGenerator<Entry> {
  const ask = skipMissingRoutes(woo);
  for await (const row of listRows(woo, "wc/v3/orders", { _fields: ORDER_FIELDS, ...changedSince(since) })) {
    const entry = wooOrderEntry(row);
    if (entry?.type === "order") yield { ...entry, order: await withTracking(entry.order, row, ask, store) };
    else if (entry) yield entry;
  }
}

function skipMissingRoutes({ get }: Woo): Ask {
  const missing = new Set<string>();
  return async (route) => {
    const pattern = route.replace(/\/\d+\//, "/");
    if (missing.has(pattern)) return undefined;
    const reply = await get(route).catch(nullOn(NO_ROUTE));
    if (!reply) missing.add(pattern);
    return reply?.json;
  };
}

async function withTracking(order: Order, row: WooRecord, ask: Ask, store: StoreReader): Promise<Order> {
  // A link costs a request, and does not change.
  let shipments = withLinks(order.shipments, readOrder(store, orderId(order.number))?.shipments ?? []);
  if (shipments.some(({ url }) => !url)) {
    const trackings =
      (await ask(`wc-shipment-tracking/v3/orders/${row.id}/shipment-trackings`)) ??
      (await ask(`wc-ast/v3/orders/${row.id}/shipment-trackings`));
    shipments = withLinks(shipments, wooShipments(trackings));
  }
  const progress = BY_FULFILLMENT.get(metaJson.parse(row.meta_data).get("_fulfillment_status") ?? "");
  const fulfilled = progress ? readFulfillments(await ask(`wc/v3/orders/${row.id}/fulfillments`)) : [];
  const more = fulfilled.filter(({ number }) => !shipments.some((known) => known.number === number));
  return {
    ...order,
    status: order.status === "processing" ? (progress ?? order.status) : order.status,
    shipments: dropLinksWithPostcode([...shipments, ...more], row),
  };
}

function withLinks(shipments: Shipments, linked: Shipments): Shipments {
  const findLink = (number: string | null): string | null => linked.find((one) => one.number === number)?.url ?? null;
  return shipments.map((shipment) => ({ ...shipment, url: shipment.url ?? findLink(shipment.number) }));
}

function readFulfillments(reply: unknown): Shipments {
  const sent = fulfillmentsJson.parse(reply).filter((one) => one.is_fulfilled && !one.date_deleted);
  const trackings = sent.map(({ meta_data: meta }) => ({
    tracking_provider: meta.get("_shipment_provider"),
    custom_tracking_provider: meta.get("_shipment_provider") === "other" ? meta.get("_provider_name") : "",
    tracking_number: meta.get("_tracking_number"),
    tracking_link: meta.get("_tracking_url"),
  }));
  return wooShipments(trackings);
}
