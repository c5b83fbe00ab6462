// Which source's word shoppers get, when two differ.

import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { identifyCopy } from "../../server/sources/records/freshness.ts";
import { feed } from "../support/fixtures.ts";
import { csv, onDay, openRecords, saveFile } from "../support/records.ts";
import { serveShopify } from "../support/storefronts.ts";
import { product, startShopify } from "./connectors/stand-ins/shopify.ts";
import { syncedShop } from "./connectors/synced-shop.ts";

const HEADER = "Handle,Title,Variant Price,Status";
const ORDER_HEADER = "Order Number,Order Date,Email,Status,Item,Total,Tracking Number";
const BUYER = "buyer@example.com";
const orderAs = (status, tracking = "") => csv(ORDER_HEADER, `70,2026-12-01,${BUYER},${status},Jug,30.00,${tracking}`);
const returnsIn = (days) => `# Returns\n\nWithin ${days} days.`;

const FIRST_DOWNLOAD = {
  "catalog.csv": csv(HEADER, "jug,Jug,10.00,active", "raft,Raft,90.00,active", "oar,Oar,20.00,active"),
  "sales.csv": orderAs("Processing"),
  "returns.md": returnsIn(60),
};
const SECOND_DOWNLOAD = {
  "catalog (1).csv": csv(HEADER, "jug,Jug,14.00,active", "raft,Raft,90.00,draft"),
  "sales (1).csv": orderAs("Refunded"),
  "returns (2).md": returnsIn(10),
};

function expectSecondDownload(records) {
  expect(records.prices()).toEqual({ jug: [14] });
  expect(records.open("70", BUYER).status).toBe("refunded");
  expect(records.quotable()).toEqual(["Within 10 days."]);
}

const saveAll = (records, files, day) =>
  Object.entries(files).map(([name, content]) => saveFile(records.exports, name, day, content));

test.each([
  ["saved later", 9],
  ["copied with the first, so that both have one time", 2],
])("in a folder, a second download replaces the first when it was %s", async (_, day) => {
  const records = await openRecords();
  saveAll(records, FIRST_DOWNLOAD, 2);
  saveAll(records, SECOND_DOWNLOAD, day);

  const { olderCopies } = await records.importPaths([records.exports]);

  expectSecondDownload(records);
  expect(olderCopies).toHaveLength(2);
});

test("a second download wins although the first is imported after it, and removing it brings the first back", async () => {
  const records = await openRecords();
  await records.importPaths(saveAll(records, SECOND_DOWNLOAD, 9));
  await records.importPaths(saveAll(records, FIRST_DOWNLOAD, 2));
  expectSecondDownload(records);

  for (const name of Object.keys(SECOND_DOWNLOAD)) await records.remove(name);

  expect(records.prices()).toEqual({ jug: [10], oar: [20], raft: [90] });
  expect([records.open("70", BUYER).status, records.quotable()]).toEqual(["processing", ["Within 60 days."]]);
});

test.each([
  ["/a/list (3).csv", "/a/list.csv"],
  ["/a/list(1).csv", "/a/list.csv"],
  ["/a/list - Copy (2).csv", "/a/list.csv"],
  ["/a/list copy 2.csv", "/a/list.csv"],
  ["/a/all (1).zip/list.csv", "/a/all.zip/list.csv"],
  ["upload:@k2/list (1).csv", "upload:list.csv"],
  ["/a/list (2025).csv", "/a/list (2025).csv"],
  ["/a/list_2.csv", "/a/list_2.csv"],
])("%s is in the series %s", (name, series) => expect(identifyCopy(name).series).toBe(series));

test("a second download of a zip also drops the files that have left it", async () => {
  const records = await openRecords();
  const zipOf = (files) => zipSync(Object.fromEntries(files.map(([name, text]) => [name, Buffer.from(text)])));
  await records.add("pages (1).zip", 9, zipOf([["returns.md", returnsIn(10)]]));
  await records.add(
    "pages.zip",
    2,
    zipOf([
      ["returns.md", returnsIn(60)],
      ["sale.md", "# Sale\n\nAll is half price."],
    ]),
  );

  expect(records.quotable()).toEqual(["Within 10 days."]);
});

test("a bad row in a second download leaves that product as the first had it", async () => {
  const records = await openRecords();
  await records.add("catalog.csv", 2, FIRST_DOWNLOAD["catalog.csv"]);
  await records.add("catalog (1).csv", 9, csv(HEADER, "jug,Jug,14.00,active", "raft,Raft,9o.00,active"));

  expect(records.prices()).toEqual({ jug: [14], raft: [90] });
});

test.each([
  ["another name", "sales-early.csv"],
  ["the same path", "sales.csv"],
])("an older order export under %s undoes nothing, and the order is as of the newer one", async (_, name) => {
  const records = await openRecords();
  await records.add("sales.csv", 28, orderAs("Shipped", "TRK70"));
  await records.add(name, 2, orderAs("Processing"));

  expect(records.open("70", BUYER)).toMatchObject({
    status: "shipped",
    shipments: [{ number: "TRK70" }],
    asOf: onDay(28),
  });
});

test("an order's own time of change outweighs its file's, which a copy may have reset", async () => {
  const records = await openRecords();
  const changedOn = (day, status) => csv("Order Number,Email,Status,Updated at", `70,${BUYER},${status},${onDay(day)}`);
  await records.add("new.csv", 20, changedOn(19, "Shipped"));
  await records.add("copied.csv", 29, changedOn(3, "Processing"));

  expect(records.open("70", BUYER)).toMatchObject({ status: "shipped", asOf: onDay(20) });
});

test("a refund stands although a fresher file gives a smaller one", async () => {
  const records = await openRecords();
  const refunded = (amount) => csv("Order Number,Email,Total,Refunded Amount", `70,${BUYER},30.00,${amount}`);
  await records.add("a.csv", 2, refunded("12.00"));
  await records.add("b.csv", 9, refunded("0.00"));

  expect(records.open("70", BUYER).refundedE4).toBe(120_000);
});

test("a later file at one path takes off show whatever it does not say is on sale", async () => {
  const records = await openRecords();
  const list = (...rows) => csv("SKU,Name,Price,Status", ...rows);
  await records.add("list.csv", 2, list("J,Jug,10,active", "R,Raft,90,active", "O,Oar,20,active", "P,Pail,4,active"));

  await records.add("list.csv", 9, list("J,Jug,10,active", "R,Raft,90,Under recall", "O,,,draft"));

  expect(records.titles()).toEqual(["Jug"]);
});

test("a source that lacks a field says nothing about it, and one that prices the rest can take a price away", async () => {
  const records = await openRecords();
  await records.add("full.csv", 2, csv("SKU,Name,Price,Description,Brand,Stock", "J,Jug,10,Holds a litre.,Kiln,0"));
  await records.add("prices.csv", 5, csv("SKU,Name,Price", "J,Jug,12"));
  await records.add("copy.csv", 7, csv("SKU,Name,Description", "J,Tall Jug,Holds two litres."), {
    columns: { price: "none" },
  });

  expect(records.products()).toMatchObject([
    {
      title: "Tall Jug",
      lines: ["Holds two litres."],
      brand: "Kiln",
      variants: [{ priceE4: 120_000, stock: "sold_out" }],
    },
  ]);
  await records.add("quotes.csv", 9, csv("SKU,Name,Price", "J,Tall Jug,P.O.A.", "O,Oar,20"));
  expect(records.prices().J).toEqual([null]);
});

test("a site beats an older export that is imported after it, and what it deletes does not come back", async () => {
  const site = await serveShopify(2);
  const shop = await syncedShop(undefined, { sources: [site.url] });
  await shop.sync();
  const old = csv(HEADER, "item-1,Lantern 1,5.00,active", "item-2,Lantern 2,5.00,active");
  await shop.importPaths([saveFile(shop.folder, "old.csv", 2, old)]);
  expect(shop.products().map(({ variants }) => variants[0].priceE4)).toEqual([195_000, 195_000]);

  site.products.pop();
  await shop.later();

  expect(shop.ids()).toEqual(["item-1"]);
});

test("a newer file beats a connector only until that reports no change, or for as long as it is failing", async () => {
  const shopify = await startShopify({ products: [product(1)] });
  const shop = await syncedShop(shopify, { entry: { orders: false, pages: false } });
  const titles = () => shop.products().map(({ title }) => title);
  await shop.sync();
  const own = titles();
  shop.passMinutes(1);
  await shop.importFiles({ "edit.json": feed({ products: [{ id: "mug-1", title: "Edited", price: "1" }] }) });

  shopify.intercept = () => ({ status: 423 });
  await shop.later();
  expect(titles()).toEqual(["Edited"]);

  shopify.intercept = undefined;
  expect(await shop.later()).toMatchObject([{ outcome: "unchanged" }]);
  expect(titles()).toEqual(own);
});

test("removing a source that was imported with --replace brings back what it replaced", async () => {
  const records = await openRecords();
  await records.add("catalog.csv", 2, FIRST_DOWNLOAD["catalog.csv"]);
  await records.add("returns.md", 2, returnsIn(60));
  await records.add("other.csv", 9, csv(HEADER, "pail,Pail,4.00,active"), { replace: true });
  expect([records.titles(), records.quotable()]).toEqual([["Pail"], []]);

  await records.remove("other.csv");

  expect([records.titles(), records.quotable()]).toEqual([["Jug", "Oar", "Raft"], ["Within 60 days."]]);
});
