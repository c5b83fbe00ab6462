import { expect, inject, test } from "vitest";
import { emailHashes } from "../../server/config/secret.ts";
import { forgetPerson } from "../../server/desk/privacy.ts";
import { runJobs } from "../../server/worker/jobs.ts";
import { matchOrder } from "../../tools/orders/queries.ts";
import { syncedShop } from "../sources/connectors/synced-shop.ts";
import { openDeskShop } from "../support/desk.ts";
import { csv, onDay } from "../support/records.ts";
import { idsOf, kindsOf, openShop, STORE_FILES, writeFiles } from "../support/shop.ts";
import { changesIn, HOSTILE, signIn, uploadOf } from "./founder.ts";

const BUYER = "buyer@example.com";
const ORDERS = csv("Order Number,Email,Phone,Status,Item", `70,${BUYER},+44 7700 900123,Shipped,Jug`);
const titlesIn = ({ store }) => store.lists("SELECT record ->> 'title' FROM products ORDER BY 1").flat();
const quotable = ({ store }) => JSON.stringify(store.all("SELECT record FROM passages"));
const isProvable = (shop) => matchOrder(shop.store, "70", emailHashes(BUYER, shop.hash)) !== null;

async function removeSource(founder, name) {
  return founder.submit(`${(await founder.page("/knowledge")).links[name]}/remove`);
}

test("an upload shows what it would add, change and drop, and changes nothing until it is published", async () => {
  const shop = await openShop({ files: {} });
  const founder = await signIn(shop);
  await founder.upload({ "list.csv": csv("Name,Price", "Jug,10", "Oar,20") }, onDay(2));
  const newer = uploadOf({ "list (1).csv": csv("Name,Price", "Jug,12", "Pail,4") }, onDay(9));

  const preview = await founder.outcomeOf("/setup/upload", newer);

  expect(preview.text).toMatch(/Drops 1 productOar.*Changes 1 productJug: from 10.00 to 12.00.*Adds 1 productPail/);
  expect(titlesIn(shop)).toEqual(["Jug", "Oar"]);
  await Promise.all([1, 2].map(() => founder.outcomeOf(`${preview.location}/publish`)));
  expect(titlesIn(shop)).toEqual(["Jug", "Pail"]);
  expect((await changesIn(shop)).filter((line) => line.startsWith("Published"))).toHaveLength(2);
});

test("a staff note is never quotable, and once discarded none of its words are kept", async () => {
  const shop = await openShop();
  const founder = await signIn(shop);
  const preview = await founder.outcomeOf(
    "/setup/upload",
    uploadOf({ "note.md": "# Till\n\nTake a fifth off with KILN20." }),
  );
  expect(preview.text).toContain("Take a fifth off with KILN20.");
  await runJobs(shop);

  await founder.submit(`${preview.location}/discard`);
  await founder.submit(`${preview.location}/publish`);

  expect(
    quotable(shop) + JSON.stringify([await shop.rows("upload_records"), await shop.rows("imports")]),
  ).not.toContain("KILN20");
  expect(quotable(shop)).toContain("within 30 days");
});

test("an upload is as old as its file, and removing a wrong one brings back the earlier one of its name", async () => {
  const shop = await openShop({ files: {} });
  const founder = await signIn(shop);
  await founder.upload({ "list.csv": csv("Name,Price", "Jug,10") }, onDay(5));
  await founder.upload({ "list.csv": csv("Name,Price", "Old Oar,20") }, onDay(1));
  expect(titlesIn(shop)).toEqual(["Jug"]);
  await founder.upload({ "list.csv": csv("Name,Price", "Wrong,1") }, onDay(9));
  expect(titlesIn(shop)).toEqual(["Wrong"]);

  const [, newest] = /href="([^"]*\/sources\/\w+)"/.exec((await founder.page("/knowledge")).html);
  await founder.submit(`${newest}/remove`);

  expect(titlesIn(shop)).toEqual(["Jug"]);
});

test("a hidden product or passage is out of every answer, through any import, until it is shown again", async () => {
  const shop = await openShop();
  const founder = await signIn(shop);
  const { id } = (await founder.page("/knowledge/passages?q=CHIPPED")).fields;
  const [mug] = idsOf(await shop.search("harbor mug"));

  await founder.submit("/knowledge/passages", { id, action: "hide" });
  const list = await founder.submit("/knowledge/products", { id: mug, action: "hide", query: "?q=harbor" });
  await shop.importFiles(STORE_FILES, { replace: true });

  expect([list.fields.q, list.text]).toEqual(["harbor", expect.stringMatching(/Harbor Mug.*From feed\.json.*Hidden/)]);
  expect(idsOf(await shop.search("harbor mug"))).not.toContain(mug);
  expect(JSON.stringify(await shop.ask("what if it arrives chipped or broken?"))).not.toContain("photo");
  expect((await founder.page("/knowledge/passages?only=hidden")).text).toContain("send us a photo");

  await founder.submit("/knowledge/passages", { id, action: "show" });
  await founder.submit("/knowledge/products", { id: mug, action: "show" });
  expect([idsOf(await shop.search("harbor mug"))[0], quotable(shop)]).toEqual([mug, expect.stringContaining("photo")]);
  expect((await changesIn(shop)).join()).not.toContain("photo");
});

test("a search is of words in any case, and a wildcard or markup in it is only text", async () => {
  const products = csv(
    "SKU,Name,Price",
    "E-9,Éclair Tin,4",
    "J-1,Jug [100%],10",
    `X,"${HOSTILE.replaceAll('"', '""')}",1`,
  );
  const founder = await signIn(await openShop({ files: { "list.csv": products } }));
  const find = async (q) => (await founder.page(`/knowledge/products?${new URLSearchParams({ q })}`)).count("li");

  expect(await Promise.all(["", "TIN éclair", "e-9", "[100%]", "?", "'"].map(find))).toEqual([3, 1, 1, 1, 0, 0]);
  expect((await founder.page("/knowledge/products")).count("img")).toBe(0);
  for (const fields of [
    { id: "none", action: "hide" },
    { id: "X", action: "constructor" },
  ]) {
    expect(await founder.submit("/knowledge/products", fields)).toMatchObject({
      status: 400,
      text: /Nothing was changed/,
    });
  }
});

test("a removed source takes its orders with it, and one that floorwalker.yaml would bring back is refused", async () => {
  const shop = await syncedShop(undefined, { sources: ["list.csv"], files: { "sales.csv": ORDERS } });
  writeFiles(shop.folder, { "list.csv": csv("Name,Price", "Jug,10") });
  await shop.sync();
  const founder = await signIn(shop);

  await removeSource(founder, "sales.csv");
  const refusal = await removeSource(founder, "list.csv");

  expect(kindsOf(await shop.ask({ order: { number: "70", email: BUYER } }))).toContain("order_not_found");
  expect([refusal.text, titlesIn(shop)]).toEqual([
    expect.stringContaining("under sources in floorwalker.yaml"),
    ["Jug"],
  ]);
});

test("a person who is forgotten is in no source's records, and no upload's, even one that is sent again", async () => {
  const shop = await openShop({ files: {} });
  const founder = await signIn(shop);
  await founder.upload({ "sales.csv": ORDERS });
  const hashes = shop.store.lists("SELECT hash FROM order_contacts").flat();
  expect(hashes.length).toBeGreaterThan(1);

  await forgetPerson(shop, emailHashes(BUYER, shop.hash)[0]);
  await founder.upload({ "sales (1).csv": ORDERS });
  await shop.importFiles({ "again.csv": ORDERS });

  const kept = JSON.stringify([shop.store.all("SELECT * FROM listed_orders"), await shop.rows("upload_records")]);
  expect([hashes.filter((hash) => kept.includes(hash)), isProvable(shop)]).toEqual([[], false]);
});

test.skipIf(!inject("postgres"))("an upload, a hidden product and a removal reach every instance", async () => {
  const shop = await openDeskShop({ files: {}, database: "postgres" });
  const [founder, other] = [await signIn(shop), await shop.anotherInstance()];
  await founder.upload({ "list.csv": csv("Name,Price", "Jug,10", "Oar,20"), "sales.csv": ORDERS });
  await founder.submit("/knowledge/products", { id: "oar", action: "hide" });

  await runJobs(other);
  expect([titlesIn(other), isProvable(other)]).toEqual([["Jug"], true]);
  expect(JSON.stringify(await shop.rows("upload_records"))).not.toMatch(/buyer@|900123/);

  await removeSource(founder, "sales.csv");
  await runJobs(other);
  expect([titlesIn(other), isProvable(other)]).toEqual([["Jug"], false]);
});
