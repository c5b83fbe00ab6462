import { expect, test } from "vitest";
import { partOf } from "../../support/shop.ts";
import { failing, json } from "./stand-ins/server.ts";
import { order, product, startWooCommerce } from "./stand-ins/woocommerce.ts";
import { outcomesOf, range, syncedShop } from "./synced-shop.ts";

const ONLY_PRODUCTS = { entry: { orders: false } };
const ONLY_ORDERS = { entry: { products: false } };
const isSecondPage = ({ url }) => url.searchParams.get("page") === "2";
const inGmt = (shop) => shop.time().slice(0, 19);
const scent = (id, fields) =>
  product(id, { parent_id: 1, attributes: [{ name: "Scent", option: `No. ${id}` }], ...fields });
const variable = (ids) =>
  product(1, { type: "variable", variations: ids, attributes: [{ name: "Scent", variation: true }] });
const tracked = (...items) => [{ key: "_wc_shipment_tracking_items", value: items }];

test("every page of products and variations is read with GET alone, and drafts and costs stay out", async () => {
  const variations = range(101, (n) => scent(1000 + n));
  const products = [variable([1001]), ...range(120, (n) => product(n + 1))];
  Object.assign(products[1], { status: "draft" });
  Object.assign(products[2], { catalog_visibility: "hidden" });
  const woo = await startWooCommerce({ products, variations });
  const shop = await syncedShop(woo, ONLY_PRODUCTS);

  expect(await shop.sync()).toMatchObject([{ outcome: "synced", products: 119 }]);

  expect(shop.products()[0]).toMatchObject({
    id: "1",
    platform: "woocommerce",
    currency: "EUR",
    variants: { length: 101 },
  });
  expect(new Set(woo.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
  expect(woo.requests.map(({ url }) => url.search).join()).not.toContain("consumer");
  expect(shop.dump()).not.toContain("3.17");
});

test("a later sync notices a draft, a deletion and a variation that sold out, and reads nothing else", async () => {
  const woo = await startWooCommerce({
    products: [variable([11]), product(2), product(3), product(4)],
    variations: [scent(11)],
  });
  const shop = await syncedShop(woo, ONLY_PRODUCTS);
  await shop.sync();
  expect(outcomesOf(await shop.later())).toEqual(["unchanged"]);
  expect(woo.requests).toHaveLength(4);

  const date_modified_gmt = inGmt(shop);
  woo.store.products.splice(1, 2, product(2, { status: "draft", date_modified_gmt }));
  woo.store.variations = [scent(11, { stock_status: "outofstock", date_modified_gmt })];

  expect(await shop.later()).toMatchObject([{ products: 1, dropped: 2 }]);
  expect(shop.products()).toMatchObject([{ id: "1", variants: [{ stock: "sold_out" }] }, { id: "4" }]);
});

test("a store from before the list of all variations still syncs", async () => {
  const woo = await startWooCommerce({ products: [product(1)], listsAllVariations: false });
  const shop = await syncedShop(woo, ONLY_PRODUCTS);
  await shop.sync();
  woo.store.products = [product(1, { price: "11", date_modified_gmt: inGmt(shop) })];
  woo.intercept = failing([json({}, 429, { "retry-after": "3" })]);
  await shop.later();
  expect(shop.products()[0].variants[0].priceE4).toBe(110_000);
  expect(shop.waits).toEqual([3000]);
});

test("the catalog stays whole through each way that a later page goes wrong", async () => {
  const woo = await startWooCommerce({ products: range(110, (n) => product(n)) });
  const shop = await syncedShop(woo, ONLY_PRODUCTS);
  await shop.sync();
  const total = { "x-wp-total": 110 };
  const faults = {
    "busy or down": () => ({ status: 503, body: "<h1>Maintenance</h1>" }),
    firewall: () => ({ status: 200, body: "<h1>Are you human?</h1>" }),
    "not JSON": () => "half",
    "listed 100": () => json([], 200, total),
    "but listed 100": () => json(woo.store.products.slice(0, 100), 200, total),
    "X-WP-Total": () => json([]),
    "deleted while": () => void woo.store.products.shift(),
  };
  for (const [cause, fault] of Object.entries(faults)) {
    woo.intercept = (request) => (isSecondPage(request) ? fault() : undefined);
    expect(await shop.sync({ full: true })).toMatchObject([
      { outcome: "failed", error: expect.stringContaining(cause) },
    ]);
    expect(shop.ids()).toHaveLength(110);
  }
});

test("a store that cannot be reached is explained in plain words, and plain HTTP is not advised", async () => {
  const woo = await startWooCommerce();
  const shop = await syncedShop(woo, { entry: { orders: false, url: woo.url.replace("http:", "https:") } });

  expect((await shop.sync())[0].error).toContain("could not be reached: it does not speak HTTPS. Nothing");
});

test("a host that drops the header is explained, and the key can go in the query and into no message", async () => {
  const woo = await startWooCommerce({ products: [product(1)], dropsHeader: true });
  const usual = await syncedShop(woo, ONLY_PRODUCTS);
  expect(await usual.check()).toMatchObject([{ ok: false, text: expect.stringContaining("keyInQuery: true") }]);

  const shop = await syncedShop(woo, { entry: { orders: false, keyInQuery: true } });
  expect(await shop.check()).toMatchObject([{ ok: true, text: expect.stringContaining("1 product") }]);
  woo.intercept = ({ url }) => json({ code: "blocked", message: `Blocked ${url.search}` }, 403);
  expect((await shop.sync())[0].error).toContain("consumer_key=[hidden]&consumer_secret=[hidden]");
});

test("an order is proved by its number, with its total, refunds and tracking links", async () => {
  const meta_data = tracked(
    { tracking_provider: "ups", tracking_number: "1Z9" },
    { tracking_provider: "postnl", tracking_number: "3S7" },
  );
  const links = [
    { tracking_number: "1Z9", tracking_link: "https://tracking.example.com/1Z9" },
    { tracking_number: "3S7", tracking_link: "https://tracking.example.com/3S7?postcode=1234+AB" },
  ];
  const orders = [
    order(7, { number: "W-2001", meta_data, refunds: [{ total: "-4.50" }] }),
    order(8, { status: "checkout-draft" }),
  ];
  const shop = await syncedShop(await startWooCommerce({ orders, trackings: { 7: links } }), ONLY_ORDERS);

  expect(await shop.sync()).toMatchObject([{ orders: 1 }]);

  const parts = await shop.ask({ order: { number: "w2001", email: "shopper@example.com" } });
  expect(partOf(parts, "order").order.shipments).toMatchObject([
    { carrier: "UPS", number: "1Z9", url: "https://tracking.example.com/1Z9" },
    { number: "3S7", url: null },
  ]);
  expect(shop.order("w-2001")).toMatchObject({ platformId: "7", totalE4: 300_000, refundedE4: 45_000, paid: true });
  expect(shop.dump()).not.toMatch(/Firstname|1234.?AB|shopper@/);
});

test("a tracking route is asked only for a link that we lack, and not again once it is found missing", async () => {
  const orders = range(3, (n) =>
    order(n, { meta_data: tracked({ tracking_provider: "dhl", tracking_number: `D${n}` }) }),
  );
  const woo = await startWooCommerce({ orders: [...orders, order(4)] });
  const shop = await syncedShop(woo, ONLY_ORDERS);
  const trackingRequests = () => woo.paths().filter((path) => path.endsWith("trackings"));
  await shop.sync();
  expect(trackingRequests()).toHaveLength(2);

  const link = (n) => [n, [{ tracking_number: `D${n}`, tracking_link: `https://tracking.example.com/D${n}` }]];
  woo.store.trackings = Object.fromEntries(range(3, link));
  await shop.later(24 * 60);
  expect(trackingRequests()).toHaveLength(3);
  await shop.later(24 * 60);
  expect(trackingRequests()).toEqual([]);
  expect(shop.order("3").shipments[0].url).toBe("https://tracking.example.com/D3");
});

test("WooCommerce's own fulfillments give status and tracking, and their drafts do not", async () => {
  const fulfillment = (is_fulfilled, meta) => ({
    is_fulfilled,
    meta_data: Object.entries(meta).map(([key, value]) => ({ key, value })),
  });
  const woo = await startWooCommerce({
    orders: [order(1, { meta_data: [{ key: "_fulfillment_status", value: "partially_fulfilled" }] })],
    fulfillments: {
      1: [
        fulfillment(true, {
          _tracking_number: "B7",
          _shipment_provider: "other",
          _provider_name: "Bike Post",
          _items: [{}],
        }),
        fulfillment(false, { _tracking_number: "DRAFT" }),
      ],
    },
  });
  const shop = await syncedShop(woo, ONLY_ORDERS);
  await shop.sync();
  expect(shop.order("1")).toMatchObject({
    status: "partly_shipped",
    shipments: [{ carrier: "Bike Post", number: "B7" }],
  });
});
