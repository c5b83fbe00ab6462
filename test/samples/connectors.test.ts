// The connectors against replies recorded from real stores and suppliers, and against PromoStandards' own schemas.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ACTIONS } from "../../server/sources/vendors/promostandards/actions.ts";
import { readProgress } from "../../server/sources/vendors/promostandards/orders.ts";
import { parseXml } from "../../server/sources/vendors/promostandards/xml.ts";
import { envelope, product, startSupplier, xmlOf } from "../sources/connectors/stand-ins/supplier.ts";
import { startWooCommerce } from "../sources/connectors/stand-ins/woocommerce.ts";
import { outcomesOf, syncedShop } from "../sources/connectors/synced-shop.ts";
import { feed } from "../support/fixtures.ts";

const sample = (...path) => join(process.env.FLOORWALKER_SAMPLES, ...path);
const recorded = (...path) => JSON.parse(readFileSync(sample(...path), "utf8"));
const supplierReply = (name) => recorded("promostandards", "replies", `${name}.json`);

const SCHEMA_FOLDERS = {
  productData: "product-data",
  pricing: "pricing",
  inventory: "inventory",
  media: "media",
  orderStatus: "order-status",
  shipments: "shipment",
};

function schemaFaultsIn({ url, body }) {
  const [request, name] = /<(Get\w+Request) .*<\/\1>/s.exec(body);
  const folder = `${SCHEMA_FOLDERS[url.pathname.slice(1)]}-${/wsVersion>([\d.]+)/.exec(body)[1]}`;
  const flags = ["--nonet", "--noout", "--schema", sample("promostandards", folder, `${name}.xsd`), "-"];
  const { status, stderr, error } = spawnSync("xmllint", flags, { input: request, encoding: "utf8" });
  return status === 0 ? [] : [stderr ?? error.message];
}

test("every SOAP request of a first and a later sync is valid by the standard's schemas", async () => {
  const supplier = await startSupplier({
    products: [product("A&1", { isBlank: true, product: { FobPointArray: null } })],
  });
  const files = { "orders.json": feed({ orders: [{ number: "#1", status: "processing" }] }) };
  const requests = [];
  for (const version of ["1.0.0", "2.0.0"]) {
    const entry = { purchaseOrder: "PO-{number}", versions: { orderStatus: version, shipments: version } };
    const shop = await syncedShop(supplier, { entry, files });
    for (const _ of ["first", "later"]) {
      expect(outcomesOf(await shop.later())).not.toContain("failed");
      requests.push(...supplier.requests);
    }
  }
  const distinct = [...new Map(requests.map((request) => [request.body, request])).values()];

  expect(distinct.flatMap(schemaFaultsIn)).toEqual([]);
  const unsent = Object.values(ACTIONS).filter(
    ({ name, path }) =>
      !distinct.some(({ headers, body }) => headers.soapaction === `"${name}"` && body.includes(path)),
  );
  expect(unsent).toEqual([]);
  const [first] = distinct;
  expect(schemaFaultsIn({ ...first, body: first.body.replaceAll("s:password", "password") })).toHaveLength(1);
});

/** The product that a recorded pricing reply is about. Most were asked for as net prices, so `priceType` relabels them. */
async function pricedBy(name, priceType) {
  const { Configuration } = supplierReply(name);
  const parts = (Configuration.PartArray?.Part ?? []).map(({ partId }) => ({ partId }));
  const configuration = { ...Configuration, priceType: priceType ?? Configuration.priceType };
  const item = product("1", { configuration, product: { ProductPartArray: { ProductPart: parts } } });
  const supplier = await startSupplier({ products: [item] });
  const shop = await syncedShop(supplier);
  const [{ warnings }] = await shop.sync();
  return { ...shop.products()[0], warnings, recordedParts: Configuration.PartArray?.Part };
}

test("recorded price breaks are kept to four decimals as list prices, and not at all as net ones", async () => {
  const { variants, recordedParts } = await pricedBy("pricing-breaks", "List");
  const rows = recordedParts[0].PartPriceArray.PartPrice;
  expect(variants[0].breaks).toEqual(
    rows.map((row) => ({ quantity: row.minQuantity, priceE4: Math.round(row.price * 10_000) })),
  );
  expect(rows).toHaveLength(5);

  const net = await pricedBy("pricing-breaks");
  expect(net.variants.flatMap(({ priceE4, breaks }) => priceE4 ?? breaks)).toEqual([]);
});

test("recorded charges promise no decorated total, and a blank product has none", async () => {
  const decorated = await pricedBy("pricing-decorated", "List");
  expect(decorated).toMatchObject({
    minimumQuantity: 144,
    variants: [{ priceE4: 26_940 }],
    charges: [{ priceE4: null }],
  });
  expect(decorated.lines.filter((line) => line.includes("USD"))).toHaveLength(4);
  expect(await pricedBy("pricing-blank", "List")).toMatchObject({
    minimumQuantity: 50,
    charges: [],
    variants: { length: 4 },
  });
});

test("a recorded kit, odd unit and empty reply give a product with no price", async () => {
  const [kit, odd, empty] = [
    await pricedBy("pricing-kit", "List"),
    await pricedBy("pricing-bad-unit"),
    await pricedBy("pricing-empty"),
  ];
  for (const { variants } of [kit, odd, empty]) expect(variants).toMatchObject([{ priceE4: null }]);
  expect(odd).toMatchObject({
    warnings: [expect.stringContaining("no unit of the standard")],
    charges: [{ priceE4: 450_000, per: "order" }],
  });
});

test("a recorded product and recorded stock are read", async () => {
  const { Product } = supplierReply("product");
  const body = supplierReply("inventory")["s:Envelope"]["s:Body"];
  const stocked = body.GetInventoryLevelsResponse.Inventory.PartInventoryArray.PartInventory;
  const folio = product("folio", {
    product: { ProductPartArray: { ProductPart: stocked.map(({ partId }) => ({ partId })) } },
  });
  const supplier = await startSupplier({ products: [{ product: Product }, folio] });
  supplier.intercept = ({ url }) => (url.pathname === "/inventory" ? envelope(xmlOf(body)) : undefined);
  const shop = await syncedShop(supplier);

  await shop.sync();

  const [shirt, padfolio] = shop.products();
  expect(shirt).toMatchObject({ id: Product.productId, title: Product.productName, brand: Product.productBrand });
  expect(shirt.variants.map(({ options }) => options.at(-1).value)).toEqual(["XS", "S", "M"]);
  expect(padfolio.variants.map(({ stock }) => stock)).toEqual(stocked.map(() => "in_stock"));
});

test("a recorded order status that fails its own schema is read, without its notes", () => {
  const reply = parseXml(readFileSync(sample("promostandards", "replies", "order-status-1.0.0.xml"), "utf8"));
  const all = ["PO-1", "PO-2", "PO-3"].map((number) => readProgress(number, reply, null));
  expect(all[0]).toEqual({
    status: "processing",
    statusText: "Being prepared for production",
    shippedAt: null,
    shipments: [],
  });
  expect(all).not.toContain(null);
});

test("recorded WooCommerce products, variations, an order and its trackings are synced", async () => {
  const [products, variations, orders, trackings] = [
    "v3-products",
    "v3-variations",
    "v3-orders",
    "shipment-trackings",
  ].map((name) => recorded("api-replies", `woo-${name}.json`));
  const parent = products.find(({ type }) => type === "variable");
  const [order] = orders;
  const [tracking] = order.meta_data.find(({ key }) => key === "_wc_shipment_tracking_items").value;
  const woo = await startWooCommerce({
    products,
    variations: variations.map((variation) => ({ ...variation, parent_id: parent.id })),
    orders: [{ ...order, date_modified_gmt: "2026-12-01T00:00:00" }],
    trackings: { [order.id]: [{ ...trackings[0], tracking_number: tracking.tracking_number }] },
  });
  const shop = await syncedShop(woo);

  expect(await shop.sync()).toMatchObject([
    { products: 5, warnings: [] },
    { orders: 1, warnings: [] },
  ]);

  expect(shop.products().find(({ id }) => id === String(parent.id)).variants).toHaveLength(3);
  expect(shop.order(order.number)).toMatchObject({
    platformId: String(order.id),
    refundedE4: 2_250_000,
    shipments: { 0: { number: tracking.tracking_number, url: trackings[0].tracking_link } },
  });
});
