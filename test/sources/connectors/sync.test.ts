import { renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../../../server/config/read.ts";
import { feed, ORDERS, POLICY, PRODUCTS } from "../../support/fixtures.ts";
import { tempFolder, writeFiles } from "../../support/shop.ts";
import { json, startServer } from "./stand-ins/server.ts";
import { product, startShopify } from "./stand-ins/shopify.ts";
import { outcomesOf, range, syncedShop } from "./synced-shop.ts";

const sourcesOf = (yaml) => readConfig(tempFolder({ "floorwalker.yaml": `sources:\n${yaml}` })).sources;
const pens = (count) => feed({ products: range(count, (n) => ({ id: `pen-${n}`, title: `Pen ${n}`, price: "1" })) });

test.each([
  "acme",
  "Acme.myshopify.com",
  "https://acme.myshopify.com/admin",
  "https://admin.shopify.com/store/acme/orders",
])("a Shopify store may be written as %s", (shop) =>
  expect(sourcesOf(`  - { type: shopify, shop: "${shop}" }`)[0].shop).toBe("https://acme.myshopify.com"),
);

test.each([
  ["  - type: shopify\n    shop: acme\n    token: shpat_x", "line 4: unknown key sources.0.token"],
  [
    "  - type: shopify\n    shop: acme.myshopify.com.example.com",
    "line 3: sources.0.shop is not right: expected NAME.my",
  ],
  ["  - type: woocommerce\n    url: http://shop.example.com", "expected https://, since a credential"],
  ["  - https://me:hunter2@shop.example.com/feed.xml", "cannot hold a user name or password"],
  ["  - type: magento", "a type of file, site, shopify"],
  ["  - type: promostandards\n    name: A\n    endpoints: {}", "at least one of"],
  [
    "  - type: promostandards\n    name: A\n    endpoints: { productData: https://a.example.com }\n    products: [0770]",
    "line 5: sources.0.products.0 is not right: expected an id in quotes",
  ],
])("a source that is wrong is refused with its line: %s", (yaml, message) => {
  expect(() => sourcesOf(yaml)).toThrow(message);
});

test("a folder, named from the store's own, is read again only when a file in it changes", async () => {
  const shop = await syncedShop(undefined, { sources: ["./drop"] });
  const drop = join(shop.folder, "drop");
  writeFiles(drop, { "feed.json": feed({ products: PRODUCTS, orders: ORDERS }), "policy.md": POLICY });
  const first = shop.time();
  expect(await shop.sync()).toMatchObject([{ name: "./drop", outcome: "synced", products: 6, orders: 4 }]);

  expect(outcomesOf(await shop.later())).toEqual(["unchanged"]);
  // Nobody has exported the orders since.
  expect(shop.order("1042").asOf).toBe(first);

  writeFiles(drop, { "feed.json": feed({ products: PRODUCTS.slice(1) }) });
  rmSync(join(drop, "policy.md"));
  expect(await shop.later()).toMatchObject([{ products: 5, dropped: 1 }]);
  expect(shop.statuses()).toMatchObject([
    { products: 5, orders: 4, passages: 0, loadedAt: shop.time(), isStale: false },
  ]);
});

test("an old order export does not become fresh when another file in its folder changes", async () => {
  const shop = await syncedShop(undefined, { sources: ["drop"] });
  const [orders] = writeFiles(shop.folder, { "drop/orders.json": feed({ orders: ORDERS }), "drop/policy.md": POLICY });
  const exportedAt = new Date("2026-12-10T08:00:00Z");
  utimesSync(orders, exportedAt, exportedAt);
  await shop.sync();
  writeFiles(shop.folder, { "drop/policy.md": `${POLICY}\nWe close on Sundays.` });
  expect(outcomesOf(await shop.later())).toEqual(["synced"]);
  expect(shop.order("1042").asOf).toBe(exportedAt.toISOString());
  expect(shop.statuses()).toMatchObject([{ isStale: true }]);
});

test("a file that is gone, empty, broken or cut short leaves the catalog whole, and stops no other", async () => {
  const shop = await syncedShop(undefined, { sources: ["pens.json", "policy.md"] });
  const [path] = writeFiles(shop.folder, { "pens.json": pens(30) });
  await shop.sync();
  const faults = [
    () => renameSync(path, `${path}.old`),
    ...["", pens(30).slice(0, 500), pens(0), pens(3)].map(
      (text) => () => writeFiles(shop.folder, { "pens.json": text }),
    ),
  ];
  for (const [index, fault] of faults.entries()) {
    fault();
    writeFiles(shop.folder, { "policy.md": `# Returns\n\nWithin ${index} days.` });
    const [catalog, policy] = await shop.later();
    expect(catalog.error ?? catalog.warnings[0]).toBeTruthy();
    expect([shop.ids().length, policy.outcome]).toEqual([30, "synced"]);
  }
  writeFiles(shop.folder, { "pens.json": pens(29) });
  await shop.later();
  expect(shop.statuses()[0]).toMatchObject({ products: 29, error: null, warnings: [] });
});

test("a feed's address is written only when its records change, and its query is in no name, error or table", async () => {
  const served = { body: feed({ products: PRODUCTS, orders: ORDERS }) };
  const server = await startServer(() => served);
  const shop = await syncedShop(server, { sources: [`${server.url}/feed.json?token=hunter2`] });
  await shop.sync();
  expect(outcomesOf(await shop.later())).toEqual(["unchanged"]);
  expect(shop.order("1042").asOf).toBe(shop.time());

  served.body = feed({ products: PRODUCTS.slice(1) });
  expect(await shop.later()).toMatchObject([{ dropped: 1 }]);
  served.status = 500;
  const results = await shop.later();
  expect(results).toMatchObject([{ name: `${server.url}/feed.json`, outcome: "failed" }]);
  expect(JSON.stringify([results, shop.statuses(), await shop.check(), shop.dump()])).not.toContain("hunter2");
});

test("a store's home address is read as a site", async () => {
  const products = [{ id: 1, handle: "mug", title: "Mug", variants: [{ id: 2, price: "9.00", available: true }] }];
  const server = await startServer(({ url }) => {
    if (url.pathname === "/products.json")
      return json({ products: Number(url.searchParams.get("page")) > 1 ? [] : products });
    return url.pathname === "/"
      ? { headers: { "content-type": "text/html" }, body: "<title>Kiln</title>" }
      : { status: 404 };
  });
  const shop = await syncedShop(server, { sources: [server.url] });
  expect(await shop.sync()).toMatchObject([{ outcome: "synced", products: 1 }]);
  expect(shop.statuses()).toMatchObject([{ name: server.url, isSynced: true, products: 1 }]);
});

test("a spreadsheet's columns can be named in the config", async () => {
  const shop = await syncedShop(undefined, {
    sources: [{ type: "file", path: "list.csv", columns: { title: "Thing" } }],
  });
  writeFiles(shop.folder, { "list.csv": "SKU,Thing,Price\nA1,Brass Hook,4.50\n" });
  await shop.sync();
  expect(shop.products()).toMatchObject([{ title: "Brass Hook" }]);
});

test("two syncs at once write each change once, and one that will not wait does nothing", async () => {
  const shopify = await startShopify({ products: [product(1)] });
  const shop = await syncedShop(shopify, { entry: { orders: false, pages: false } });
  const meanwhile = [];
  shopify.intercept = async () => {
    shopify.intercept = undefined;
    meanwhile.push(...(await shop.sync({ lockWaitMs: 0 })));
  };
  const results = await Promise.all([shop.sync(), shop.sync()]);
  expect(outcomesOf(results.flat()).sort()).toEqual(["synced", "unchanged"]);
  expect(outcomesOf(meanwhile)).toEqual(["waiting"]);
});

test("a source is read again after import --replace has dropped its records", async () => {
  const shop = await syncedShop(await startShopify({ products: [product(1)] }), {
    entry: { orders: false, pages: false },
  });
  await shop.sync();
  await shop.importFiles({ "pens.json": pens(1) }, { replace: true });
  await shop.later();
  expect(shop.ids()).toEqual(["mug-1", "pen-1"]);
});

test("a source is stale before its first sync, after three hours of failing, and when its order file is old", async () => {
  const shopify = await startShopify({ products: [product(1)] });
  const files = { "orders.json": feed({ orders: ORDERS }), "policy.md": POLICY };
  const shop = await syncedShop(shopify, { entry: { orders: false, pages: false }, files });
  const stale = () => shop.statuses().flatMap(({ name, isStale }) => (isStale ? name.split(/[ /]/).at(-1) : []));
  expect(stale()).toEqual(["products"]);
  await shop.sync();
  shopify.intercept = () => json({}, 423);
  await shop.later(180);
  expect(stale()).toEqual([]);
  await shop.later(1);
  expect(stale()).toEqual(["products"]);
  shop.passMinutes(48 * 60);
  expect(stale()).toEqual(["products", "orders.json"]);
});
