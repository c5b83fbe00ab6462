// Files that wait for a person, and sources that are failing.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONSOLE_ADVICE } from "../../server/console/setup/imports.ts";
import { readSourceStatuses } from "../../server/sources/status.ts";
import { signIn } from "../console/founder.ts";
import { emptyStore } from "../support/imports.ts";
import { csv, openRecords } from "../support/records.ts";
import { writeFiles } from "../support/shop.ts";
import { serveShopify } from "../support/storefronts.ts";
import { outcomesOf, range, syncedShop } from "./connectors/synced-shop.ts";

const catalogOf = (count, price = "409.50") =>
  csv("SKU,Name,Price", ...range(count, (n) => `S${n},Stool ${n},${price}`));
const WHOLE = catalogOf(20);
const pricesIn = (products) => products.map(({ variants }) => variants[0].priceE4);

test("wherever a catalog is cut inside a row, no product goes and no price changes", async () => {
  const records = await openRecords();
  await records.add("stools.csv", 2, WHOLE);

  for (let length = WHOLE.indexOf("S20,") + 1; length < WHOLE.length; length++) {
    await records.add("stools.csv", 3, WHOLE.slice(0, length), { isUnattended: true });
    expect(pricesIn(records.products()), `cut at ${length}`).toEqual(Array(20).fill(4_095_000));
    await records.add("stools.csv", 2, WHOLE);
  }
});

test.each([
  ["stools.csv", WHOLE.slice(0, WHOLE.indexOf("S12") - 5), /looks cut short: its last row stops inside an amount/],
  ["stools.csv", WHOLE.slice(0, WHOLE.indexOf("S19") - 1), /stops in the middle of a line, and lacks 2 of the 20/],
  ["stools.csv", catalogOf(15), /would drop 5 of the 20 products/],
  ["stools (1).csv", catalogOf(15), /would drop 5 of the 20 products/],
])("import refuses a doubtful %s until it is accepted (%#)", async (name, content, reason) => {
  const records = await openRecords();
  await records.add("stools.csv", 2, WHOLE);

  await expect(records.add(name, 3, content)).rejects.toThrow(reason);
  await expect(records.add(name, 3, content)).rejects.toThrow(/--accept\. Nothing was imported/);
  expect(records.products()).toHaveLength(20);

  await records.add(name, 3, content, { accept: true });
  expect(records.products().length).toBeLessThan(20);
});

test("a catalog that loses a few products, or moves them to another file, needs nobody", async () => {
  const records = await openRecords();
  await records.add("stools.csv", 2, WHOLE);
  await records.add("stools.csv", 3, WHOLE.replace(/^S[1-4],.*\r?\n/gm, ""));
  expect(records.products()).toHaveLength(16);

  writeFiles(records.exports, { "stools.csv": catalogOf(2), "seats.csv": WHOLE });
  expect((await records.importPaths([records.exports], { isUnattended: true })).heldFiles).toEqual([]);
});

async function shrunkFolder() {
  const shop = await syncedShop(undefined, { sources: ["drop"] });
  writeFiles(shop.folder, { "drop/stools.csv": WHOLE });
  await shop.sync();
  writeFiles(shop.folder, { "drop/stools.csv": catalogOf(8, "1.00"), "drop/returns.md": "# Returns\n\nIn 9 days." });
  return { shop, results: await shop.later() };
}

test("a sync sets a doubtful file aside, takes the rest, and says so until it is accepted in the console", async () => {
  const { shop, results } = await shrunkFolder();
  const founder = await signIn(shop);

  expect(results).toMatchObject([{ passages: 1, warnings: [expect.stringMatching(/drop 12 of the 20.*--accept/)] }]);
  expect((await shop.later())[0].warnings).toEqual(results[0].warnings);
  expect(pricesIn(shop.products())).toEqual(Array(20).fill(4_095_000));
  for (const path of ["", "/setup", "/knowledge"]) expect((await founder.page(path)).text).toContain("Waiting");

  const link = (await founder.page("/knowledge")).links["stools.csv"];
  expect((await founder.submit(`${link}/accept`, { fingerprint: "another file's" })).status).toBe(400);
  const { text } = await founder.outcomeOf(`${link}/accept`, (await founder.page(link)).fields);

  expect(text).toContain("stools.csv is accepted");
  expect(pricesIn(shop.products())).toEqual(Array(8).fill(10_000));
  expect((await founder.page("")).text).not.toContain("Waiting");
});

test("a file that a sync has reported as shrunk goes in when a person imports it", async () => {
  const { shop } = await shrunkFolder();

  await shop.importPaths([join(shop.folder, "drop")]);

  expect([shop.ids().length, shop.statuses()[0].waiting]).toEqual([8, []]);
});

test("a catalog that leaves a synced folder waits too, and no longer once it is back", async () => {
  const { shop } = await shrunkFolder();
  rmSync(join(shop.folder, "drop/stools.csv"));
  await shop.later();
  expect([shop.ids().length, shop.statuses()[0].waiting]).toEqual([
    20,
    [expect.stringContaining("has left its folder")],
  ]);

  writeFiles(shop.folder, { "drop/stools.csv": WHOLE });
  await shop.later();

  expect(shop.statuses()[0].waiting).toEqual([]);
});

test("a site that refuses its list of products is failing, on Setup and Today, for as long as it does", async () => {
  const site = await serveShopify(2);
  const shop = await syncedShop(undefined, { sources: [site.url] });
  const founder = await signIn(shop);
  await shop.sync();
  const list = site.routes["/products.json"];
  site.routes["/products.json"] = { status: 403, body: "Forbidden" };

  expect(outcomesOf([...(await shop.later()), ...(await shop.later())])).toEqual(["failed", "failed"]);
  for (const path of ["", "/setup"]) expect((await founder.page(path)).text).toMatch(/Failing/);
  expect([shop.ids().length, shop.statuses()[0].error]).toEqual([2, expect.stringContaining("403")]);

  site.routes["/products.json"] = list;
  await shop.later();
  expect(shop.statuses()[0].error).toBeNull();
});

test("a sync's warning is worded for whoever reads it, whoever started the sync", async () => {
  const shop = await syncedShop(undefined, { sources: ["list.csv"] });
  writeFiles(shop.folder, { "list.csv": csv("Name;Price", "Jug;1,250", "Oar;4") });

  const [{ warnings }] = await shop.sync({ advice: CONSOLE_ADVICE });

  expect(warnings).toEqual([expect.stringContaining(CONSOLE_ADVICE.ambiguous_decimal)]);
  expect(readSourceStatuses(shop, CONSOLE_ADVICE)[0].warnings).toEqual(warnings);
  expect(shop.statuses()[0].warnings).toEqual([expect.stringContaining("--decimal point")]);
});

test("a CSV that has lost its last rows waits, and one that has lost as many from its middle does not", async () => {
  const rows = Array.from({ length: 40 }, (_, at) => `M-${at},Mug ${at},9.50\n`);
  const store = emptyStore();
  const importRows = (some, flags) => store.importFiles({ "a.csv": `SKU,Name,Price\n${some.join("")}` }, flags);
  await importRows(rows);

  await expect(importRows(rows.slice(0, -3))).rejects.toThrow("may be cut short");
  await importRows(rows.toSpliced(10, 3));
  expect(store.products()).toHaveLength(37);
  await importRows(rows.slice(0, 30), { accept: true });
  expect(store.products()).toHaveLength(30);
});
