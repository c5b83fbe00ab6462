import { expect, test } from "vitest";
import { shopifyOrderEntry } from "../../server/sources/vendors/shopify/orders.ts";
import { imported } from "../support/imports.ts";
import { openShop, partOf } from "../support/shop.ts";

const sheet = (text, flags) => imported("orders.csv", text, flags);

test.each([
  "Order #,Date,Email,Status,Product,Qty,Price,Total\n7,2026-12-01,a@example.com,Shipped,Mug,2,5,12.50\n,,,,Pen,1,2.50,\nTotal,,,,,,,12.50",
  "Bestellnr.;Datum;E-Mail;Status;Artikel;Menge;Gesamt\n7;01.12.2026;a@example.com;Versandt;Mug;2;12,50\n7;01.12.2026;A@example.com;Versandt;Pen;1;12,50",
  'Order,Date,Customer email,Status,Items,Total\n7,"Tuesday, December 1st, 2026",a@example.com,dispatched,"2 x Mug, 1 x Pen",$12.50',
  "N° de commande;Date;Courriel;Statut;Articles;Montant\n7;1 déc. 2026;a@example.com;Expédiée;Mug × 2 | Pen;12,50 €",
  "order_id,order_number,order_date,status,billing_email,order_total,line_item_1,line_item_2\n3,7,46357,wc-shipped,a@example.com,12.5,name:Mug|sku:M|quantity:2,name:Pen|quantity:1",
  "Order Number,Order Status,Order Date,Email (Billing),Order Total Amount,Product Item 1 Name,Product Item 1 Quantity,Product Item 2 Name,Product Item 2 Quantity\n7,Shipped,2026-12-01 09:30,a@example.com,12.5,Mug,2,Pen,1",
])("one order is read from %j", async (text) => {
  const { orders, unprovable, warnings } = await sheet(text);
  expect([unprovable, warnings]).toEqual([0, []]);
  const items = [
    { title: "Mug", quantity: 2 },
    { title: "Pen", quantity: 1 },
  ];
  expect(orders).toMatchObject([{ number: "7", status: "shipped", placedAt: "2026-12-01", totalE4: 125_000, items }]);
});

test("an order's rows give its shipments, its suppliers' numbers, and a status that claims no more than they do", async () => {
  const { orders } = await sheet(
    [
      "Order no,Email,Status,Item,Total,Paid,Carrier,Tracking,Supplier PO,PO number,Notes",
      "7,a@example.com,Shipped,Mug,10,yes,Van,V1,S-1,C-9,Rude",
      "7,a@example.com,In production,Pen,2,yes,Van,9.40011E+21,S-2,C-9,",
      "8,b@example.com,Awaiting artwork,Cap,3,no,,n/a,,,",
    ].join("\n"),
  );
  expect(orders).toMatchObject([
    {
      status: "partly_shipped",
      totalE4: null,
      paid: true,
      shipments: [{ carrier: "Van", number: "V1" }],
      purchaseOrders: ["S-1", "S-2"],
    },
    { status: "other", statusText: "Awaiting artwork", paid: false, shipments: [] },
  ]);
  expect(JSON.stringify(orders)).not.toMatch(/Rude|C-9|example/);
});

test.each([
  ["7,a@example.com,\n7,b@example.com,", "the rows of the order 7 have different emails"],
  ["5.51043E+9,a@example.com,", "was rounded by a spreadsheet"],
  ["7,a@example.com,01/02/2026", "--dates day-first or --dates month-first"],
])("the rows %j are skipped with their cause", async (rows, cause) => {
  const { orders, warnings } = await sheet(`Order number,Email,Date\n${rows}\n9,c@example.com,`);
  expect([orders.length, warnings]).toEqual([1, [expect.stringContaining(cause)]]);
});

test.each(["1,001", "1.001", "1001.0", "1\u00a0001"])("the order number %s is 1001", async (number) => {
  const { orders } = await sheet(`Order number;Email;Total;Currency\n${number};a@example.com;n/a;usd.\nTotal;;4;`);
  expect(orders).toMatchObject([{ number: "1001", totalE4: null, currency: "USD" }]);
});

test("numbered columns are paired by their numbers, wherever they stand", async () => {
  const { orders } = await sheet("Order number,Email,Item 2,Item 1,Qty 1,Qty 2\n7,a@example.com,Pen,Mug,1,2");
  expect(orders[0].items.map(({ title, quantity }) => `${quantity} ${title}`)).toEqual(["1 Mug", "2 Pen"]);
});

test("where payment has its own column, it and a date of cancelling outweigh the shipping status", async () => {
  const rows = ["1,PAID,pending,,9,1", "2,refunded,fulfilled,,9,1", "3,paid,fulfilled,2026-01-06,9,1"];
  const header = "Order ID,Financial Status,Fulfillment Status,Cancelled at,Total,Total VAT,Email";
  const { orders } = await sheet([header, ...rows.map((row) => `${row},a@example.com`)].join("\n"));
  expect(orders).toMatchObject(["processing", "refunded", "cancelled"].map((status) => ({ status, totalE4: 90_000 })));
});

test("only a plugin's export is known to be WooCommerce's, whose admin has the order under its id", async () => {
  const orderWith = async (column) =>
    (await sheet(`order_id,order_number,billing_email,${column}\n3,W7,a@example.com,0`)).orders[0];
  expect(await orderWith("cart_discount")).toMatchObject({ number: "W7", platform: "woocommerce", platformId: "3" });
  expect(await orderWith("discount")).not.toHaveProperty("platform");
});

test("the merchant can say that the day comes first", async () => {
  const { orders } = await sheet("Order number,Email,Date\n7,a@example.com,01/02/2026", { dateOrder: "day_first" });
  expect(orders).toMatchObject([{ placedAt: "2026-02-01" }]);
});

test("a sheet of products with a sort order is not taken for orders", async () => {
  expect(await sheet("Order,Product,Status,Price\n1,Mug,Active,4")).toMatchObject({ kind: "catalog" });
});

test("a sheet with no contacts leaves an order's earlier ones in place", async () => {
  const shop = await openShop({ files: { "a.csv": "Order number,Email,Status\n7,a@example.com,Paid" } });
  await shop.importFiles({ "b.csv": "Order number,Tracking number\n7,V1" });
  const { order } = partOf(await shop.ask({ order: { number: "7", email: "a@example.com" } }), "order");
  expect(order).toMatchObject({ status: "shipped", shipments: [{ number: "V1" }] });
});

test("Shopify's JSON gives the number that the shopper sees, what was sent and what went back", () => {
  const refund = (amount, status) => ({ kind: "refund", status, amount, currency: "EUR" });
  const json = {
    id: 55,
    name: "#1001",
    number: 1,
    confirmation_number: "XP1",
    financial_status: "partially_refunded",
    fulfillment_status: "fulfilled",
    currency: "EUR",
    total_price: "30.00",
    updated_at: "2026-12-01T10:00:00+01:00",
    fulfillments: [
      { status: "cancelled", tracking_number: "OLD" },
      { status: "success", shipment_status: "delivered", tracking_company: "Van", tracking_numbers: ["A", "B"] },
    ],
    refunds: [{ transactions: [refund("4.00", "success"), refund("9.00", "failure")] }],
  };
  expect(shopifyOrderEntry(json)).toMatchObject({
    aliases: ["XP1"],
    order: {
      number: "#1001",
      platform: "shopify",
      platformId: "55",
      status: "delivered",
      updatedAt: "2026-12-01T09:00:00.000Z",
      shipments: [{ number: "A" }, { number: "B" }],
      totalE4: 300_000,
      refundedE4: 40_000,
      paid: true,
    },
  });
  expect(shopifyOrderEntry({ ...json, refunds: [] }).order.refundedE4).toBeNull();
});

test("a Shopify order in JSON is not paid if it was a test, nor shipped while a fulfillment service still has it", () => {
  const read = (fields) => shopifyOrderEntry({ name: "#1", financial_status: "paid", ...fields }).order;
  const shippedAt = (status) => read({ fulfillments: [{ status, created_at: "2026-12-02T09:00:00Z" }] }).shippedAt;

  expect([read({ test: true }).paid, read({ test: false }).paid]).toEqual([false, true]);
  expect(["pending", "open", "success"].map(shippedAt)).toEqual([null, null, "2026-12-02T09:00:00.000Z"]);
});

const statusesIn = async (header, ...cells) => {
  const rows = cells.map((cell, index) => `${index + 1},a@example.com,${cell}`);
  const { orders } = await imported("a.csv", [`Order #,Email,${header}`, ...rows].join("\n"));
  return orders.map(({ status }) => status);
};

test("only a shipping date that has come says that an order has shipped", async () => {
  const statuses = await statusesIn("Ship date", "2026-12-14", "-", "N/A", "TBD", "2026-12-30");

  expect(statuses).toEqual(["shipped", "other", "other", "other", "other"]);
});

test("a column that asks whether it has shipped outweighs a label that is only printed", async () => {
  const statuses = await statusesIn("Shipped?,Tracking", "Yes,", "No,1Z999", "12/14/2026,", "✓,");

  expect(statuses).toEqual(["shipped", "processing", "shipped", "shipped"]);
});

test("an unsent order is not called processing when it is unpaid, cancelled or refunded", async () => {
  const payments = ["Paid", "Unpaid", "Canceled", "Fully refunded"].map((payment) => `${payment},Unfulfilled`);
  const statuses = await statusesIn("Payment status,Fulfillment status", ...payments);

  expect(statuses).toEqual(["processing", "pending", "cancelled", "refunded"]);
});

test("an email counts when it has a name, a link or another email with it", async () => {
  const csv = "Order #,Email\n1,Ann <a@example.com>\n2,mailto:b@example.com\n3,c@example.com; d@example.com\n4,n/a";

  expect(await imported("a.csv", csv)).toMatchObject({ unprovable: 1 });
});

test("a date in an order's JSON is read however it is spelt, or named as the fault", async () => {
  const dates = ["12/15/2026 10:00", { date: "2026-12-01 10:00:00.000000" }, 1797328800, "01/02/2026"];
  const orders = dates.map((date_created, index) => ({
    id: index + 1,
    status: "completed",
    line_items: [],
    date_created,
  }));
  const read = await imported("a.json", JSON.stringify(orders));

  expect(read.orders.map(({ placedAt }) => placedAt)).toEqual(["2026-12-15", "2026-12-01", "2026-12-15T10:00:00.000Z"]);
  expect(read.warnings).toEqual([
    expect.stringMatching(/order 4 was skipped: date_created: "01.02.2026" is not a date/),
  ]);
});

test("a NUL that pads a cell is no part of its value", async () => {
  const { orders } = await sheet("Order no,Email,Item,Tracking\n7\0,a@example.com,Mug\0,1Z999\0\n");

  expect(orders).toMatchObject([{ number: "7", items: [{ title: "Mug" }], shipments: [{ number: "1Z999" }] }]);
});
