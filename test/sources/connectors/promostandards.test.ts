import { expect, test } from "vitest";
import { ACTIONS } from "../../../server/sources/vendors/promostandards/actions.ts";
import { connectSupplier } from "../../../server/sources/vendors/promostandards/client.ts";
import { Credentials } from "../../../server/sources/vendors/send.ts";
import { feed } from "../../support/fixtures.ts";
import { cardsOf, partOf } from "../../support/shop.ts";
import { envelope, fieldIn, priceRows, product, startSupplier, stockOf } from "./stand-ins/supplier.ts";
import { outcomesOf, range, syncedShop } from "./synced-shop.ts";

const CATALOG = ["productData", "pricing", "inventory", "media"];
const ORDERS = ["orderStatus", "shipments"];

async function openSupplier(records, services, { files, environment, ...entry } = {}) {
  const supplier = await startSupplier(records);
  const endpoints = Object.fromEntries(services.map((service) => [service, supplier.entry.endpoints[service]]));
  return { supplier, shop: await syncedShop(supplier, { entry: { endpoints, ...entry }, files, environment }) };
}

async function synced(products, entry) {
  const { supplier, shop } = await openSupplier({ products }, CATALOG, entry);
  const [result] = await shop.sync();
  return { supplier, shop, result };
}

const charge = (chargeName, chargeType, price, more) => ({
  chargeName,
  chargeType,
  ChargePriceArray: { ChargePrice: { xMinQty: 1, yMinQty: 1, yUom: "Colors", price, discountCode: "G", ...more } },
});
const decorated = (...Charge) => [
  { locationName: "Clip", DecorationArray: { Decoration: { decorationName: "Laser" } } },
  {
    defaultLocation: true,
    DecorationArray: { Decoration: { decorationName: "Screen", leadTime: 5, ChargeArray: { Charge } } },
  },
];

test("the client knows only actions that read, and sends no other", async () => {
  const names = new Set(Object.values(ACTIONS).map(({ name }) => name));
  expect([...names].sort()).toEqual([
    "getConfigurationAndPricing",
    "getFobPoints",
    "getInventoryLevels",
    "getMediaContent",
    "getOrderShipmentNotification",
    "getOrderStatus",
    "getOrderStatusDetails",
    "getProduct",
    "getProductDateModified",
    "getProductSellable",
  ]);
  const supplier = await startSupplier();
  const call = connectSupplier(
    { ...supplier.entry, env: "PROMOSTANDARDS", requestsPerSecond: 1000 },
    new Credentials(supplier.environment),
  );
  for (const key of ["sendPO", "constructor"])
    await expect(call(key, {})).rejects.toThrow("not one of the read actions");
  expect(supplier.requests).toEqual([]);

  await call("pricing", { productId: "</s:productId><SendPO/>", priceType: "Net" });
  expect(supplier.requests[0].body).not.toContain("<SendPO");
  expect(fieldIn(supplier.requests[0].body, "priceType")).toBe("List");
});

test("a shopper gets the price at a quantity, with the setup charge, from four decimals", async () => {
  const pen = product("P&1", { locations: decorated(charge("Screen setup", "Setup", "45.0000")) });
  const { shop } = await synced([pen], { productUrl: "https://shop.example.com/p/{id}" });

  const [card] = cardsOf(await shop.ask({ click: { type: "product", id: "P&1", quantity: 125 } }));

  expect(card).toMatchObject({ url: "https://shop.example.com/p/P%261", price: { amount: "0.954" }, available: true });
  expect(card.estimate).toMatchObject({
    subtotal: { amount: "119.25" },
    total: { amount: "164.25" },
    unknownCharges: [],
  });
  expect(shop.products()[0]).toMatchObject({
    minimumQuantity: 100,
    leadTime: "5 days of production, before shipping",
    variants: [
      { sku: "P&1-NV", options: [{ name: "Color", value: "Navy" }], breaks: [{ quantity: 100 }, { priceE4: 8100 }] },
    ],
  });
  // At most two calls a second.
  expect(Math.min(...shop.waits)).toBeGreaterThan(0);
});

test("charges that may be optional are listed, and leave the total open", async () => {
  const charges = [charge("Setup", "Setup", "40"), charge("Second color", "Run", "0.3", { yMinQty: 2 })];
  const { shop } = await synced([product("1", { locations: decorated(...charges) })]);
  const [pen] = shop.products();
  expect(pen.charges).toEqual([
    { name: "Setup (Screen)", priceE4: 400_000, per: "color" },
    { name: "Decoration (Screen)", priceE4: null, per: "order" },
  ]);
  expect(pen.lines).toContain("Screen, Second color: from 0.30 USD a piece");
});

test("net prices and discount codes never enter the store, whatever the supplier sends", async () => {
  const group = (groupName, price) => ({
    groupName,
    currency: "USD",
    ProductPriceArray: { ProductPrice: { quantityMin: 50, price } },
  });
  const net = { configuration: { priceType: "Net" }, locations: decorated(charge("Setup", "Setup", "33.33")) };
  const { shop, result } = await synced([
    product("1", net),
    product("2", {
      ...net,
      product: { ProductPriceGroupArray: { ProductPriceGroup: [group("Net", "0.77"), group("MSRP", "1.50")] } },
    }),
    product("3", { configuration: { currency: "CAD" } }),
  ]);
  expect(shop.products().map(({ variants }) => variants[0].priceE4)).toEqual([null, 15_000, null]);
  expect(shop.dump()).not.toMatch(/9540|8100|7700|3333|33\.33|discount/);
  expect(result.warnings).toHaveLength(3);
});

test("required parts are added in, old rows give way, and a price by the dozen is not one for a piece", async () => {
  const main = (id, PartPriceArray) => ({ partId: `${id}-NV`, partGroup: 1, PartPriceArray });
  const extra = (partId, partGroup, more) => ({ partId, partGroup, partGroupRequired: true, ...more });
  const kit = [
    main("kit", priceRows([100, "2"], [500, "1.5"])),
    extra("gold-lid", 2, { ratio: "2.00", PartPriceArray: priceRows([1, "0.9"]) }),
    extra("lid", 2, { ratio: "2.00", PartPriceArray: priceRows([1, "0.25"]) }),
    extra("ribbon", 3),
    extra("box", 4, { partGroupRequired: false, PartPriceArray: priceRows([1, "5"]) }),
  ];
  const dated = priceRows(
    [10, "1", { priceExpiryDate: "2026-01-01T00:00:00" }],
    [20, "2"],
    [30, "3", { priceEffectiveDate: "2027-06-01T00:00:00" }],
  );
  const { shop } = await synced([
    product("dated", { parts: [main("dated", dated)], isBlank: true, product: { FobPointArray: null } }),
    product("dozen", { parts: [main("dozen", priceRows([12, "24", { priceUom: "DZ" }]))] }),
    product("kit", { parts: kit }),
  ]);
  expect(shop.products()).toMatchObject([
    { minimumQuantity: 20, variants: [{ priceE4: 20_000, breaks: [] }] },
    { lines: expect.arrayContaining(["Priced per dozen, in USD: 24.00 from 12."]), variants: [{ priceE4: null }] },
    {
      variants: [
        {
          breaks: [
            { quantity: 100, priceE4: 25_000 },
            { quantity: 500, priceE4: 20_000 },
          ],
        },
      ],
    },
  ]);
});

test("the advertised prices stand in when the pricing service lists a part with none", async () => {
  const ProductPriceGroup = {
    currency: "USD",
    ProductPriceArray: { ProductPrice: { quantityMin: 50, price: "1.50" } },
  };
  const { shop } = await synced([
    product("1", { parts: [{ partId: "1-NV" }], product: { ProductPriceGroupArray: { ProductPriceGroup } } }),
    product("2", { parts: [{ partId: "2-NV", PartPriceArray: priceRows([12, "0", { priceUom: "DZ" }]) }] }),
  ]);
  expect(shop.products()).toMatchObject([
    { minimumQuantity: 50, variants: [{ priceE4: 15_000 }] },
    { lines: ["Twist action.", "Black ink."], variants: [{ priceE4: null }] },
  ]);
});

test.each([
  ["its header names Latin-1", "", "; charset=iso-8859-1", "latin1"],
  ["its XML declares Latin-1", ' encoding="ISO-8859-1"', "", "latin1"],
  ["its XML declares UTF-16 and is UTF-8", ' encoding="utf-16"', "", "utf8"],
])("a reply keeps its accents when %s", async (_, declared, charset, encoding) => {
  const { supplier, shop } = await openSupplier({}, ["productData"], { products: ["1"] });
  const pen = "<Product><productId>1</productId><productName>Café® Pen</productName></Product>";
  const xml = envelope(`<GetProductResponse>${pen}</GetProductResponse>`).body.replace("?>", `${declared}?>`);
  supplier.intercept = () => ({ headers: { "content-type": `text/xml${charset}` }, body: Buffer.from(xml, encoding) });
  await shop.sync();
  expect(shop.products()).toMatchObject([{ title: "Café® Pen" }]);
});

test("stock is read from the total or the locations, and none of a made item is not sold out", async () => {
  const at = (InventoryLocation) => ({ InventoryLocationArray: { InventoryLocation } });
  const levels = [
    stockOf("1-NV", "0"),
    stockOf("2-NV", "0.0000", { manufacturedItem: true }),
    { partId: "3-NV", ...at({ inventoryLocationQuantity: { Quantity: { value: 8 } } }) },
    stockOf("4-NV", "0", at({ FutureAvailabilityArray: { FutureAvailability: { Quantity: { value: 900 } } } })),
    undefined,
  ];
  const { shop } = await synced(levels.map((stock, index) => product(String(index + 1), { stock })));
  expect(shop.products().map(({ variants }) => variants[0].stock)).toEqual([
    "sold_out",
    "made_to_order",
    "in_stock",
    "backorder",
    "unknown",
  ]);
});

test("the picture is the primary one, and never a swatch", async () => {
  const picture = (name, classTypeId, partId) => ({
    url: `https://cdn.example.com/${name}`,
    partId,
    ClassTypeArray: { ClassType: { classTypeId } },
  });
  const { shop } = await synced([
    product("1", { media: [picture("swatch", 1004, "1-NV"), picture("navy", 1001, "1-NV"), picture("main", 1006)] }),
  ]);
  expect(shop.products()[0]).toMatchObject({
    image: "https://cdn.example.com/main",
    variants: [{ image: "https://cdn.example.com/navy" }],
  });
});

test("a later sync reads whole only what changed, asks after stock, and drops what is no longer sold", async () => {
  const { supplier, shop } = await synced(range(3, (n) => product(String(n))));
  expect(outcomesOf(await shop.later())).toEqual(["unchanged"]);
  expect(new Set(supplier.actions())).toEqual(
    new Set(["getProductSellable", "getProductDateModified", "getInventoryLevels"]),
  );

  supplier.store.products = [
    product("1", { product: { productName: "Stylus" }, changedAt: shop.now() }),
    product("2", { stock: stockOf("2-NV", 0) }),
  ];
  expect(await shop.later()).toMatchObject([{ dropped: 1 }]);
  expect(shop.products()).toMatchObject([{ title: "Stylus" }, { variants: [{ stock: "sold_out" }] }]);
  expect(supplier.actions().filter((action) => action === "getProduct")).toHaveLength(1);
});

test("a product that fails keeps its record and is read again, and the others go on", async () => {
  const { supplier, shop } = await synced([product("1"), product("2")]);
  supplier.store.products = range(2, (n) =>
    product(String(n), { product: { productName: "New" }, changedAt: shop.now() }),
  );
  const soapFault = envelope("<s:Fault><faultstring>Object reference not set</faultstring></s:Fault>", 500);
  supplier.intercept = ({ body }) => (fieldIn(body, "productId") === "1" ? soapFault : undefined);
  expect((await shop.later(60))[0].warnings).toEqual([expect.stringContaining("Object reference not set")]);
  expect(shop.products().map(({ title }) => title)).toEqual(["Pen 1", "New"]);

  supplier.intercept = undefined;
  await shop.later(60);
  expect(shop.products().map(({ title }) => title)).toEqual(["New", "New"]);
});

test("the catalog stays whole when the supplier fails, lists nothing or lists too little", async () => {
  const all = range(20, (n) => product(String(n)));
  const { supplier, shop } = await openSupplier({ products: all }, ["productData"]);
  await shop.sync();
  const entities = '<!DOCTYPE a [<!ENTITY b "bb">]><GetProductSellableResponse>&b;</GetProductSellableResponse>';
  const faults = [
    ["whole XML", { intercept: () => "half" }],
    ["whole XML", { intercept: () => ({ body: entities }) }],
    ["answered 502", { intercept: () => ({ status: 502, body: "Bad gateway" }) }],
    ["lists 0 products", { products: [] }],
    ["down from 20", { products: all.slice(0, 3) }],
    ["Ask the supplier for this service", { refuses: { getProductSellable: 104 } }],
    ["999, Refused for [hidden] with [hidden].", { refuses: { getProduct: 999 } }],
  ];
  for (const [cause, { intercept, ...store }] of faults) {
    supplier.intercept = intercept;
    Object.assign(supplier.store, { products: all, refuses: {} }, store);
    expect(await shop.later(24 * 60)).toMatchObject([{ outcome: "failed", error: expect.stringContaining(cause) }]);
    expect(shop.ids()).toHaveLength(20);
  }
  Object.assign(supplier.store, { products: all.slice(0, 3), refuses: {} });
  expect(await shop.sync({ full: true })).toMatchObject([{ dropped: 17 }]);
});

test("a wrong password stops at the first call, and says what to check", async () => {
  const { supplier, shop } = await openSupplier({ products: [product("1")] }, CATALOG, {
    products: ["1", "2"],
    environment: { PROMOSTANDARDS_PASSWORD: "mistyped" },
  });
  expect(await shop.check()).toMatchObject([
    { ok: false, text: expect.stringContaining("Check PROMOSTANDARDS_ID and") },
  ]);
  await shop.later();
  expect(supplier.requests).toHaveLength(1);
  expect(shop.dump()).not.toContain("mistyped");
});

test("a wrong password is not sent again because its refusal came as a SOAP fault, with status 500", async () => {
  const { supplier, shop } = await openSupplier({}, CATALOG);
  supplier.intercept = () => envelope("<s:Fault><faultstring>Authentication failed</faultstring></s:Fault>", 500);
  expect((await shop.sync())[0].error).toContain("Check PROMOSTANDARDS_ID and");
  expect(supplier.requests).toHaveLength(1);
});

test("the store's own price wins, and its product outlives the supplier's", async () => {
  const own = [
    { id: "1", title: "Our Pen", price: "2" },
    { id: "ours", title: "Our Other Pen", price: "3", variants: [{ sku: "ab2" }] },
  ];
  const { shop } = await synced([product("1"), product("AB2"), product("3")], {
    files: { "feed.json": feed({ products: own }) },
  });
  expect(shop.products().map(({ title }) => title)).toEqual(["Our Pen", "Pen 3", "Our Other Pen"]);
});

const storeOrders = (...orders) => ({
  "orders.json": feed({
    orders: orders.map((one) => ({
      email: "shopper@example.com",
      status: "processing",
      placedAt: "2026-12-01",
      ...one,
    })),
  }),
});
const parcel = (trackingNumber) => ({ trackingNumber, shipmentDate: "2026-12-10T00:00:00" });
const SECRETS = { additionalExplanation: "Account is 90 days overdue", statusName: "Credit Hold" };
const VERSIONS = {
  "1.0.0": {
    production: { statusID: 60 },
    creditHold: { statusID: 41, ...SECRETS },
    canceled: { statusID: 99 },
    shipped: (complete, ...numbers) => ({
      complete,
      SalesOrder: { ShipmentLocation: { Package: numbers.map((number) => ({ ...parcel(number), carrier: "UPS" })) } },
    }),
  },
  "2.0.0": {
    production: { status: "inProduction" },
    creditHold: { status: "confirmed", issueCategory: "creditHold", ...SECRETS },
    canceled: { status: "canceled" },
    shipped: (purchaseOrderShippedInFull, ...numbers) => ({
      purchaseOrderShippedInFull,
      SalesOrder: {
        Shipment: { Package: numbers.map((number) => ({ ...parcel(number), FreightDetails: { carrier: "UPS" } })) },
      },
    }),
  },
};

test.each(Object.entries(VERSIONS))(
  "version %s adds status and shipments to the store's orders",
  async (version, words) => {
    const orders = [
      { purchaseOrderNumber: "PO-1", details: [words.production] },
      { purchaseOrderNumber: "PO-2", details: [words.production, words.creditHold] },
      { purchaseOrderNumber: "PO-3", details: [words.production], shipped: words.shipped(false, "1Z3") },
      { purchaseOrderNumber: "PO-4", details: [words.canceled] },
    ];
    const { supplier, shop } = await openSupplier({ orders }, ORDERS, {
      purchaseOrder: "PO-{number}",
      versions: { orderStatus: version, shipments: version },
      files: storeOrders(...range(5, (n) => ({ number: `#${n}` }))),
    });

    expect(await shop.sync()).toMatchObject([{ outcome: "synced", orders: 3 }]);

    expect(range(5, (n) => shop.order(String(n)))).toMatchObject([
      { status: "processing", statusText: "In production" },
      { status: "on_hold", statusText: null },
      { status: "partly_shipped", shippedAt: "2026-12-10", shipments: [{ carrier: "UPS", number: "1Z3" }] },
      { status: "processing" },
      { status: "processing" },
    ]);
    expect(shop.dump()).not.toMatch(/credit|overdue/i);
    expect(outcomesOf(await shop.later())).toEqual(["unchanged"]);
    expect(supplier.requests).toHaveLength(2);

    Object.assign(orders[0], { shipped: words.shipped(true, "1Z1", "1Z1"), changedAt: shop.now() });
    await shop.later();
    expect(supplier.requests).toHaveLength(4);
    const card = partOf(await shop.ask({ order: { number: "1", email: "shopper@example.com" } }), "order").order;
    expect(card).toMatchObject({ status: "shipped", shipments: [{ number: "1Z1" }] });
    expect(JSON.stringify(card)).not.toContain("PO-");
  },
);

test.each(["2026-12-10T00:00:00+01:00", "2026-12-10T21:30:00-05:00"])(
  "a parcel sent at %s was sent on the supplier's own day",
  async (shipmentDate) => {
    const shipped = { complete: true, Package: { trackingNumber: "1Z1", shipmentDate } };
    const { shop } = await openSupplier({ orders: [{ purchaseOrderNumber: "1", details: [], shipped }] }, ORDERS, {
      purchaseOrder: "{number}",
      files: storeOrders({ number: "1" }),
    });
    await shop.sync();
    expect(shop.order("1").shippedAt).toBe("2026-12-10");
  },
);

test("a supplier's word survives a new export, and gives way to the store's last word", async () => {
  const { production, shipped } = VERSIONS["2.0.0"];
  const orders = [{ purchaseOrderNumber: "7", details: [production], shipped: shipped(true, "1Z7") }];
  const { shop } = await openSupplier({ orders }, ORDERS, {
    purchaseOrder: "{digits}",
    files: storeOrders({ number: "WEB7" }),
  });
  await shop.sync();
  await shop.importFiles(storeOrders({ number: "WEB7" }));
  expect(shop.order("web7").status).toBe("shipped");
  await shop.importFiles(storeOrders({ number: "WEB7", status: "refunded" }));
  expect(shop.order("web7")).toMatchObject({ status: "refunded", shipments: [{ number: "1Z7" }] });
});

test("nothing is joined on a guess, or from a reply about another purchase order", async () => {
  const orders = [{ purchaseOrderNumber: "1", details: [{ status: "shipped" }] }];
  const files = storeOrders({ number: "1" });
  const { supplier, shop } = await openSupplier({ orders }, ORDERS, { files });
  expect((await shop.sync())[0].warnings).toEqual([expect.stringContaining("Set purchaseOrder")]);
  expect(supplier.requests).toEqual([]);

  const other = await openSupplier({}, ["orderStatus"], { files, purchaseOrder: "{number}" });
  const status =
    "<purchaseOrderNumber>10</purchaseOrderNumber><OrderStatusDetail><status>shipped</status></OrderStatusDetail>";
  other.supplier.intercept = () =>
    envelope(`<GetOrderStatusResponse><OrderStatus>${status}</OrderStatus></GetOrderStatusResponse>`);
  await other.shop.sync();
  expect(other.shop.order("1").status).toBe("processing");
});

test("an order with two purchase orders is partly shipped until both are", async () => {
  const orders = [{ purchaseOrderNumber: "A-1", details: [{ status: "shipped" }] }];
  const files = storeOrders({ number: "1", purchaseOrders: ["A-1", "B-7"] });
  const { shop } = await openSupplier({ orders }, ORDERS, { files });
  await shop.sync();
  expect(shop.order("1").status).toBe("partly_shipped");
  orders.push({ purchaseOrderNumber: "B-7", details: [{ status: "complete" }], changedAt: shop.now() });
  await shop.later();
  expect(shop.order("1").status).toBe("shipped");
});

test("taking out a wrong pattern takes away the tracking that it brought", async () => {
  const orders = [{ purchaseOrderNumber: "1", details: [], shipped: VERSIONS["1.0.0"].shipped(true, "1Z1") }];
  const { shop } = await openSupplier({ orders }, ORDERS, {
    purchaseOrder: "{number}",
    files: storeOrders({ number: "1" }),
  });
  await shop.sync();
  expect(shop.order("1").shipments).toHaveLength(1);
  shop.config().sources[0].purchaseOrder = undefined;
  await shop.later();
  expect(shop.order("1")).toMatchObject({ status: "processing", shipments: [] });
});

test("two suppliers can each have a product of the same id", async () => {
  const suppliers = await Promise.all(range(2, () => startSupplier({ products: [product("1035")] })));
  const entryOf = ({ entry }, index) => ({
    ...entry,
    name: `S${index}`,
    endpoints: { productData: entry.endpoints.productData },
  });
  const shop = await syncedShop(suppliers[0], { sources: suppliers.map(entryOf) });
  await shop.sync();
  expect(outcomesOf(await shop.later())).toEqual(["unchanged", "unchanged"]);
  expect(shop.ids()).toEqual(["1035", "S1:1035"]);
});
