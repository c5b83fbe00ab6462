// WooCommerce's REST API v3: Basic authentication, pages with their totals in headers, and routes that may be missing.

import { json, startServer } from "./server.ts";

const LONG_AGO = "2026-12-01T09:00:00";
export const CREDENTIALS = { WOOCOMMERCE_CONSUMER_KEY: "ck_not_real", WOOCOMMERCE_CONSUMER_SECRET: "cs_not_real" };
const refusal = (status, code) => json({ code, message: "Sorry.", data: { status } }, status);

export function product(id, fields = {}) {
  return {
    id,
    name: `Candle ${id}`,
    type: "simple",
    status: "publish",
    catalog_visibility: "visible",
    permalink: `https://shop.example.com/product/candle-${id}/`,
    price: "9",
    stock_status: "instock",
    variations: [],
    meta_data: [{ key: "_cost", value: "3.17" }],
    date_modified_gmt: LONG_AGO,
    ...fields,
  };
}

export function order(id, fields = {}) {
  return {
    id,
    number: String(id),
    status: "processing",
    currency: "EUR",
    total: "30.00",
    date_created_gmt: LONG_AGO,
    date_modified_gmt: LONG_AGO,
    date_paid_gmt: LONG_AGO,
    billing: { first_name: "Firstname", email: "shopper@example.com", postcode: "1234 AB" },
    line_items: [{ name: "Candle 1", quantity: 3 }],
    refunds: [],
    meta_data: [],
    ...fields,
  };
}

function listed(rows, query) {
  const size = Number(query.get("per_page") ?? 10);
  if (size > 100) return refusal(400, "rest_invalid_param");
  // Without the flag it would be compared with the site's own time, here five hours behind.
  const after = Date.parse(`${query.get("modified_after")}${query.get("dates_are_gmt") ? "Z" : "-05:00"}`);
  const matching = rows
    .filter(({ date_modified_gmt }) => !(Date.parse(`${date_modified_gmt}Z`) <= after))
    .filter(({ id }) => query.get("include")?.split(",").includes(String(id)) ?? true)
    .sort((a, b) => a.id - b.id);
  const from = (Number(query.get("page") ?? 1) - 1) * size;
  const fields = query.get("_fields")?.split(",");
  const trimmed = (row) => Object.fromEntries(Object.entries(row).filter(([key]) => fields?.includes(key) ?? true));
  const totals = { "x-wp-total": matching.length, "x-wp-totalpages": Math.ceil(matching.length / size) };
  return json(matching.slice(from, from + size).map(trimmed), 200, totals);
}

export async function startWooCommerce(records = {}) {
  /** `trackings` and `fulfillments` are by order id, and their routes exist only when they are given. */
  const store = { products: [], variations: [], orders: [], listsAllVariations: true, dropsHeader: false, ...records };

  const server = await startServer(({ method, url, headers }) => {
    const query = url.searchParams;
    const basic = store.dropsHeader ? "" : atob(headers.authorization?.replace("Basic ", "") ?? "");
    const [key, secret] = basic ? basic.split(":") : [query.get("consumer_key"), query.get("consumer_secret")];
    if (!url.pathname.startsWith("/wp-json/wc")) return { status: 404, body: "<h1>Not found</h1>" };
    if (key !== CREDENTIALS.WOOCOMMERCE_CONSUMER_KEY) return refusal(401, "woocommerce_rest_cannot_view");
    if (secret !== CREDENTIALS.WOOCOMMERCE_CONSUMER_SECRET || method !== "GET") {
      return refusal(401, "woocommerce_rest_authentication_error");
    }
    const id = Number(/\/(\d+)\//.exec(url.pathname)?.[1]);
    const routes = {
      "wc/v3/data/currencies/current": () => json({ code: "EUR" }),
      "wc/v3/products": () => listed(store.products, query),
      "wc/v3/products/ID/variations": () =>
        listed(
          store.variations.filter(({ parent_id }) => parent_id === id),
          query,
        ),
      "wc/v3/variations": () => store.listsAllVariations && listed(store.variations, query),
      "wc/v3/orders": () => listed(store.orders, query),
      "wc/v3/orders/ID/fulfillments": () => store.fulfillments && json(store.fulfillments[id] ?? []),
      "wc-shipment-tracking/v3/orders/ID/shipment-trackings": () => store.trackings && json(store.trackings[id] ?? []),
    };
    return (
      routes[url.pathname.replace("/wp-json/", "").replace(`/${id}/`, "/ID/")]?.() || refusal(404, "rest_no_route")
    );
  });

  return Object.assign(server, {
    store,
    entry: { type: "woocommerce", url: server.url, pages: false },
    environment: CREDENTIALS,
    paths: () => server.requests.map(({ url }) => url.pathname.replace("/wp-json/", "")),
  });
}
