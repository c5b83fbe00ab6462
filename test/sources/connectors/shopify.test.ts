import { expect, test } from "vitest";
import { kindsOf, partOf } from "../../support/shop.ts";
import { failing, json, startServer } from "./stand-ins/server.ts";
import { CREDENTIALS, money, order, product, startShopify, variant } from "./stand-ins/shopify.ts";
import { outcomesOf, range, syncedShop } from "./synced-shop.ts";

const ONLY_PRODUCTS = { entry: { orders: false, pages: false } };
const ONLY_ORDERS = { entry: { products: false, pages: false } };
const isProducts = ({ body }) => body.includes("query Products");
const sent = (fields) => ({ status: "SUCCESS", createdAt: "2026-12-03T10:00:00Z", trackingInfo: [], ...fields });

test("every page of products and of variants is read, and only what shoppers can see is kept", async () => {
  const sizes = range(300, (n) => variant(n, { selectedOptions: [{ value: `Size ${n}` }] }));
  const shopify = await startShopify({
    products: [
      ...range(30, (n) => product(n)),
      product(31, { handle: "ring", options: [{ name: "Size" }], variants: sizes }),
      product(32, { handle: "draft", status: "DRAFT" }),
      product(33, { handle: "unlisted", status: "UNLISTED" }),
      product(34, { handle: "till-only", onlineStoreUrl: null }),
    ],
  });
  const shop = await syncedShop(shopify, ONLY_PRODUCTS);

  expect(await shop.sync()).toMatchObject([{ outcome: "synced", products: 31 }]);

  expect(shop.ids().filter((id) => !id.startsWith("mug-"))).toEqual(["ring"]);
  const ring = shop.products().at(-1);
  expect(ring).toMatchObject({ platform: "shopify", currency: "CAD", url: "https://shop.example.com/products/ring" });
  expect(ring.variants.map(({ id }) => id)).toEqual(range(300, String));
  expect(ring.variants[299]).toMatchObject({ options: [{ name: "Size", value: "Size 300" }], priceE4: 125_000 });
});

test("stock tells sold out, backordered and untracked apart, and no price is not free", async () => {
  const variants = [
    variant(1, { availableForSale: false, inventoryQuantity: 0 }),
    variant(2, { inventoryQuantity: -2, inventoryPolicy: "CONTINUE" }),
    variant(3, { inventoryQuantity: 0, inventoryPolicy: "CONTINUE", inventoryItem: { tracked: false }, price: "0.00" }),
  ];
  const shop = await syncedShop(await startShopify({ products: [product(1, { variants })] }), ONLY_PRODUCTS);
  await shop.sync();
  expect(shop.products()[0].variants).toMatchObject([
    { stock: "sold_out" },
    { stock: "backorder" },
    { stock: "in_stock", priceE4: null },
  ]);
});

test("a later sync reads only changes, and notices a deletion, an unpublishing and a new handle", async () => {
  const shopify = await startShopify({ products: range(60, (n) => product(n)) });
  const shop = await syncedShop(shopify, ONLY_PRODUCTS);
  await shop.sync();

  expect(outcomesOf(await shop.later())).toEqual(["unchanged"]);
  expect(shopify.operations()).toEqual(["token", "Shop", "Products", "ProductCount"]);

  const updatedAt = shop.time();
  shopify.store.products.splice(
    0,
    4,
    product(2, { status: "ARCHIVED", updatedAt }),
    product(3, { handle: "beaker", updatedAt }),
    product(4, { title: "Tall Mug", updatedAt }),
    product(61, { updatedAt }),
  );
  expect(await shop.later()).toMatchObject([{ outcome: "synced", products: 3, dropped: 2 }]);
  expect(shop.ids()).toEqual(["beaker", ...range(61, (n) => `mug-${n}`).slice(3)].sort());
  expect(await shop.search("tall mug")).toMatchObject({ 0: { id: "mug-4" } });
  // The same changes come again, since each sync asks from a little before the last.
  expect(outcomesOf(await shop.later())).toEqual(["unchanged"]);
});

test("a change that Shopify did not date is found within a day", async () => {
  const shopify = await startShopify({ products: [product(1), product(2)] });
  const shop = await syncedShop(shopify, ONLY_PRODUCTS);
  await shop.sync();
  shopify.store.products[0].onlineStoreUrl = null;
  await shop.later(23 * 60);
  expect(shop.ids()).toEqual(["mug-1", "mug-2"]);
  await shop.later(60);
  expect(shop.ids()).toEqual(["mug-2"]);
});

test("changes are asked for by Shopify's clock, however wrong ours is", async () => {
  const shopify = await startShopify({ products: [product(1)] });
  const shop = await syncedShop(shopify, ONLY_PRODUCTS);
  shopify.now = () => shop.now() - 3 * 3_600_000;
  await shop.sync();
  shopify.store.products.push(product(2, { updatedAt: new Date(shopify.now()).toISOString() }));
  await shop.later();
  expect(shop.ids()).toEqual(["mug-1", "mug-2"]);
});

test("a throttled query waits for the bucket, and one that costs too much is halved", async () => {
  const shopify = await startShopify({ products: range(30, (n) => product(n)), bucket: 3, maxCost: 20 });
  const shop = await syncedShop(shopify, ONLY_PRODUCTS);
  expect(await shop.sync()).toMatchObject([{ products: 30 }]);
  // Pages of 12 at 100 points a second, the first with 2 points in hand.
  expect(shop.waits.slice(0, 2)).toEqual([100, 120]);
});

test("429, 500, 503 and a dropped connection are tried again, after Retry-After where there is one", async () => {
  const shopify = await startShopify({ products: [product(1)] });
  const shop = await syncedShop(shopify, ONLY_PRODUCTS);
  shopify.intercept = failing([json({}, 429, { "retry-after": "7.0" }), json({}, 503), "hang up"], isProducts);
  expect(outcomesOf(await shop.sync())).toEqual(["synced"]);
  expect(shop.waits).toEqual([7000, 2000, 4000]);
});

test("a token is renewed when it is about to expire, and when it is revoked midway", async () => {
  const shopify = await startShopify({ products: [product(1)], tokenSeconds: 30 });
  const shop = await syncedShop(shopify, ONLY_PRODUCTS);
  await shop.sync();
  expect(shopify.operations().slice(-4)).toEqual(["token", "Products", "token", "ProductCount"]);

  shopify.store.tokenSeconds = 3600;
  shopify.intercept = failing([json({}, 401)], isProducts);
  expect(outcomesOf(await shop.later())).toEqual(["unchanged"]);
  expect(shopify.operations()).toEqual(["token", "Shop", "Products", "token", "Products", "ProductCount"]);
});

test("an older app's fixed token is used as it is", async () => {
  const shopify = await startShopify({ products: [product(1)] });
  const shop = await syncedShop(shopify, { ...ONLY_PRODUCTS, environment: { SHOPIFY_ACCESS_TOKEN: "shpat_fixed" } });
  expect(outcomesOf(await shop.sync())).toEqual(["synced"]);
  expect(shopify.operations()).not.toContain("token");
});

test.each(["write_orders", "unauthenticated_write_checkouts", "some_future_power"])(
  "a credential with %s is refused before any record is read",
  async (scope) => {
    const shopify = await startShopify({ products: [product(1)] });
    shopify.store.scopes.push(scope);
    const shop = await syncedShop(shopify);
    const results = await shop.sync();
    expect(outcomesOf(results)).toEqual(["failed", "failed", "failed"]);
    expect(results[0].error).toContain(`can change the store (${scope})`);
    expect(shopify.operations()).toEqual(["token", "Shop"]);
    expect((await shop.check()).map(({ ok }) => ok)).toEqual([false, false, false]);
  },
);

const denied = { data: { list: null }, errors: [{ message: "Denied", extensions: { code: "ACCESS_DENIED" } }] };
const laterPages = (reply) => (request) =>
  isProducts(request) && JSON.parse(request.body).variables.after ? reply : undefined;

test.each([
  ["fails on a later page", { intercept: laterPages(json({}, 500)) }, "answered 500"],
  ["cuts a reply in half", { intercept: laterPages("half") }, "not the reply of a working"],
  ["denies a later page with 200", { intercept: laterPages(json(denied)) }, "refused: Denied"],
  ["is frozen", { intercept: () => json({}, 402) }, "402"],
  ["never stops throttling", { onWait: () => {}, store: { bucket: 5 } }, "THROTTLED"],
  ["ends its list early", { store: { listsAtMost: 25 } }, "has 30 records but listed 25"],
  ["lists nothing", { store: { products: [] } }, "no product at all"],
  [
    "hides everything",
    { store: { products: range(30, (n) => product(n, { onlineStoreUrl: null })) } },
    "no product at all",
  ],
])("the catalog stays whole when Shopify %s", async (_, { store, ...faults }, cause) => {
  const shopify = await startShopify({ products: range(30, (n) => product(n)) });
  const shop = await syncedShop(shopify, ONLY_PRODUCTS);
  await shop.sync();
  const before = shop.products();
  Object.assign(shopify, faults);
  Object.assign(shopify.store, store);

  const [result] = await shop.sync({ full: true });

  expect(result).toMatchObject({ outcome: "failed", error: expect.stringContaining(cause) });
  expect(shop.products()).toEqual(before);
  expect(shop.statuses()).toMatchObject([{ error: result.error, products: 30 }]);
});

test("a redirect does not carry the credential away, and no error repeats it", async () => {
  const elsewhere = await startServer(() => json({}));
  const shopify = await startShopify();
  const shop = await syncedShop(shopify, ONLY_PRODUCTS);
  shopify.intercept = () => json({}, 307, { location: `${elsewhere.url}/collect?secret=1` });
  expect((await shop.sync())[0].error).toContain(`redirects to ${elsewhere.url}/collect,`);
  expect(elsewhere.requests).toEqual([]);

  const quoting = ({ headers }) => `Bad ${headers["x-shopify-access-token"]} for ${CREDENTIALS.SHOPIFY_CLIENT_SECRET}`;
  shopify.intercept = (request) =>
    isProducts(request) ? json({ errors: [{ message: quoting(request) }] }) : undefined;
  expect((await shop.sync())[0].error).toContain("Shopify refused: Bad [hidden] for [hidden].");
  expect(shop.dump()).not.toMatch(/shpat_|shpss_/);
});

test("a missing or wrong credential names its variables", async () => {
  const shopify = await startShopify();
  const unset = await syncedShop(shopify, { entry: { env: "OUTLET" } });
  expect((await unset.sync())[0].error).toContain("OUTLET_CLIENT_ID is not set");
  const wrong = await syncedShop(shopify, { environment: { SHOPIFY_CLIENT_SECRET: "mistyped" } });
  expect((await wrong.sync())[0].error).toContain("Check SHOPIFY_CLIENT_ID and SHOPIFY_CLIENT_SECRET");
});

test("a shopper proves an order by its confirmation number, and sees its tracking", async () => {
  const tracking = { company: "Canada Post", number: "CP42", url: "https://tracking.example.com/CP42" };
  const shipped = order(1001, {
    confirmationNumber: "XK7QW2ZP4",
    displayFinancialStatus: "PARTIALLY_REFUNDED",
    displayFulfillmentStatus: "FULFILLED",
    totalRefundedSet: money("12.5"),
    lineItems: [
      ...range(30, (n) => ({ title: `Mug ${n}`, variantTitle: "Blue", quantity: 2, currentQuantity: 1 })),
      { title: "Removed", quantity: 1, currentQuantity: 0 },
    ],
    fulfillments: [
      sent({ trackingInfo: [tracking] }),
      sent({ status: "CANCELLED", trackingInfo: [{ number: "VOID" }] }),
    ],
  });
  const shop = await syncedShop(await startShopify({ orders: [shipped] }), ONLY_ORDERS);
  await shop.sync();

  const card = partOf(await shop.ask({ order: { number: "xk7qw2zp4", email: "shopper@example.com" } }), "order").order;

  expect(card).toMatchObject({ number: "#1001", status: "shipped" });
  expect(card.shipments).toEqual([{ carrier: "Canada Post", number: "CP42", url: tracking.url }]);
  expect(card.items).toEqual(range(30, (n) => ({ title: `Mug ${n} - Blue`, quantity: 1 })));
  expect(shop.order("1001")).toMatchObject({
    platform: "shopify",
    platformId: "1001000",
    updatedAt: "2026-12-01T09:00:00.000Z",
    currency: "CAD",
    totalE4: 400_000,
    refundedE4: 125_000,
    paid: true,
  });
  expect(shop.dump()).not.toContain("shopper@");
});

test("an order is delivered only when every parcel is, and a test order is not paid", async () => {
  const arrived = sent({ displayStatus: "DELIVERED", deliveredAt: "2026-12-05T10:00:00Z" });
  const fulfilled = { displayFulfillmentStatus: "FULFILLED" };
  const orders = [
    order(1, { ...fulfilled, fulfillments: [arrived] }),
    order(2, { ...fulfilled, fulfillments: [arrived, sent({ displayStatus: "IN_TRANSIT" })] }),
    order(3, { cancelledAt: "2026-12-02T00:00:00Z" }),
    order(4, { displayFulfillmentStatus: "REQUEST_DECLINED", test: true }),
  ];
  const shop = await syncedShop(await startShopify({ orders }), ONLY_ORDERS);
  await shop.sync();
  expect(range(4, (n) => shop.order(String(n)))).toMatchObject([
    { status: "delivered", deliveredAt: "2026-12-05T10:00:00.000Z" },
    { status: "shipped", deliveredAt: null },
    { status: "cancelled" },
    { status: "other", statusText: "request declined", paid: false },
  ]);
});

test("an unchanged order is as of the last good sync, unless Shopify can no longer vouch for it", async () => {
  const shopify = await startShopify({
    orders: [order(1), order(2), order(3, { processedAt: "2026-09-01T00:00:00Z" })],
  });
  const shop = await syncedShop(shopify, ONLY_ORDERS);
  const first = shop.time();
  await shop.sync();
  await shop.later();
  const second = shop.time();
  expect(range(3, (n) => shop.order(String(n)).asOf)).toEqual([second, second, first]);

  shopify.intercept = () => json({}, 503);
  await shop.later();
  expect(shop.order("1").asOf).toBe(second);

  shopify.intercept = undefined;
  shopify.store.orders.splice(1, 1);
  await shop.later(24 * 60);
  await shop.later();
  expect([shop.order("1").asOf, shop.order("2").asOf]).toEqual([shop.time(), second]);
});

const ORDER_CSV = `Name,Email,Financial Status,Fulfillment Status,Total,Lineitem quantity,Lineitem name,Id
#1001,shopper@example.com,paid,unfulfilled,40.00,2,Mug 1,1001000`;
const PROOF = { order: { number: "1001", email: "shopper@example.com" } };

test("where emails are withheld, the order CSV supplies them and the connector keeps the status fresh", async () => {
  const shopify = await startShopify({
    orders: [order(1001, { displayFulfillmentStatus: "ON_HOLD" })],
    withholds: ["email", "phone"],
  });
  const shop = await syncedShop(shopify, ONLY_ORDERS);
  expect((await shop.sync())[0].warnings).toEqual([expect.stringContaining("withholds the email")]);
  expect(await shop.check()).toMatchObject([{ ok: false, text: expect.stringContaining("Access requests") }]);
  expect(kindsOf(await shop.ask(PROOF))).toContain("order_not_found");

  await shop.importFiles({ "orders.csv": ORDER_CSV });
  expect(partOf(await shop.ask(PROOF), "order").order.status).toBe("on_hold");

  shopify.store.orders[0] = order(1001, { displayFulfillmentStatus: "FULFILLED", updatedAt: shop.time() });
  await shop.later();
  expect(partOf(await shop.shopper("192.0.2.9").ask(PROOF), "order").order.status).toBe("shipped");
  expect(shop.statuses()[0].warnings).toHaveLength(1);
});

test("once emails are allowed, even without phones, the orders that lacked them are read again", async () => {
  const shopify = await startShopify({ orders: [order(1001)], withholds: ["email", "phone"] });
  const shop = await syncedShop(shopify, ONLY_ORDERS);
  await shop.sync();
  shopify.store.withholds = ["phone"];
  await shop.later();
  await shop.later();
  expect(kindsOf(await shop.ask(PROOF))).toEqual(["order"]);
  expect(shop.statuses()[0].warnings).toEqual([]);
  expect(await shop.check()).toMatchObject([{ ok: true }]);
});

test.each([
  [[], "order"],
  [["address"], "order_not_found"],
])("with %j withheld, the phone on an order's address gives %j", async (withholds, kind) => {
  const shopify = await startShopify({
    orders: [order(1001, { shippingAddress: { phone: "+12025550188" } })],
    withholds,
  });
  const shop = await syncedShop(shopify, ONLY_ORDERS);

  expect(outcomesOf(await shop.sync())).toEqual(["synced"]);

  expect(kindsOf(await shop.ask({ order: { number: "1001", phone: "+1 202 555 0188" } }))).toContain(kind);
  expect(kindsOf(await shop.ask(PROOF))).toEqual(["order"]);
});

test("policies and published help pages are read, though the app may not read orders", async () => {
  const page = (handle, isPublished) => ({ handle, title: handle, body: `<p>All about ${handle}.</p>`, isPublished });
  const shopify = await startShopify({
    products: [product(1)],
    policies: [{ type: "REFUND_POLICY", title: "Refund policy", body: "<p>Return it within 30 days.</p>" }],
    pages: [page("faq", true), page("warranty", false), page("our-story", true)],
    scopes: ["read_products", "read_legal_policies", "read_content"],
  });
  const shop = await syncedShop(shopify);
  const urls = () => shop.store.all("SELECT url FROM passages").map(({ url }) => new URL(url).pathname);

  const results = await shop.sync();

  expect(outcomesOf(results)).toEqual(["synced", "failed", "synced"]);
  expect(results[1].error).toContain("read_orders");
  expect(urls()).toEqual(["/policies/refund-policy", "/pages/faq"]);
  expect((await shop.later())[2].outcome).toBe("unchanged");
  shopify.store.pages[0].isPublished = false;
  await shop.later();
  expect(urls()).toEqual(["/policies/refund-policy"]);

  shopify.store.policies = [];
  expect((await shop.later())[2].outcome).toBe("failed");
  expect(urls()).toEqual(["/policies/refund-policy"]);
});

test("a page past a limit is named and keeps its passages, and the other pages are read", async () => {
  const page = (handle, body) => ({ handle, title: handle, body, isPublished: true });
  const shopify = await startShopify({ pages: [page("faq", "<p>Ask us.</p>"), page("returns", "<p>30 days.</p>")] });
  const shop = await syncedShop(shopify, { entry: { products: false, orders: false } });
  const passages = () => JSON.stringify(shop.store.all("SELECT record FROM passages"));
  await shop.sync();
  shopify.store.pages = [page("faq", "<div>".repeat(500)), page("returns", "<p>60 days.</p>")];

  const [{ warnings }] = await shop.later();

  expect(warnings).toEqual([expect.stringMatching(/pages\/faq was skipped: it nests more than 400 elements\.$/)]);
  expect(passages()).toContain("Ask us.");
  expect(passages()).toContain("60 days.");
  expect(passages()).not.toContain("30 days.");
});

test("an order keeps the mark of a chat's cart link, and no other property of its lines", async () => {
  const mark = "0123456789abcdef01234567";
  const line = (key, value) => ({ title: "Mug", quantity: 1, currentQuantity: 1, customAttributes: [{ key, value }] });
  const lineItems = [line("Engraving", "For Robin"), line("_floorwalker", mark), line("_floorwalker", "Robin's")];
  const shop = await syncedShop(await startShopify({ orders: [order(1, { lineItems }), order(2)] }), ONLY_ORDERS);
  await shop.sync();

  expect([shop.order("1").chatMarks, shop.order("2").chatMarks]).toEqual([[mark], undefined]);
  expect(shop.dump()).not.toContain("Robin");
});
