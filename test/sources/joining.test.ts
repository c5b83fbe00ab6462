// An id joins two records only when they are the same thing.

import { expect, test } from "vitest";
import { readRefundOffer } from "../../server/desk/refunds/approve.ts";
import { assignSheet, markProduct } from "../../server/sources/decisions.ts";
import { openDeskShop } from "../support/desk.ts";
import { csv, onDay, openRecords } from "../support/records.ts";

const JUGS = csv("ID,Name,Price", "1,Tall Jug,10.00", "2,Milk Jug,8.00");
const OARS = csv("ID,Name,Price", "1,Ash Oar,30.00", "2,Pine Oar,20.00");

const [WEB_BUYER, FAIR_BUYER] = ["web@example.com", "fair@example.com"];
const ordersOf = (...rows) => csv("Order Number,Email,Status,Item,Total", ...rows);
const WEB = ordersOf(`#500,${WEB_BUYER},Processing,Jug,25.00`);
const FAIR = ordersOf(`500,${FAIR_BUYER},Processing,Oar,25.00`);
const TRACKING = csv("Order Number,Tracking Number,Carrier", "500,TRK500,Van");

test("two sheets that number their rows alike keep all their products, and a draft row removes only its own", async () => {
  const records = await openRecords();
  await records.add("jugs.csv", 2, JUGS);
  await records.add("oars.csv", 3, OARS);
  expect(records.titles()).toEqual(["Ash Oar", "Milk Jug", "Pine Oar", "Tall Jug"]);

  await records.add("drafts.csv", 4, csv("ID,Name,Price,Status", "1,Ash Oar,30.00,draft", "2,Raft,9.00,Recalled"));

  expect(records.titles()).toEqual(["Milk Jug", "Pine Oar", "Tall Jug"]);
});

test("a row number does join two rows whose names agree", async () => {
  const records = await openRecords();
  await records.add("jugs.csv", 2, JUGS);
  await records.add("sale.csv", 3, csv("ID,Name,Price", "1,Tall Jug (blue),7.00"));

  expect(records.prices()).toEqual({ 1: [7], 2: [8] });
});

test("a hidden or featured product stays so when another takes its row number", async () => {
  const records = await openRecords();
  await records.add("oars.csv", 2, OARS);
  await records.decide(markProduct(records.store, "1", "hide"));
  await records.decide(markProduct(records.store, "2", "feature"));

  await records.add("jugs.csv", 3, JUGS);

  expect(records.titles()).toEqual(["Milk Jug", "Pine Oar", "Tall Jug"]);
  const featured = records.store.lists("SELECT record ->> 'title' FROM featured_products JOIN products USING (id)");
  expect(featured).toEqual([["Pine Oar"]]);
});

test("an order gains its tracking from a sheet that has nothing else, and keeps the rest", async () => {
  const records = await openRecords();
  await records.add("web.csv", 2, WEB);

  const { summaries } = await records.add("tracking.csv", 4, TRACKING);

  expect(summaries[0]).toMatchObject({ orders: 1, unprovable: 0, warnings: [] });
  expect(records.open("500", WEB_BUYER)).toMatchObject({
    number: "#500",
    status: "shipped",
    items: [{ title: "Jug" }],
    totalE4: 250_000,
    shipments: [{ carrier: "Van", number: "TRK500" }],
  });
});

test.each(["Refunded", "Cancelled", "Delivered"])("a tracking number does not undo %s", async (status) => {
  const records = await openRecords();
  await records.add("web.csv", 2, WEB.replace("Processing", status));
  await records.add("tracking.csv", 4, TRACKING);

  expect(records.open("500", WEB_BUYER)).toMatchObject({ status: status.toLowerCase(), asOf: onDay(2) });
});

test("each channel's buyer opens their own order, and a row that fits both waits until it is assigned", async () => {
  const records = await openRecords();
  const seenBy = (email) => {
    const { items, shipments } = records.open("500", email);
    return [items[0].title, ...shipments.map(({ number }) => number)];
  };
  await records.add("web.csv", 2, WEB);
  await records.add("tracking.csv", 4, TRACKING);

  const { summaries } = await records.add("fair.csv", 5, FAIR);

  expect(summaries[0].warnings).toEqual([expect.stringMatching(/tracking\.csv: 1 row cannot be tied.* 500\./)]);
  expect([seenBy(WEB_BUYER), seenBy(FAIR_BUYER)]).toEqual([["Jug"], ["Oar"]]);
  expect(records.source("tracking.csv").unmatchedRows).toBe(1);

  await records.decide(assignSheet(records.source("tracking.csv"), records.source("fair.csv")));
  expect([seenBy(WEB_BUYER), seenBy(FAIR_BUYER)]).toEqual([["Jug"], ["Oar", "TRK500"]]);
  await records.add("tracking (1).csv", 6, TRACKING.replace("TRK500", "TRK501"));
  expect([seenBy(WEB_BUYER), seenBy(FAIR_BUYER)]).toEqual([["Jug"], ["Oar", "TRK501"]]);

  await records.remove("fair.csv");
  expect([seenBy(WEB_BUYER), records.open("500", FAIR_BUYER)]).toEqual([["Jug"], null]);
});

test("a corrected email is the same order when all else agrees, and the old one opens nothing", async () => {
  const records = await openRecords();
  const dated = (email) => csv("Order Number,Order Date,Email,Item,Total", `500,2026-12-01,${email},Jug,25.00`);
  await records.add("early.csv", 2, dated("typo@example.com"));
  await records.add("late.csv", 9, dated(WEB_BUYER));

  expect([records.open("500", "typo@example.com"), records.open("500", WEB_BUYER).id]).toEqual([null, "500"]);
});

test("a case and its refund are about the buyer's own order, when another channel had the number first", async () => {
  const shop = await openDeskShop();
  const fair = csv("Order Number,Email,Status,Item,Total,Paid", `1042,${FAIR_BUYER},Shipped,Oar,25.00,yes`);
  await shop.importFiles({ "fair.csv": fair });

  await shop.openCase([{ order: { number: "1042", email: FAIR_BUYER } }], { email: FAIR_BUYER });

  const [{ order_id }] = await shop.rows("case_orders");
  expect(await readRefundOffer(shop.desk, order_id)).toMatchObject({ stillPaid: { amount: "25.00" } });
  expect(await readRefundOffer(shop.desk, "1042")).toMatchObject({ stillPaid: { amount: "150.00" } });
});
